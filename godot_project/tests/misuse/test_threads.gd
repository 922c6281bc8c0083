extends "misuse_case.gd"


func test_a_store_goes_on_working_after_a_save_from_another_thread():
	var file := SaveStore.create("user://misuse/thread.json", "game", 1)
	var saved := record(file.saved)
	var failed := record(file.save_failed)
	expect_error("SaveStore.save works only on the main thread; use call_deferred")
	assert_false(on_thread(file.save.bind({"n": 1})))
	on_thread(file.save.call_deferred.bind({"n": 2}))
	await frames(1)
	assert_true(file.flush())
	assert_eq(on_thread(file.load), {"n": 2})
	file.save({"map": "x".repeat(1100000)})
	assert_false(file.flush())
	assert_eq([saved.size(), failed.size()], [1, 1])


func test_a_table_can_go_back_and_forth_between_threads():
	var fill := func(pile):
		for rank in [2, 3]:
			pile.add_item(card(rank))
		return pile
	var pile: Pile = add(on_thread(func(): return fill.call(Pile.new())))
	var hand: Hand = add(on_thread(fill.bind(Hand.new())))
	pile.deal_to(hand, 1)
	await settle()
	assert_eq([ranks(pile), ranks(hand)], [[2], [2, 3, 3]])
	stage.remove_child(hand)
	on_thread(func(): hand.free())
	assert_true(pile.add_item(card(9)))
	assert_eq(ranks(pile), [2, 9])


func test_another_thread_cannot_take_a_card_out_of_the_tree():
	var pile: Pile = place(Pile.new(), Vector2.ZERO, 1)
	var outside: Pile = fixtures.fresh("Pile")
	expect_error("Pile.add_item: item cannot be a node in the tree")
	assert_false(on_thread(outside.add_item.bind(pile.get_top_item())))
	assert_eq(pile.get_item_count(), 1)


func test_a_refused_getter_answers_with_its_own_type():
	var pile: Pile = place(Pile.new(), Vector2.ZERO, 1)
	var read := func():
		var items: Array[Control] = pile.get_items()
		return [items, pile.get_item_count(), pile.is_interactive(), pile.get_stack_offset()]
	expect_error("use call_deferred")
	assert_eq(on_thread(read), [[], 0, false, Vector2.ZERO])
