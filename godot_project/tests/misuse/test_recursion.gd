extends "misuse_case.gd"


## Has each emission make `again` twice, which sets off `emitted` once more.
func assert_stopped(emitted: Signal, again: Callable):
	var calls := [0]
	var handler := func(..._arguments):
		calls[0] += 1
		again.call()
		again.call()
	emitted.connect(handler)
	expect_error("endless recursion")
	logged()
	again.call()
	assert_eq(logged().size(), 1, "one error")
	assert_true(calls[0] > 40 and calls[0] < 1000, "%d calls" % calls[0])

	emitted.disconnect(handler)
	var emissions := record(emitted)
	again.call()
	assert_gt(emissions.size(), 0, "it works afterwards")


func test_through_a_historys_changed():
	var pile: Pile = place(Pile.new(), Vector2.ZERO, 2)
	var history: MoveHistory = add(MoveHistory.new())
	var flip := func(): pile.get_top_item().face_up = not pile.get_top_item().face_up
	assert_stopped(history.changed, flip)


func test_through_match_changed():
	var manager: Manager = fixtures.make("Manager")
	assert_stopped(manager.match_changed, manager.start_match)


func test_through_card_performed():
	var performer: CardPerformer = add(CardPerformer.new())
	var perform := performer.perform_card.bind(fixtures.make("CardData"), 1)
	assert_stopped(performer.card_performed, perform)


func test_through_a_network_tables_failed():
	var table: NetworkTable = add(fixtures.fresh("NetworkTable"))
	table.manager = fixtures.make("Manager")
	assert_stopped(table.failed, table.host.bind(0))


func test_through_a_resources_changed():
	var data := CardData.new()
	assert_stopped(data.changed, func(): data.rank += 1)


func test_on_another_thread():
	var data := CardData.new()
	on_thread(assert_stopped.bind(data.changed, func(): data.rank += 1))
	assert_gt(data.rank, 100)


func test_through_a_rule_that_asks_three_times():
	var pile: Pile = add(Pile.new())
	var item: Card = add(card())
	pile.accept_rule = func(_items): return [1, 2, 3].any(func(_n): return pile.can_accept(item))
	expect_error("endless recursion")
	assert_false(pile.can_accept(item))
	assert_eq(logged().size(), 1)


func test_a_long_chain_that_ends_and_many_calls_in_a_row_are_no_recursion():
	var data := CardData.new()
	var other := CardData.new()
	var count := func():
		for step in 300:
			other.rank += 1
		if data.rank < 150:
			data.rank += 1
	data.changed.connect(count)
	data.rank = 1
	data.changed.disconnect(count)
	assert_eq([data.rank, other.rank], [150, 150 * 300])
