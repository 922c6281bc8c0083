extends "res://tests/support/table.gd"
## Keyboard, gamepad and screen readers.

const BUTTONS := {
	KEY_LEFT: JOY_BUTTON_DPAD_LEFT,
	KEY_RIGHT: JOY_BUTTON_DPAD_RIGHT,
	KEY_UP: JOY_BUTTON_DPAD_UP,
	KEY_DOWN: JOY_BUTTON_DPAD_DOWN,
	KEY_ENTER: JOY_BUTTON_A,
	KEY_ESCAPE: JOY_BUTTON_B,
}

var hand: Control
var piles: Array


func before_each():
	hand = place(Hand.new(), Vector2(360, 520), 3)
	hand.reorderable = false
	piles = range(3).map(func(index): return place(Pile.new(), Vector2(300 + 250 * index, 100)))
	piles[1].accepts_drops = false
	await settle()


func focus() -> Control:
	return get_viewport().gui_get_focus_owner()


func press(codes: Array, by_pad := false) -> void:
	for code in codes:
		await (pad.bind(BUTTONS[code]) if by_pad else key.bind(code)).call()


func move_a_card(by_pad: bool) -> void:
	await press([KEY_DOWN], by_pad)
	assert_eq(focus(), hand.get_item(1))
	await press([KEY_LEFT, KEY_ENTER], by_pad)
	var item: Card = hand.get_item(0)
	await seconds(0.6)
	assert_eq(item.state, Card.STATE_HOLDING)
	assert_true(piles[0].get_global_rect().has_point(centre_of(item)))
	await press([KEY_ESCAPE], by_pad)
	await settle()
	assert_eq([item.owner_pool, item.state, focus()], [hand, Card.STATE_IDLE, item])
	await press([KEY_ENTER, KEY_RIGHT, KEY_ENTER], by_pad)
	assert_eq([item.owner_pool, focus()], [piles[2], item], "it steps past the pool that refuses")
	await settle()
	await press([KEY_DOWN], by_pad)
	assert_eq(focus().owner_pool, hand)


func test_by_keyboard_alone():
	await move_a_card(false)


func test_by_gamepad_alone():
	await move_a_card(true)


func test_one_push_of_a_stick_is_one_step():
	await press([KEY_DOWN, KEY_LEFT])
	for value in [0.3, 0.7, 0.9, 1.0, 0.8, 0.1, 0.0]:
		var event := InputEventJoypadMotion.new()
		event.axis = JOY_AXIS_LEFT_X
		event.axis_value = value
		Pointer.send(event)
		await frames()
	assert_eq(focus(), hand.get_item(1))


func test_reordering_and_tapping_by_key():
	for pile in piles:
		pile.hide()
	hand.reorderable = true
	var taps := record(hand.item_tapped)
	await press([KEY_DOWN, KEY_ENTER, KEY_RIGHT, KEY_ENTER])
	assert_eq([ranks(hand), taps], [[2, 4, 3], []])
	await press([KEY_ENTER, KEY_ENTER])
	hand.reorderable = false
	await press([KEY_ENTER])
	assert_eq(taps, [[hand.get_item(2)], [hand.get_item(2)]])


func test_the_focus_skips_locked_cards_on_its_way_to_a_button():
	var locked := place(Hand.new(), Vector2(360, 300), 3)
	locked.interactive = false
	var button: Button = add(Button.new())
	button.position = Vector2(620, 10)
	await press([KEY_DOWN, KEY_UP])
	assert_eq(focus(), button)
	await press([KEY_DOWN])
	assert_eq(focus().owner_pool, hand)


func test_a_face_down_cards_name_reveals_nothing():
	var item: Card = hand.get_item(0)
	var other: Card = hand.get_item(1)
	other.accessibility_name = "Dragon"
	item.rank = 12
	assert_eq([item.accessibility_name, other.accessibility_name], ["Queen of hearts", "Dragon"])
	hand.facing = Hand.FACING_DOWN
	for each in hand.get_cards():
		assert_eq(each.accessibility_name, "Face-down card")
	hand.facing = Hand.FACING_UP
	assert_eq([item.accessibility_name, other.accessibility_name], ["Queen of hearts", "Dragon"])
	var copy: Card = add(item.duplicate())
	copy.rank = 13
	assert_eq(copy.accessibility_name, "King of hearts")
