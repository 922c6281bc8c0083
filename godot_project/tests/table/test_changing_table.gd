extends "res://tests/support/table.gd"
## A drag is judged by the table as it is now, and input works as it does elsewhere in Godot.

const BY_RANK := """extends Pool
var missing = 0
func _get_target_transform(index, count):
	var item = get_item(index)
	if item == null or get_items()[index] != item or count != get_item_count():
		missing += 1
		return Transform2D()
	return Transform2D(0, Vector2(60 + 30 * item.rank, 70))
"""

var pile: Control
var target: Control
var top: Card


func before_each():
	pile = place(Pile.new(), Vector2(100, 100), 10)
	target = place(Pile.new(), Vector2(700, 100))
	top = pile.get_top_item()
	await settle()


func after_each():
	Engine.time_scale = 1
	Input.emulate_touch_from_mouse = false
	TranslationServer.set_locale("en")


func test_a_drag_ends_when_its_card_is_buried():
	var history: MoveHistory = add(MoveHistory.new())
	var cell := place(Pile.new(), Vector2(400, 400))
	cell.add_item(top)
	await settle()
	var under: Card = pile.get_top_item()
	var ends := record(under.drag_ended)
	await mouse.carry(under, target)
	history.undo()
	await frames(2)
	assert_eq(ends, [[null]])
	await mouse.release()
	assert_eq([under.owner_pool, pile.get_top_item()], [pile, top])


func test_a_drop_asks_again_what_may_be_taken():
	var rules := "extends Pile\nvar open = true\nvar run = 1\n"
	rules += "func _can_take(_item):\n\treturn open\n"
	rules += "func _get_drag_group(_item):\n\treturn get_items().slice(-run)"
	pile.set_script(compile(rules))
	for change in [["open", false, true], ["run", 2, 1]]:
		await mouse.carry(top, target)
		pile.set(change[0], change[1])
		mouse.set_down(false)
		assert_eq(target.get_item_count(), 0, change[0])
		pile.set(change[0], change[2])
		await settle()


func test_a_press_on_bare_table_takes_nothing_while_another_button_is_down():
	var right := InputEventMouseButton.new()
	right.button_index = MOUSE_BUTTON_RIGHT
	right.position = centre_of(top)
	right.pressed = true
	await mouse.move(top)
	Pointer.send(right)
	await mouse.press(Vector2(500, 500))
	assert_ne(top.state, Card.STATE_HOLDING)
	await mouse.release()
	right = right.duplicate()
	right.pressed = false
	Pointer.send(right)


func test_a_layout_hook_is_shown_the_item_that_it_places():
	var pool := place(compile(BY_RANK).new(), Vector2(300, 400), 3)
	pool.size.x = 600
	await settle()
	var places: Array = pool.get_items().map(centre_of)
	for reorderable in [true, false]:
		pool.reorderable = reorderable
		await mouse.carry(top, pool.position + Vector2(10, 70))
		await seconds(0.5)
		assert_eq([pool.missing, pool.get_items().map(centre_of)], [0, places])
		await key(KEY_ESCAPE)
		await mouse.release()
		await settle()


func test_every_quick_tap_on_a_deck_deals_a_card():
	pile.item_tapped.connect(target.add_item)
	for pointer in [mouse, finger()]:
		for gap in [0.05, 0.12, 0.25]:
			for tap in 8:
				await pointer.tap(pile)
				await seconds(gap)
			assert_eq(target.get_item_count(), 8, "%s s apart" % gap)
			await target.deal_to(pile, 8)


func test_a_double_click_that_nobody_listens_for_is_two_taps():
	var taps := record(top.tapped)
	await mouse.double_tap(top)
	assert_eq(taps.size(), 2)


func test_the_systems_slow_double_click_is_a_double_tap():
	var doubles := record(top.double_tapped)
	for pointer in [mouse, finger()]:
		for flagged in [false, true]:
			doubles.clear()
			await pointer.tap(top)
			await seconds(0.45)
			pointer.set_down(true, false, flagged)
			await pointer.release()
			await seconds(0.5)
			assert_eq(doubles.size(), int(flagged))


func test_a_swipe_scrolls_unless_it_takes_a_card():
	Input.emulate_touch_from_mouse = true
	var window: ScrollContainer = add(ScrollContainer.new())
	window.position = Vector2(250, 300)
	window.size = Vector2(600, 300)
	var grid := Grid.new()
	grid.rows = 8
	grid.set_script(compile("extends Grid\nvar open = true\nfunc _can_take(_item):\n\treturn open"))
	place(grid, Vector2.ZERO, 40, window)
	for case in [[false, true], [true, false], [true, true]]:
		grid.interactive = case[0]
		grid.open = case[1]
		window.scroll_vertical = 0
		await settle()
		var item: Card = grid.get_item(6)
		await finger().carry(item, centre_of(item) - Vector2(0, 120))
		assert_eq(window.scroll_vertical > 60, false in case, str(case))
		await finger().release()
		await seconds(1)
		assert_eq(item.mouse_filter, Control.MOUSE_FILTER_STOP)


func test_a_held_card_keeps_up_at_any_time_scale():
	for scale in [0.1, 0.0]:
		Engine.time_scale = scale
		await mouse.carry(top, Vector2(500, 500))
		await frames(40)
		assert_near(centre_of(top), mouse.position, 1, str(scale))
		await mouse.release()
		Engine.time_scale = 1
		await settle()


func test_the_hover_follows_the_cards_under_a_still_mouse():
	await mouse.move(pile, 2)
	var deeds := [
		func(item): item.free(),
		func(item): target.add_item(item),
	]
	for deed in deeds:
		await seconds(0.5)
		deed.call(pile.get_top_item())
		await seconds(0.5)
		assert_eq(pile.get_top_item().state, Card.STATE_HOVERING)
	add(Panel.new()).size = Vector2(400, 400)
	pile.get_top_item().free()
	await seconds(0.5)
	assert_eq(pile.get_top_item().state, Card.STATE_IDLE, "but not through a panel")


func test_the_hover_ends_when_the_mouse_leaves_the_window():
	await mouse.move(top, 2)
	await frames(2)
	get_tree().root.mouse_exited.emit()
	await frames(2)
	assert_eq(top.state, Card.STATE_IDLE)


func test_cards_keep_their_places_from_right_to_left():
	TranslationServer.set_locale("ar")
	var hand := place(Hand.new(), Vector2(300, 450), 1)
	await frames(2)
	assert_true(hand.is_layout_rtl())
	hand.size.x += 100
	await mouse.drag(top, target)
	await settle()
	assert_near(centre_of(hand.get_item(0)), centre_of(hand), 0.5)
	assert_near(centre_of(top), centre_of(target), 0.5)
	assert_near(centre_of(pile.get_item(0)), centre_of(pile), 0.5)
