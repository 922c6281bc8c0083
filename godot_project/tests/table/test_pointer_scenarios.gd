extends "res://tests/support/table.gd"
## Taps, drags and hovers, and everything that can interrupt them.

var pile: Control
var target: Control
var top: Card


func before_each():
	pile = place(Pile.new(), Vector2(100, 100), 3)
	target = place(Pile.new(), Vector2(700, 100))
	top = pile.get_top_item()
	await settle()


func test_a_drag_goes_through_the_states_and_signals():
	var states := record(top.state_changed)
	var heard := []
	for emitted in [top.drag_started, top.drop_target_changed, top.drag_ended, top.settled]:
		emitted.connect(func(...rest): heard.append([emitted.get_name()] + rest))
	var drops := record(target.item_dropped)
	await mouse.move(top, 2)
	await frames()
	await mouse.drag(top, target)
	await mouse.move(Vector2(600, 600))
	await settle()
	assert_eq(states, [[0, 1], [1, 2], [2, 3], [3, 0]])
	assert_eq(drops, [[top, pile]])
	var names := heard.map(func(entry): return String(entry[0]))
	assert_eq(
		names,
		["drag_started", "drop_target_changed", "drop_target_changed", "drag_ended", "settled"]
	)
	assert_eq(heard[3][1], target)


func test_it_drags_after_twenty_clicks():
	for click in 20:
		await mouse.tap(top)
		await frames()
	await mouse.drag(top, target)
	assert_eq(top.owner_pool, target)


func test_a_jittery_tap_is_one_tap_under_any_emulation():
	var taps := record(top.tapped)
	var others := [record(top.double_tapped), record(top.drag_started)]
	var pool_taps := record(pile.item_tapped)
	for emulation in 4:
		Input.emulate_mouse_from_touch = emulation & 1 != 0
		Input.emulate_touch_from_mouse = emulation & 2 != 0
		for pointer in [mouse, finger()]:
			taps.clear()
			await pointer.press(top)
			await pointer.move(pointer.position + Vector2(2, -2))
			await pointer.release()
			await seconds(0.5)
			assert_eq([taps.size(), others], [1, [[], []]], "emulation %d" % emulation)
	assert_eq(pool_taps.size(), 8)
	assert_eq(top.state, Card.STATE_IDLE, "a finger leaves no hover")


func test_a_double_tap_is_no_single_tap_unless_the_window_is_zero():
	var taps := record(top.tapped)
	var doubles := record(pile.item_double_tapped)
	await finger().double_tap(top)
	await seconds(0.5)
	assert_eq([taps, doubles], [[], [[top]]])
	top.double_tap_window = 0
	await mouse.double_tap(top)
	assert_eq([taps.size(), doubles.size()], [2, 1])


func test_it_drags_when_the_first_motion_leaves_the_card():
	for pointer in [mouse, finger()]:
		pile.add_item(top)
		await settle()
		await pointer.press(top)
		await pointer.move(target)
		await pointer.release()
		assert_eq(top.owner_pool, target)


func test_each_finger_has_its_own_card():
	var other: Card = place(Pile.new(), Vector2(100, 400), 1).get_top_item()
	var locked: Card = place(Pile.new(), Vector2(300, 400), 1).get_top_item()
	locked.interactive = false
	await settle()
	var rest := centre_of(locked)
	await finger(0).carry(top, Vector2(500, 200))
	await finger(1).carry(other, Vector2(600, 500))
	await finger(2).carry(locked, Vector2(900, 600))
	await finger(2).release()
	await finger(0).move(target, 3)
	await seconds(0.8)
	assert_near(centre_of(top), finger(0).position, 0.5)
	assert_near(centre_of(other), finger(1).position, 0.5)
	assert_eq(centre_of(locked), rest)
	await finger(0).release()
	assert_eq([top.owner_pool, other.state], [target, Card.STATE_HOLDING])


func test_an_interrupted_drag_goes_home():
	var rest := centre_of(top)
	var ends := record(top.drag_ended)
	var interruptions := [
		func(): get_tree().root.propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT),
		func(): await finger().move(Vector2(750, -10)),
		func(): await finger().cancel(),
		func(): await key(KEY_ESCAPE),
		func(): get_tree().paused = true,
		func(): pile.hide(),
		func(): pile.interactive = false,
	]
	target.sensor_margin = 200
	for interrupt in interruptions:
		ends.clear()
		await finger().carry(top, target)
		await interrupt.call()
		await finger().release()
		get_tree().paused = false
		pile.show()
		pile.interactive = true
		await mouse.move(Vector2(900, 600), 3)
		await settle()
		var which := str(interruptions.find(interrupt))
		assert_eq([top.owner_pool, top.state, ends], [pile, Card.STATE_IDLE, [[null]]], which)
		assert_near(centre_of(top), rest, 0.1, which)


func test_the_press_that_focuses_the_window_still_drags():
	await mouse.press(top)
	for notice in [NOTIFICATION_WM_WINDOW_FOCUS_OUT, NOTIFICATION_WM_WINDOW_FOCUS_IN]:
		get_tree().root.propagate_notification(notice)
	await mouse.move(target, 3)
	await mouse.release()
	assert_eq(top.owner_pool, target)


func test_a_release_that_something_else_swallows_ends_the_drag():
	await mouse.carry(top, Vector2(500, 500))
	get_tree().root.gui_disable_input = true
	await mouse.release()
	get_tree().root.gui_disable_input = false
	await settle()
	assert_eq(top.state, Card.STATE_IDLE)


func test_a_panel_on_top_blocks_a_press_but_one_inside_does_not():
	var cover: Panel = add(Panel.new())
	cover.size = Vector2(400, 400)
	await mouse.drag(top, target)
	assert_eq(top.owner_pool, pile)
	cover.free()
	var token := Item.new()
	var paint := ColorRect.new()
	paint.size = token.size
	token.add_child(paint)
	pile.add_item(token)
	await settle()
	await finger().drag(token, target)
	assert_eq(token.owner_pool, target)


func test_an_item_with_no_pool_returns_or_is_taken():
	var loose: Card = add(card())
	loose.position = Vector2(300, 450)
	loose.rotation = 0.3
	var drops := record(target.item_dropped)
	await mouse.drag(loose, Vector2(900, 600))
	await settle()
	assert_eq([loose.position, loose.state], [Vector2(300, 450), Card.STATE_IDLE])
	assert_near(loose.rotation, 0.3)
	await mouse.drag(loose, target)
	assert_eq(drops, [[loose, null]])


func test_a_gliding_card_can_be_grabbed():
	top.follow_rate = 2
	target.add_item(top)
	await frames(20)
	assert_eq([top.state, top.is_settled()], [Card.STATE_IDLE, false])
	await mouse.drag(top, pile)
	assert_eq(top.owner_pool, pile)


func test_in_a_tight_hand_the_card_on_top_responds_without_flicker():
	var hand := place(Hand.new(), Vector2(300, 450), 8)
	hand.max_spacing = 20
	await settle()
	await mouse.drag(hand.get_item(7), centre_of(hand.get_item(2)))
	await settle()
	assert_eq(ranks(hand), [2, 3, 9, 4, 5, 6, 7, 8])
	var row := centre_of(hand).y + 68
	await mouse.move(Vector2(400, row))
	await frames(20)
	var hovered := []
	for item in hand.get_items():
		item.state_changed.connect(
			func(_from, to):
				if to == Card.STATE_HOVERING:
					hovered.append(item)
		)
	await mouse.move(Vector2(760, row), 360)
	assert_eq(hovered, hand.get_items())


func test_a_drop_goes_into_each_gap_of_a_hand():
	var hand := place(Hand.new(), Vector2(300, 450), 4)
	hand.rotation_curve = load("res://addons/baize/curves/rotation_fan.tres")
	hand.height_curve = load("res://addons/baize/curves/height_fan.tres")
	for gap in 5:
		pile.add_item(top)
		await settle()
		await mouse.carry(top, centre_of(hand) + Vector2((gap - 2) * 70, -40))
		await seconds(0.7)
		for index in 4:
			var slot := index + int(index >= gap)
			var x := centre_of(hand.get_item(index)).x - centre_of(hand).x
			assert_near(x, (slot - 2) * 70, 0.5, "card %d beside gap %d" % [index, gap])
		await mouse.release()
		assert_eq(hand.get_items().find(top), gap)
	for gap in [4, 0, 0, 2, 3]:
		await settle()
		await mouse.carry(centre_of(top) - Vector2(20, 0), Vector2(600, 380))
		await mouse.move(centre_of(hand) + Vector2((gap - 2) * 70 - 20, 0), 4)
		await frames(8)
		await mouse.release()
		assert_eq(hand.get_items().find(top), gap)
	await assert_whole()


func test_a_drop_on_a_grid_takes_the_nearest_free_slot():
	var grid := place(Grid.new(), Vector2(300, 350), 1)
	await settle()
	await mouse.drag(top, grid.position + Vector2(385, 225))
	assert_eq([grid.get_slot_of(top), grid.get_item_at(1, 3)], [8, top])
	grid.reorderable = true
	await settle()
	await mouse.drag(top, grid.position + Vector2(90, 60))
	assert_eq(grid.get_slot_of(top), 1)


func test_a_group_is_held_asked_about_and_dropped_together():
	pile.set_script(
		compile(
			"extends Pile\nfunc _get_drag_group(item):\n\treturn get_items().slice(item.rank - 2)"
		)
	)
	pile.stack_offset = Vector2(0, 30)
	var asked := []
	target.accept_rule = func(items):
		asked.assign(items)
		return true
	var group: Array = pile.get_items().slice(1)
	await settle()
	await mouse.carry(centre_of(group[0]) - Vector2(0, 55), target)
	await seconds(0.7)
	assert_eq(group.map(func(item): return item.state), [2, 2])
	assert_near(centre_of(group[1]) - centre_of(group[0]), Vector2(0, 30), 0.5)
	await mouse.release()
	assert_eq([asked, target.get_items()], [group, group])
	await assert_whole()


func test_a_card_that_cannot_be_taken_can_be_tapped():
	pile.set_script(compile("extends Pile\nfunc _can_take(_item):\n\treturn false"))
	var states := record(top.state_changed)
	var taps := record(top.tapped)
	await mouse.drag(top, target)
	await mouse.tap(top)
	await seconds(0.5)
	assert_eq([top.owner_pool, states, taps.size()], [pile, [], 1])


func test_an_aiming_card_stays_until_it_is_dropped():
	top.drag_mode = Card.DRAG_MODE_AIM
	var rest := centre_of(top)
	await mouse.drag(top, centre_of(target) - Vector2(70, 0))
	assert_eq(top.owner_pool, pile, "only the pointer counts")
	await mouse.carry(top, target)
	assert_eq(centre_of(top), rest)
	await mouse.release()
	assert_eq(top.owner_pool, target)


func test_a_long_press_that_enlarges_is_no_tap():
	var taps := record(top.tapped)
	for zoom in [2.0, 1.0]:
		top.zoom_scale = zoom
		await finger().press(top)
		await seconds(0.7)
		await finger().release()
		await seconds(0.5)
		assert_eq(taps.size(), int(zoom == 1.0))
