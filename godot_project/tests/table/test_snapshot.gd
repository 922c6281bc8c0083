extends "res://tests/support/table.gd"

var snapshot := BaizeSnapshot.new()
var hand: Hand
var grid: Grid


func before_each():
	hand = place(Hand.new(), Vector2(300, 500), 4)
	grid = place(Grid.new(), Vector2(100, 50), 3)


func fixture() -> Dictionary:
	snapshot.card_set = CardSet.new()
	snapshot.card_set.parse_sheet("id,name\nwolf,Wolf\n".to_utf8_buffer())
	snapshot.item_factory = func(entry):
		if entry.get("scene") == "coin":
			return Item.new()
		return Card.new() if entry.get("picture") == "dragon" else null
	return JSON.parse_string(FileAccess.get_file_as_string("res://tests/table/snapshot-v1.json"))


func test_any_table_comes_back_with_the_same_nodes():
	seed(5)
	hand.get_item(0).values = {"health": 3, "marks": ["burn"]}
	hand.get_item(1).face_up = false
	hand.get_item(2).pose_rotation = PI / 2
	hand.get_item(2).attach_item(card(9))
	var saved := snapshot.capture([hand, grid])
	var items := get_tree().get_nodes_in_group("baize_items")
	for trial in 30:
		for step in 8:
			var item: Card = items.pick_random()
			[hand, grid].pick_random().add_item(item)
			item.face_up = randf() < 0.5
			item.values = {}
			item.pose_rotation = randf()
			grid.shuffle()
			if not item.get_attached_items():
				items.filter(func(other): return other != item).pick_random().attach_item(item)
		assert_true(snapshot.restore([hand, grid], saved), snapshot.get_problem())
		assert_eq(snapshot.capture([hand, grid]), saved)
	await assert_whole()
	assert_eq(get_tree().get_node_count_in_group("baize_items"), items.size())
	assert_true(items.all(is_instance_valid))


func test_it_goes_through_a_save_store_onto_an_empty_table():
	hand.get_item(0).values.health = 3
	var store := SaveStore.create("user://snapshot.json", "test")
	assert_true(store.save(snapshot.capture([hand, grid])))
	var fresh: Array[Control] = [place(Hand.new(), Vector2.ZERO), place(Grid.new(), Vector2.ZERO)]
	assert_true(snapshot.restore(fresh, store.load()))
	assert_eq([ranks(fresh[0]), fresh[0].get_item(0).values], [[2, 3, 4, 5], {"health": 3}])


func test_version_1_still_loads():
	snapshot.item_properties = ["highlighted"]
	assert_true(snapshot.restore([hand, grid], fixture()), snapshot.get_problem())
	var queen: Card = hand.get_item(0)
	var wolf: Card = hand.get_item(1)
	assert_eq([queen.suit, queen.rank, queen.face_up], [Card.SUIT_SPADES, 12, false])
	assert_eq([wolf.data.name, wolf.values.health, wolf.highlighted], ["Wolf", 3.0, true])
	assert_eq([wolf.pose_offset, wolf.pose_rotation], [Vector2(0, -4), 1.5])
	assert_eq(wolf.get_attached_items()[0].joker_style, Card.JOKER_STYLE_RED)
	assert_eq(grid.get_slot_of(grid.get_top_item()), 7)
	await frames()
	assert_eq(get_tree().get_node_count_in_group("baize_items"), 5, "the rest are freed")


func test_a_file_sets_only_the_properties_that_the_script_names():
	assert_true(snapshot.restore([hand, grid], fixture()))
	assert_false(hand.get_item(1).highlighted)


func test_a_bad_snapshot_changes_nothing():
	var before := snapshot.capture([hand, grid])
	var faults := {
		"not a snapshot": func(data): data.format = "other",
		"newer version": func(data): data.version = 2,
		"of 1 pools, not 2": func(data): data.pools.pop_back(),
		"pools[0][0]": func(data): data.pools[0][0].rank = "high",
		"no free slot 99": func(data): data.pools[1][0].slot = 99,
		"no free slot 7": func(data): data.pools[1].append(data.pools[1][0]),
		'"id":"bear"': func(data): data.pools[0][1].id = "bear",
		'"suit":9': func(data): data.pools[0][0].suit = 9,
		'no pool "bag"': func(data): data.pools[0][1].attached[1].pool = "bag",
		"not plain data": func(data): data.pools[0][1].values.node = self,
	}
	for words in faults:
		var data := fixture()
		faults[words].call(data)
		assert_false(snapshot.restore([hand, grid], data), words)
		assert_has(snapshot.get_problem(), words)
		assert_eq(snapshot.capture([hand, grid]), before, words)
	expect_error("values of Card")
	hand.get_item(0).values.at = Vector2.ONE
	assert_eq(snapshot.capture([hand]), {})


func test_cards_that_are_about_to_be_freed_are_replaced():
	var saved := snapshot.capture([hand, grid])
	(hand.get_items() + grid.get_items()).map(func(item): item.queue_free())
	assert_true(snapshot.restore([hand, grid], saved))
	await frames(2)
	assert_eq(snapshot.capture([hand, grid]), saved)


func test_cards_are_never_mixed_up_or_made_blank():
	var cards := [Card.new(), Card.new()]
	for each in cards:
		each.data = Resource.new()
		hand.add_item(each)
	expect_error("cannot be told from another card")
	assert_eq(snapshot.capture([hand]), {})
	cards[0].data.resource_name = "wolf"
	var saved := snapshot.capture([hand])
	hand.add_item(cards[0])
	assert_true(snapshot.restore([hand], saved))
	assert_eq(hand.get_items().slice(4), cards)
	cards[1].free()
	assert_false(snapshot.restore([hand], saved))
