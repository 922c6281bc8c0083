extends "res://tests/support/table.gd"
## Items and pools behave as other nodes do: copied, packed, filtered, given children, misused.


func owned(pool: Control) -> Control:
	for item in pool.get_items():
		item.owner = pool
	return pool


func contents(pool: Control) -> Array:
	var slot := func(item): return pool.get_slot_of(item) if pool is Grid else -1
	return pool.get_cards().map(func(item): return [item.rank, slot.call(item)])


func assert_copies_alike(pool: Control, message: String) -> void:
	var scene := PackedScene.new()
	scene.pack(owned(pool))
	for copy in [pool.duplicate(), scene.instantiate()]:
		assert_eq(contents(copy), contents(pool), message)
		add(copy)
		assert_eq(contents(copy), contents(pool), message + ", in the tree")


func test_copies_keep_the_items_their_order_and_their_slots():
	seed(1)
	for shape in [[4, 13, 52], [1, 12, 12], [12, 1, 9], [2, 5, 2]]:
		var grid := Grid.new()
		grid.rows = shape[0]
		grid.columns = shape[1]
		place(grid, Vector2.ZERO)
		var slots := range(shape[0] * shape[1])
		slots.shuffle()
		for slot in slots.slice(0, shape[2]):
			grid.add_item(card(slot), slot)
		assert_copies_alike(grid, "%s at once" % [shape])
		await frames()
		assert_copies_alike(grid, str(shape))
	for count in [5, 200]:
		var pile := place(Pile.new(), Vector2.ZERO)
		for rank in count:
			pile.add_item(card(rank), 0)
		pile.shuffle()
		assert_copies_alike(pile, "%d shuffled" % count)
		await frames()
		pile.capacity = 3
		assert_copies_alike(pile, "%d over the capacity" % count)
	await assert_whole()


func test_a_copied_card_takes_the_first_free_slot():
	var grid := place(Grid.new(), Vector2.ZERO)
	grid.add_item(card(), 7)
	var other := place(Grid.new(), Vector2(600, 0))
	other.add_child(grid.get_item(7).duplicate())
	assert_eq(contents(other), [[14, 0]])


func test_a_scene_with_too_many_children_warns_as_it_enters():
	var pile := Pile.new()
	pile.capacity = 1
	pile.add_child(card())
	pile.add_child(card())
	expect_warning("is full")
	add(pile)
	assert_eq(pile.get_item_count(), 1)


func test_a_last_child_stays_on_top_and_a_background_below():
	for cards in [0, 2]:
		var pile := Pile.new()
		var mat := Panel.new()
		pile.add_child(mat)
		place(pile, Vector2.ZERO, cards)
		var badge: Control = Label.new() if cards == 0 else ColorRect.new()
		pile.add_child(badge)
		for turn in 2:
			pile.add_item(card(3))
			pile.add_item(card(4), 0)
			pile.shuffle()
			assert_eq(pile.get_children(), [mat] + pile.get_items() + [badge])
			await frames()
			pile.deal_to(place(Pile.new(), Vector2(300, 0)), 9)


func test_a_fan_can_be_kept_inside_its_hand():
	var hand := place(Hand.new(), Vector2(300, 300), 13)
	hand.size = Vector2(360, 180)
	hand.rotation_curve = load("res://addons/baize/curves/rotation_fan.tres")
	hand.height_curve = load("res://addons/baize/curves/height_fan.tres")
	var is_inside := func(item):
		var bounds: Rect2 = item.get_transform() * Rect2(Vector2.ZERO, item.size)
		return Rect2(Vector2.ZERO, hand.size).grow(0.1).encloses(bounds)
	for kept in [false, true]:
		hand.keeps_fan_inside = kept
		await settle()
		assert_eq(hand.get_items().all(is_inside), kept)
	assert_lt(hand.get_item(0).rotation, -0.1, "it is still a fan")


func test_any_number_of_handlers_run_one_after_another():
	var deck := place(Pile.new(), Vector2.ZERO, 1000)
	deck.facing = Pile.FACING_DOWN
	var hand := place(Pile.new(), Vector2(300, 0))
	var history: MoveHistory = add(MoveHistory.new())
	hand.item_added.connect(func(item): item.face_up = true)
	deck.deal_to(hand, 1000)
	assert_true(hand.get_cards().all(func(item): return item.face_up))
	history.undo()
	assert_eq([deck.get_item_count(), history.can_undo()], [1000, false])


func test_a_long_chain_of_handlers_runs_to_its_end():
	var deck := place(Pile.new(), Vector2.ZERO, 300)
	var hand := place(Pile.new(), Vector2(300, 0))
	hand.item_added.connect(func(_item): deck.deal_to(hand, 1))
	deck.deal_to(hand, 1)
	assert_eq(hand.get_item_count(), 300)


func test_a_loop_that_branches_is_stopped_and_the_history_goes_on():
	var hand := place(Hand.new(), Vector2.ZERO, 2)
	var history: MoveHistory = add(MoveHistory.new())
	var turn_all := func(_up):
		for item in hand.get_cards():
			item.face_up = not item.face_up
	for item in hand.get_cards():
		item.flipped.connect(turn_all)
	expect_error("keep setting each other off")
	turn_all.call(true)
	for item in hand.get_cards():
		item.flipped.disconnect(turn_all)
	hand.add_item(hand.get_item(0))
	assert_eq(ranks(hand), [3, 2])
	history.undo()
	assert_eq(ranks(hand), [2, 3])
