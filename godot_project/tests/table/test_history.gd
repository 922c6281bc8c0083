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
