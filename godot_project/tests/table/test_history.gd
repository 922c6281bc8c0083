extends "res://tests/support/table.gd"
## MoveHistory.

var history: MoveHistory
var deck: Control
var hand: Control
var grid: Control


func before_each():
	deck = place(Pile.new(), Vector2(20, 20), 12)
	deck.facing = Pile.FACING_DOWN
	hand = place(Hand.new(), Vector2(300, 520))
	hand.facing = Hand.FACING_UP
	grid = place(Grid.new(), Vector2(500, 50))
	history = add(MoveHistory.new())
	await settle()


func snapshot() -> Array:
	var describe := func(item): return [item.rank, item.face_up, grid.get_slot_of(item)]
	return [deck, hand, grid].map(func(pool): return pool.get_cards().map(describe))


func test_any_run_of_changes_is_undone_and_redone_exactly():
	seed(3)
	var states := [snapshot()]
	history.changed.connect(func(): states.append(snapshot()))
	for step in 200:
		var pool: Control = [deck, hand, grid].pick_random()
		var item: Card = get_tree().get_nodes_in_group("baize_items").pick_random()
		match randi() % 5:
			0:
				pool.shuffle()
			1:
				item.face_up = not item.face_up
			2:
				item.owner_pool.deal_to(pool, 3)
			_:
				pool.add_item(
					item, randi() % 10 if pool == grid else randi() % (pool.get_item_count() + 1)
				)
	var made := states.duplicate()
	assert_gt(made.size(), 120)
	for step in range(made.size() - 2, -1, -1):
		assert_true(history.undo())
		assert_eq(snapshot(), made[step])
	assert_eq([history.can_undo(), history.undo()], [false, false])
	for step in range(1, made.size()):
		assert_true(history.redo())
		assert_eq(snapshot(), made[step])
	assert_false(history.can_redo())
	await assert_whole()


func test_a_drop_and_what_handlers_do_are_one_step():
	deck.item_removed.connect(func(_item): deck.get_top_item().face_up = true)
	var before := snapshot()
	await mouse.drag(deck, hand)
	var after := snapshot()
	assert_true(deck.get_top_item().face_up)
	for turn in 2:
		history.undo()
		assert_eq([snapshot(), history.can_undo()], [before, false])
		history.redo()
		assert_eq([snapshot(), history.can_redo()], [after, false])


func test_steps_can_be_grouped_across_an_await():
	var before := snapshot()
	history.begin_step()
	await deck.deal_to(hand, 2)
	deck.deal_to(grid, 2)
	history.end_step()
	history.undo()
	assert_eq(snapshot(), before)
	deck.shuffle()
	assert_false(history.can_redo())
	expect_error("no begin_step")
	history.end_step()


func test_it_watches_only_its_pools():
	history.pools = [grid]
	deck.deal_to(hand, 1)
	assert_false(history.can_undo())
	hand.deal_to(grid, 1)
	history.undo()
	assert_eq(hand.get_item_count(), 1)


func test_new_and_freed_items():
	deck.deal_to(hand, 2)
	hand.get_item(0).free()
	var token := card()
	hand.add_item(token)
	history.undo()
	assert_eq(token.get_parent(), null)
	history.redo()
	assert_eq(token.owner_pool, hand)
	history.undo()
	history.undo()
	assert_eq(deck.get_item_count(), 11)
	history.clear()
	await assert_whole()
	assert_false(is_instance_valid(token))


func test_tracked_properties_and_values_are_undone_with_their_step():
	var hand := place(Hand.new(), Vector2(300, 500), 2)
	var pile := place(Pile.new(), Vector2(300, 100))
	var score: Range = add(ProgressBar.new())
	score.name = "Score"
	var item: Card = hand.get_item(0)
	item.values.health = 5
	var tracker := MoveHistory.new()
	tracker.tracked_item_properties = ["values", "pose_rotation"]
	tracker.tracked_node_properties = ["../Score:value"]
	add(tracker)
	var look := func():
		return [item.owner_pool, item.values.health, item.pose_rotation, score.value]
	pile.item_added.connect(func(_item): score.value += 10)
	var looks := [look.call()]
	var play := func():
		item.values.health -= 1
		assert_true(tracker.can_undo(), "asking does not end the step")
		pile.add_item(item)
		score.value += 3
	for change in [play, func(): item.pose_rotation = 1.0, func(): item.values.health = 0]:
		await frames(2)
		change.call()
		looks.append(look.call())
	await frames(1)
	assert_eq(tracker.get_step_notes().size(), 3)
	for index in [2, 1, 0]:
		assert_true(tracker.undo())
		await frames(2)
		assert_eq(look.call(), looks[index])
	assert_false(tracker.can_undo())
	for index in [1, 2, 3]:
		assert_true(tracker.redo())
		assert_eq(look.call(), looks[index])
	expect_error('cannot track "../Score:points"')
	tracker.tracked_node_properties = ["../Score:points"]


func test_reordering_can_be_ignored():
	var hand := place(Hand.new(), Vector2(300, 500), 4)
	var pile := place(Pile.new(), Vector2(300, 100))
	var tracker: MoveHistory = add(MoveHistory.new())
	tracker.ignores_reordering = true
	hand.deal_to(pile, 1)
	await settle()
	await mouse.drag(hand.get_item(2), hand.get_item(0))
	hand.add_item(hand.get_item(1))
	assert_eq(ranks(hand), [4, 3, 2])
	tracker.undo()
	assert_eq([ranks(hand), tracker.can_undo()], [[4, 3, 2, 5], false])
	hand.shuffle()
	assert_true(tracker.can_redo())


func test_notes_travel_with_their_steps():
	var hand := place(Hand.new(), Vector2(300, 500), 4)
	var pile := place(Pile.new(), Vector2(300, 100))
	var tracker: MoveHistory = add(MoveHistory.new())
	pile.item_added.connect(func(item): tracker.add_step_note(item.rank))
	hand.deal_to(pile, 2)
	hand.deal_to(pile, 1)
	tracker.undo()
	assert_eq(tracker.get_step_notes(), [[5, 4]])
	tracker.redo()
	assert_eq(tracker.get_step_notes(), [[5, 4], [3]])
