extends "res://tests/support/table.gd"

var hand: Hand
var chosen = null


func before_each():
	hand = place(Hand.new(), Vector2(300, 500), 5)
	hand.max_spacing = 110
	await settle()


func selected() -> Array:
	return hand.get_selected_items().map(func(item): return item.rank)


func tap(indices: Array):
	for index in indices:
		await mouse.tap(hand.get_item(index))


func choose(least, most):
	chosen = null
	chosen = (await hand.choose_items(least, most)).map(func(item): return item.rank)


func test_taps_select_up_to_the_limit():
	await tap([0])
	assert_eq(selected(), [], "it is off by default")
	hand.max_selected_items = 2
	var heard := record(hand.item_selection_changed)
	await tap([3, 1, 2])
	assert_eq([selected(), heard.size()], [[3, 5], 2])
	await finger().tap(hand.get_item(3))
	assert_eq(heard[-1], [[hand.get_item(1)]])
	hand.max_selected_items = 1
	await tap([4])
	assert_eq(selected(), [6], "with a limit of one, another takes its place")
	place(Pile.new(), Vector2.ZERO).add_item(hand.get_item(4))
	assert_eq([selected(), heard[-1]], [[], [[]]])


func test_a_selected_card_responds_where_it_has_risen_to():
	hand.max_selected_items = 2
	hand.selection_rise = 60
	var item := hand.get_item(2)
	assert_true(hand.set_item_selected(item, true))
	await seconds(0.5)
	await finger().tap(centre_of(item) + Vector2(0, 50))
	assert_eq(selected(), [4], "nothing is drawn there now")
	await mouse.move(centre_of(item) - Vector2(0, 110))
	await frames(2)
	assert_eq(hand.get_hovered_item(), item)
	await mouse.tap(mouse.position)
	assert_eq(selected(), [])


func test_one_key_selects_and_another_picks_up():
	hand.max_selected_items = 3
	await key(KEY_RIGHT)
	hand.get_item(0).grab_focus()
	await key(KEY_ENTER)
	await key(KEY_RIGHT)
	await pad(JOY_BUTTON_A)
	assert_eq(selected(), [2, 3])
	await key(KEY_ENTER, true)
	await key(KEY_RIGHT)
	await key(KEY_ENTER)
	assert_eq(ranks(hand), [2, 4, 3, 5, 6])
	await pad(JOY_BUTTON_X)
	await pad(JOY_BUTTON_DPAD_RIGHT)
	await pad(JOY_BUTTON_A)
	assert_eq([ranks(hand), selected()], [[2, 4, 5, 3, 6], [2, 3]])


func test_a_choice_is_confirmed_with_its_button():
	var button: Button = add(Button.new())
	button.text = "Discard"
	hand.choice_confirm_button = button
	hand.item_selection_rule = func(item): return item.rank != 2
	choose(2, 3)
	await tap([0, 4])
	assert_eq([selected(), button.disabled, hand.confirm_item_choice()], [[6], true, false])
	await tap([1, 2, 3])
	assert_eq([selected(), button.disabled, chosen], [[3, 4, 6], false, null])
	await mouse.tap(button)
	assert_eq([chosen, selected(), button.disabled], [[3, 4, 6], [], true])
	await tap([1])
	assert_eq(selected(), [], "selecting is over")


func test_every_choice_ends():
	choose(1, 2)
	await tap([1, 0])
	assert_eq(chosen, [2, 3], "by itself, with no button")
	choose(1, 2)
	await tap([1])
	hand.cancel_item_choice()
	assert_eq(chosen, [])
	hand.item_selection_rule = func(item): return item.rank == 4
	choose(2, 3)
	await tap([2])
	assert_eq(chosen, [4], "with fewer than were asked for")
	choose(1, 1)
	await frames(2)
	hand.get_item(2).free()
	await frames(2)
	assert_eq(chosen, [], "when the last candidate goes")
	expect_error("choose from 3 to 2 items")
	choose(3, 2)
	await frames(2)
	assert_eq(chosen, [])


func test_locked_cards_are_not_waited_for():
	for index in 4:
		hand.get_item(index).interactive = false
	choose(2, 2)
	await tap([4])
	assert_eq(chosen, [6])


func test_two_pools_share_a_button_and_a_rule_may_meddle():
	var button: Button = add(Button.new())
	button.text = "Done"
	var other := place(Hand.new(), Vector2(300, 200), 2)
	var ends := []
	for pool in [hand, other]:
		pool.choice_confirm_button = button
		pool.item_selection_rule = func(_item):
			pool.highlight_color = Color.RED
			return true
	var ask := func():
		for pool in [hand, other, hand, other]:
			ends.append(await pool.choose_items(0, 1))
	ask.call()
	for press in 4:
		await mouse.tap(button)
		assert_eq(ends.size(), press + 1)


func test_a_pad_confirms_even_with_no_binding():
	var bound := InputMap.action_get_events("ui_accept")
	InputMap.action_erase_events("ui_accept")
	hand.choice_confirm_button = add(Button.new())
	choose(1, 2)
	hand.get_item(0).grab_focus()
	await pad(JOY_BUTTON_A)
	hand.choice_confirm_button.grab_focus()
	await pad(JOY_BUTTON_A)
	assert_eq(chosen, [2])
	bound.map(func(event): InputMap.action_add_event("ui_accept", event))
