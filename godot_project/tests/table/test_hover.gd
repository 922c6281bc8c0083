extends "res://tests/support/table.gd"
## The readable hover of a pool with `hover_to_front`.

var hand: Hand


func before_each():
	hand = place(Hand.new(), Vector2(300, 500), 13)
	hand.rotation_curve = load("res://addons/baize/curves/rotation_fan.tres")
	hand.height_curve = load("res://addons/baize/curves/height_fan.tres")
	hand.hover_to_front = true
	for item in hand.get_items():
		item.hover_scale = 1.3
		item.hover_lift = 40
	await settle()


func strip_of(index: int) -> Vector2:
	return hand.get_item(index).get_global_transform() * Vector2(15, 70)


func test_neighbours_part_and_close_again():
	var rest: Array = hand.get_items().map(centre_of)
	var heard := record(hand.hovered_item_changed)
	await mouse.move(strip_of(6))
	await settle()
	assert_eq(hand.get_hovered_item(), hand.get_item(6))
	assert_eq(centre_of(hand.get_item(6)), rest[6])
	assert_near(centre_of(hand.get_item(7)).x - rest[6].x, 115, 1)
	assert_lt(centre_of(hand.get_item(5)).x, rest[5].x - 10)
	await mouse.move(Vector2(20, 20))
	await settle()
	assert_eq(hand.get_items().map(centre_of), rest)
	assert_eq(heard, [[hand.get_item(6)], [null]])


func test_a_sweep_meets_every_card_once_in_order():
	for pointer in [mouse, finger()]:
		for ends in [[0, 12], [12, 0]]:
			var from := Vector2(strip_of(ends[0]).x + (60 if ends[0] else 0), 585)
			var to := Vector2(centre_of(hand.get_item(ends[1])).x + (48 if ends[1] else -48), 585)
			var heard := record(hand.hovered_item_changed)
			var drags := record(hand.get_item(ends[0]).drag_started)
			await pointer.call("move" if pointer == mouse else "press", from)
			await pointer.move(to, 200)
			var met := heard.map(func(each): return hand.get_items().find(each[0]))
			var way := signi(ends[1] - ends[0])
			assert_eq(met, range(ends[0], ends[1] + way, way))
			assert_eq(drags, [])
			release_pointers()
			await pointer.move(Vector2(20, 20))
			await settle()


func test_a_still_mouse_never_flickers():
	var heard := record(hand.hovered_item_changed)
	seed(3)
	for trial in 60:
		await mouse.move(Vector2(randf_range(270, 890), randf_range(430, 690)))
		await seconds(0.6)
		heard.clear()
		await seconds(0.3)
		assert_eq(heard, [], str(mouse.position))


func test_the_card_in_front_takes_the_press_where_it_is_drawn():
	hand.hover_parting = 0.0
	var taps := record(hand.item_tapped)
	await mouse.move(strip_of(6))
	await seconds(0.4)
	for offset in [Vector2(55, 0), Vector2(0, -120)]:
		await mouse.move(centre_of(hand.get_item(6)) + offset)
		await mouse.tap(mouse.position)
	assert_eq(taps, [[hand.get_item(6)], [hand.get_item(6)]])


func test_a_button_on_the_card_in_front_is_pressed_through_its_neighbours():
	hand.hover_parting = 0.0
	var button := Button.new()
	button.position = Vector2(60, 60)
	button.size = Vector2(30, 30)
	hand.get_item(6).add_child(button)
	var presses := record(button.pressed)
	await mouse.move(strip_of(6))
	await seconds(0.4)
	await mouse.move(button)
	await mouse.tap(button)
	assert_eq(presses.size(), 1)
	var copy: Card = add(hand.get_item(7).duplicate())
	assert_eq(copy.mouse_behavior_recursive, Control.MOUSE_BEHAVIOR_INHERITED)
	await mouse.move(Vector2(20, 20))
	await frames(2)
	assert_eq(hand.get_item(7).mouse_behavior_recursive, Control.MOUSE_BEHAVIOR_INHERITED)


func test_a_finger_pulls_out_the_card_that_it_slid_to():
	var pile := place(Pile.new(), Vector2(600, 100))
	await finger().press(strip_of(2))
	await finger().move(strip_of(7), 40)
	var item := hand.get_hovered_item()
	assert_gt(hand.get_items().find(item), 2)
	await finger().move(finger().position - Vector2(0, 100), 6)
	await finger().move(pile, 6)
	await seconds(0.3)
	await finger().release()
	assert_eq(pile.get_items(), [item])


func test_what_a_script_sets_on_an_enlarged_label_stays():
	var label := Label.new()
	label.label_settings = LabelSettings.new()
	label.label_settings.font = ThemeDB.fallback_font
	var settings := label.label_settings
	hand.get_item(6).add_child(label)
	await mouse.move(strip_of(6))
	await seconds(0.3)
	assert_gt(label.label_settings.font.oversampling, 1.2)
	label.label_settings.font_color = Color.RED
	await mouse.move(Vector2(20, 20))
	await seconds(0.5)
	assert_eq([label.label_settings, settings.font_color], [settings, Color.RED])
	assert_eq(settings.font, ThemeDB.fallback_font)


func test_a_finger_that_pulls_at_a_slant_keeps_its_card():
	var item := hand.get_item(6)
	await finger().press(strip_of(6))
	await finger().move(finger().position + Vector2.from_angle(-PI / 6) * 400, 60)
	assert_eq(item.state, Card.STATE_HOLDING)


func test_a_face_that_takes_input_keeps_its_size_when_its_hovered_card_leaves():
	var face := Button.new()
	face.mouse_filter = Control.MOUSE_FILTER_PASS
	var item: Card = hand.get_item(6)
	item.face_scene = pack(face)
	hand.add_item(item)
	await settle()
	for direction in [Control.LAYOUT_DIRECTION_LTR, Control.LAYOUT_DIRECTION_RTL]:
		hand.layout_direction = direction
		await settle()
		for goes_away in [false, true]:
			await mouse.move(item)
			await seconds(0.3)
			assert_ne(item.get_face().scale, Vector2.ONE)
			if goes_away:
				place(Pile.new(), Vector2(600, 100)).add_item(item)
			await mouse.move(Vector2(20, 20))
			await seconds(0.8)
			assert_near(item.get_face().position, Vector2.ZERO)
			assert_near(item.get_face().size, item.size)
			hand.add_item(item)
			await settle()


func test_the_focus_hovers_too():
	hand.get_item(3).grab_focus()
	await key(KEY_RIGHT)
	await pad(JOY_BUTTON_DPAD_RIGHT)
	assert_eq(hand.get_hovered_item(), hand.get_item(4))
	hand.get_item(4).free()
	assert_eq(hand.get_hovered_item(), null)


func test_a_plain_pool_signals_hover_and_keeps_still():
	hand.hover_to_front = false
	var rest: Array = hand.get_items().map(centre_of)
	var heard := record(hand.hovered_item_changed)
	await mouse.move(strip_of(6))
	await settle()
	assert_eq([heard, hand.get_items().map(centre_of)], [[[hand.get_item(6)]], rest])
