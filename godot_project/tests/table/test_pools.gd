extends "res://tests/support/table.gd"
## What a script can do with items and pools.

const POOLS := ["Pool", "Hand", "Pile", "Grid"]


func test_a_move_is_whole_at_once_and_glides_afterwards():
	for kind in POOLS:
		var from := place(ClassDB.instantiate(kind), Vector2(20, 20), 3)
		var to := place(ClassDB.instantiate(kind), Vector2(640, 400))
		await settle()
		var item: Card = from.get_item(0)
		var start := centre_of(item)
		var heard := [record(from.item_removed), record(to.item_added), record(to.item_dropped)]
		assert_true(to.add_item(item))
		assert_eq([item.owner_pool, item.get_parent(), to.get_items()], [to, to, [item]])
		assert_eq(heard, [[[item]], [[item]], []])
		assert_eq([item.is_settled(), to.is_settled(), item.state], [false, false, Card.STATE_IDLE])
		assert_near(centre_of(item), start)
		await item.settled
		assert_true(to.get_global_rect().has_point(centre_of(item)))
		await assert_whole(kind)
		from.free()
		to.free()


func test_layout_runs_once_a_frame_and_not_at_rest():
	var pool := zone(Vector2.ZERO, Vector2(500, 500))
	(
		pool
		. set_script(
			compile(
				"""extends Pool
var calls = 0
func _get_target_transform(index, _count):
	calls += 1
	return Transform2D(0.1, Vector2(index * 10, 5))"""
			)
		)
	)
	for count in 30:
		pool.add_item(card())
	await seconds(1.0)
	assert_eq(pool.calls, 30)
	assert_near(centre_of(pool.get_item(7)), Vector2(70, 5))
	var helpers := get_tree().root.get_children(true).filter(
		func(node): return node.is_class("BaizeTableStage")
	)
	assert_eq(helpers.map(func(node): return node.is_processing()), [false], "nothing runs at rest")


func test_a_paused_pool_holds_its_items_still():
	var item: Card = place(Pile.new(), Vector2.ZERO, 1).get_top_item()
	var to := place(Pile.new(), Vector2(900, 500))
	await settle()
	to.process_mode = Node.PROCESS_MODE_DISABLED
	to.add_item(item)
	await frames(10)
	assert_near(centre_of(item), Vector2(50, 70))
	to.process_mode = Node.PROCESS_MODE_ALWAYS
	get_tree().paused = true
	await settle()
	assert_near(centre_of(item), centre_of(to))
	to.process_mode = Node.PROCESS_MODE_INHERIT
	to.size *= 1.37
	await frames(2)
	assert_near(centre_of(item), centre_of(to), 0.02, "a resize is followed while paused")
	assert_eq(item.size, Vector2(100, 140))


func test_rules_bind_players_and_only_capacity_binds_code():
	var pool := place(Pool.new(), Vector2.ZERO)
	var item: Card = add(card())
	assert_true(pool.can_accept(item))
	pool.set_script(compile("extends Pool\nfunc _can_accept(items):\n\treturn items[0].rank > 5"))
	pool.accept_rule = func(items): return items[0].suit == Card.SUIT_HEARTS
	for case in [
		[9, Card.SUIT_HEARTS, true], [3, Card.SUIT_HEARTS, false], [9, Card.SUIT_CLUBS, false]
	]:
		item.rank = case[0]
		item.suit = case[1]
		assert_eq(pool.can_accept(item), case[2])
	pool.accepts_drops = false
	pool.capacity = 1
	assert_true(pool.add_item(item))
	assert_false(pool.add_item(add(card())))


func test_order_shuffle_and_sort():
	for kind in POOLS:
		var pool := place(ClassDB.instantiate(kind), Vector2.ZERO, 9)
		var backdrop := ColorRect.new()
		pool.add_child(backdrop)
		pool.move_child(backdrop, 0)
		seed(7)
		pool.shuffle()
		var shuffled := ranks(pool)
		assert_ne(shuffled, range(2, 11))
		await assert_whole(kind)
		pool.sort_items(func(a, b): return a.rank < b.rank)
		assert_eq(ranks(pool), range(2, 11))
		seed(7)
		pool.shuffle()
		assert_eq(ranks(pool), shuffled)
		pool.move_child(pool.get_top_item(), 1)
		await assert_whole(kind)
		assert_eq([backdrop.get_index(), ranks(pool)], [0, shuffled])
		pool.free()


func test_dealing_is_staggered_and_can_be_awaited():
	var deck := place(Pile.new(), Vector2.ZERO, 10)
	deck.facing = Pile.FACING_DOWN
	var hand := place(Hand.new(), Vector2(400, 500))
	hand.facing = Hand.FACING_UP
	hand.capacity = 4
	var dealt: Signal = deck.deal_to(hand, 5, 0.3)
	assert_eq([ranks(hand), deck.get_item_count()], [[11, 10, 9, 8], 6])
	await seconds(0.5)
	assert_gt(centre_of(hand.get_item(1)).y, 400)
	assert_lt(centre_of(hand.get_item(2)).y, 80)
	await dealt
	assert_true(hand.get_cards().all(func(item): return item.is_settled() and item.face_up))
	await deck.deal_to(hand, 1)
	assert_eq(hand.get_item_count(), 4, "dealing nothing ends too")


func test_reduced_motion_arrives_at_once():
	ProjectSettings.set_setting("baize/motion/reduced", true)
	var deck := place(Pile.new(), Vector2.ZERO, 3)
	var hand := place(Hand.new(), Vector2(400, 500))
	hand.facing = Hand.FACING_DOWN
	await settle()
	deck.deal_to(hand, 3, 1.0)
	await frames(3)
	assert_true(hand.is_settled())


func test_grid_slots_keep_their_place():
	var grid := place(Grid.new(), Vector2.ZERO, 3)
	var taken: Card = grid.get_item(1)
	assert_true(grid.add_item_at(taken, 1, 4))
	assert_false(grid.add_item_at(add(card()), 0, 0))
	assert_eq([grid.get_item(1), grid.get_slot_of(taken), ranks(grid)], [null, 9, [2, 4, 3]])
	grid.add_item(card(9))
	assert_eq([grid.get_item_at(0, 1).rank, grid.get_item_at(5, 5)], [9, null])
	await assert_whole()
	assert_near(centre_of(taken), Vector2(490, 220))


func test_a_hand_follows_its_curves_and_mirrors():
	var hand := place(Hand.new(), Vector2.ZERO, 3)
	var curve: Curve = load("res://addons/baize/curves/rotation_fan.tres").duplicate()
	hand.rotation_curve = curve
	hand.height_curve = load("res://addons/baize/curves/height_fan.tres")
	await settle()
	var first: Card = hand.get_item(0)
	assert_near(first.rotation, -0.3)
	assert_near(centre_of(first) - centre_of(hand.get_item(1)), Vector2(-70, 30))
	curve.set_point_value(0, -0.8)
	hand.mirrored = true
	await settle()
	assert_near(first.rotation, -0.8)
	assert_near(centre_of(first) - centre_of(hand.get_item(1)), Vector2(70, -30))


func test_children_of_a_pool_are_its_items():
	var pile := Pile.new()
	pile.facing = Pile.FACING_DOWN
	for rank in [5, 6]:
		var child := card(rank)
		pile.add_child(child)
		child.owner = pile
	pile = add(pack(pile).instantiate())
	assert_eq([ranks(pile), pile.get_top_item().face_up], [[5, 6], false])
	var hand := place(Hand.new(), Vector2(300, 300))
	pile.get_top_item().reparent(hand)
	pile.get_top_item().reparent(stage)
	assert_eq([ranks(pile), ranks(hand), ranks(add(hand.duplicate()))], [[], [6], [6]])
	await assert_whole()


func test_a_removed_item_is_the_callers():
	var pile := place(Pile.new(), Vector2.ZERO, 1)
	var item: Card = pile.get_top_item()
	assert_true(pile.remove_item(item))
	assert_true(item.get_parent() == null and item.owner_pool == null)
	assert_false(pile.remove_item(item))
	item.free()


func test_states_are_guarded():
	expect_warning("cannot change its state")
	var allowed := {0: [1, 2], 1: [0, 2], 2: [0, 3, 4], 3: [0, 2], 4: [0, 2, 3]}
	var paths := {0: [], 1: [1], 2: [2], 3: [2, 3], 4: [2, 4]}
	for from in allowed:
		for to in [0, 1, 2, 3, 4, 99]:
			var item: Item = add(Item.new())
			for step in paths[from]:
				item.change_state(step)
			assert_eq(item.change_state(to), to in allowed[from], "%d to %d" % [from, to])
			assert_eq(item.state, to if to in allowed[from] else from)


func test_a_pool_added_mid_game_takes_drops_and_bad_arguments_change_nothing():
	var pile := place(Pile.new(), Vector2.ZERO, 2)
	var item: Card = pile.get_top_item()
	await settle()
	await mouse.carry(item, Vector2(650, 370))
	var parent: Node = add(Node.new())
	parent.add_child(Node2D.new())
	var late := place(Pile.new(), Vector2(600, 300), 0, parent.get_child(0))
	await mouse.release()
	assert_true(late.add_item(item))
	assert_eq(late.get_items(), [item])

	for error in [
		"not null", "not Label", "no index 7", "inside the item", "needs a Pool", "cannot be"
	]:
		expect_error(error)
	assert_false(late.add_item(null))
	assert_false(late.add_item(add(Label.new())))
	assert_false(late.add_item(pile.get_top_item(), 7))
	assert_false(place(Pile.new(), Vector2.ZERO, 0, item).add_item(item))
	late.deal_to(item, 1)
	item.follow_rate = NAN
	item.set("suit", 17)
	assert_eq([late.get_items(), item.suit, pile.get_item_count()], [[item], Card.SUIT_HEARTS, 1])
	await assert_whole()


func test_cards_from_one_resource_share_no_values():
	var original := card()
	original.data = load("res://addons/baize/curves/height_wide.tres")
	original.values = {"health": 3, "marks": []}
	var scene := pack(original)
	var first: Card = add(scene.instantiate())
	var others := [add(scene.instantiate()), add(first.duplicate()), add(card())]
	others[2].values = first.values
	first.values.health -= 1
	first.values.marks.append("hit")
	assert_eq(first.values, {"health": 2, "marks": ["hit"]})
	for other in others:
		assert_eq(other.values, {"health": 3, "marks": []})
	assert_eq(first.data, others[0].data)


func test_enums_are_types_in_gdscript():
	var suit: Card.Suit = Card.Suit.SUIT_SPADES
	var item: Card = add(card(5, suit))
	assert_true(item.change_state(Item.STATE_HOLDING))
	assert_eq([item.suit, item.state], [4, Card.State.STATE_HOLDING])
