extends "res://tests/freecell/table.gd"

const Deals := preload("res://games/freecell/deals.gd")
const KEYS := [KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_ENTER]
const BUTTONS := [
	JOY_BUTTON_DPAD_LEFT,
	JOY_BUTTON_DPAD_RIGHT,
	JOY_BUTTON_DPAD_UP,
	JOY_BUTTON_DPAD_DOWN,
	JOY_BUTTON_A,
]


func test_the_deals_are_the_classic_ones():
	assert_eq(" ".join(Deals.list_cards(617).slice(0, 8)), "7D AD 5C 3S 5S 8C 2D AH")
	await open(1)
	var first_row := picture().slice(0, 8).map(func(column): return column.left(2))
	assert_eq(" ".join(first_row), "JD 2D 9H JC 5D 7H 7C 5H")
	assert_eq(names_in("1"), "JD KD 2S 4C 3S 6D 6S")
	assert_eq(names_in("8"), "5H 3H 3C 7S 7D TC")


func test_deal_1_is_won_by_mouse():
	await open()
	var outcomes := record(game.finished)
	await play(SOLUTION)
	assert_eq(outcomes, [[1]])
	assert_eq(game.get_node("%Summary").text, "Deal 1 in 58 moves")
	assert_false(FreeCell.has_save())
	await mouse.tap(game.get_node("%Next"))
	await assert_whole()
	assert_eq(pool_at("1").get_item_count(), 7)
	assert_eq(outcomes, [[1]], "a deal that was won is not also given up")


func test_deal_1_is_won_by_touch_on_a_phone():
	await resize(Vector2i(360, 800))
	await open()
	var outcomes := record(game.finished)
	await play(SOLUTION, finger())
	assert_eq(outcomes, [[1]])


func test_deal_1_is_won_by_keyboard():
	await open()
	var outcomes := record(game.finished)
	await play_by(func(index): await key(KEYS[index]), SOLUTION)
	assert_eq(outcomes, [[1]])


func test_a_gamepad_moves_cards_and_runs_with_the_cells_beside_the_columns():
	await resize(Vector2i(800, 360))
	await open()
	await play_by(func(index): await pad(BUTTONS[index]), opening(26))
	assert_eq([names_in("6"), names_in("w")], ["7H 6C 5H 4S 3D", "AC 2C 3C 4C"])


func test_illegal_moves_are_refused():
	await open_after("3Da")
	var before := picture()
	# The wrong colour, a full cell, no ace, a buried card and a card that starts no run.
	await play("6S2 6Sa 6Sw 6D2 JDb")
	assert_eq(picture(), before)
	assert_eq(game.get_node("%MovesLabel").text, "1 move")


func test_each_refusal_gives_its_reason():
	await open_after("3Da")
	var reasons := {
		"6S2": "one higher and of the other colour",
		"6Sa": "holds one card",
		"6Sw": "starts with an ace",
		"6D2": "on top of it first",
	}
	for pointer in [mouse, finger()]:
		for move in reasons:
			await play(move, pointer)
			assert_has(take_toast(), reasons[move], move)
	await finger().tap(named("6S"))
	await seconds(0.5)
	assert_eq(take_toast(), "No column takes that card.")
	await mouse.double_tap(named("3D"))
	assert_eq(take_toast(), "No foundation takes that card yet.")
	for press in [key.bind(KEY_ENTER), key.bind(KEY_F), pad.bind(JOY_BUTTON_A)]:
		named("6D").grab_focus()
		await press.call()
		await seconds(0.5)
		assert_has(take_toast(), "on top of it first")
	await play("2Cb")
	assert_eq(take_toast(), "")
	await play("8Cw")
	assert_has(take_toast(), "next card of its suit")
	await play("2Cc")
	assert_has(take_toast(), "stays there")


func test_help_opens_by_finger_and_key_and_the_table_waits():
	await open_after("3Da")
	var help = game.get_node("%HelpPage")
	await finger().tap(game.get_node("%Help"))
	await pad(JOY_BUTTON_LEFT_SHOULDER)
	assert_eq([help.is_visible_in_tree(), names_in("a")], [true, "3D"])
	await finger().tap(help.get_node("%Back"))
	assert_false(help.is_visible_in_tree())
	await key(KEY_F1)
	assert_true(help.is_visible_in_tree())
	await pad(JOY_BUTTON_B)
	assert_false(help.is_visible_in_tree())


func test_the_longest_deal_number_fits_a_phone():
	await resize(Vector2i(360, 800))
	await open(Deals.LAST)
	var label: Label = game.get_node("%DealLabel")
	var font_size := label.get_theme_font_size("font_size")
	assert_lt(
		label.get_theme_font("font").get_string_size(label.text, 0, -1, font_size).x, label.size.x
	)


func test_a_run_needs_a_free_cell_for_each_card_but_one():
	await open_after(opening(25))
	assert_true(names_in("6").ends_with("5H"))
	await play("TCc")
	assert_false("" in picture().slice(0, 12), "every column and cell is in use")
	var before := picture()
	await play("4S6")
	assert_eq(picture(), before)
	assert_eq(game.get_node("%Toast/Text").text, "There is room to move 1 card.")
	game.undo()
	await rest()
	await play("4S6")
	assert_true(names_in("6").ends_with("5H 4S 3D"))


func test_empty_columns_double_the_limit_but_not_the_one_moved_to():
	await open()
	var rules = game._rules
	assert_eq(rules.longest_move(pool_at("1")), 5)
	for letter in "78":
		pool_at(letter).deal_to(pool_at("2"), 6)
	pool_at("2").deal_to(pool_at("a"), 1)
	assert_eq(rules.longest_move(pool_at("1")), 16)
	assert_eq(rules.longest_move(pool_at("8")), 8)
	assert_eq(rules.longest_move(pool_at("b")), 1)


func test_only_safe_cards_go_up_by_themselves_and_undo_with_their_move():
	await open_after("3Da")
	var before := picture()
	await play("2Cb")
	assert_eq([names_in("w"), names_in("x"), names_in("b")], ["AC 2C", "AS", ""])
	var after := picture()
	await mouse.tap(game.get_node("%Undo"))
	assert_eq(picture(), before)
	await pad(JOY_BUTTON_RIGHT_SHOULDER)
	assert_eq(picture(), after)
	game.restart()
	await rest()
	await play(opening(15))
	assert_true(names_in("8").ends_with("3C"), "a red two could still need it")


func test_a_quick_second_move_is_a_step_of_its_own():
	await open_after("3Da")
	await mouse.drag(named("2C"), pool_at("b"), 1)
	await mouse.drag(named("8C"), pool_at("c"), 1)
	await rest()
	game.undo()
	assert_eq([names_in("w"), names_in("x"), names_in("c")], ["AC 2C", "AS", ""])


func test_a_double_tap_goes_to_the_foundation_or_else_a_free_cell():
	await open()
	await finger().double_tap(named("3D"))
	assert_eq(names_in("a"), "3D")
	await rest()
	game.restart()
	await rest()
	await play(opening(15))
	await mouse.double_tap(named("3C"))
	assert_eq(names_in("w"), "AC 2C 3C")
	await rest()
	named("3H").grab_focus()
	await key(KEY_F)
	assert_eq(names_in("y"), "AH 2H 3H")


func test_a_tap_builds_on_another_column():
	await open_after(opening(5))
	await mouse.tap(named("8D"))
	await seconds(0.5)
	assert_true(names_in("2").ends_with("9C 8D"))


func test_a_dead_end_is_pointed_out():
	await open_after("3Da 2Cb 6Sb 9Cc")
	assert_false(game.get_node("%Toast").visible)
	await play("6Hd")
	assert_has(game.get_node("%Toast/Text").text, "No moves are left")


func test_a_deal_is_picked_by_its_number():
	await open_after("3Da")
	var outcomes := record(game.finished)
	await mouse.tap(game.get_node("%NewDeal"))
	await pad(JOY_BUTTON_LEFT_SHOULDER)
	assert_eq(names_in("a"), "3D", "the table takes no input behind the dialog")
	var field: LineEdit = game.get_node("%Number")
	for wrong in ["", "0", "1000001", "six"]:
		field.text = wrong
		field.text_changed.emit(wrong)
		assert_true(game.get_node("%Play").disabled, wrong)
	field.text = "616"
	await mouse.tap(game.get_node("%Higher"))
	await mouse.tap(game.get_node("%Play"))
	await assert_whole()
	assert_eq(game.get_node("%DealLabel").text, "Deal 617")
	assert_true(names_in("1").begins_with("7D"))
	assert_eq(outcomes, [[-1]])
	await key(KEY_N)
	assert_true(game.get_node("%Picker").visible)
	await key(KEY_ESCAPE)
	assert_false(game.get_node("%Picker").visible)


func take_toast() -> String:
	var toast = game.get_node("%Toast")
	var text = toast.get_node("Text").text if toast.visible else ""
	toast.hide()
	return text


## `press` takes an index into KEYS or BUTTONS.
func play_by(press: Callable, moves: String) -> void:
	for move in moves.split(" "):
		var wanted := named(move.left(2))
		if not await walk_to(wanted, press):
			fail("the arrows do not lead to the card of " + move)
			return
		var targets := record(wanted.drop_target_changed)
		await press.call(4)
		for attempt in 16:
			if targets[-1][0] != pool_at(move[2]):
				await press.call(1)
		await press.call(4)
		await rest()


## Tries the arrow that points most nearly at `wanted`, and the others if that goes in circles.
func walk_to(wanted: Card, press: Callable) -> bool:
	var visits := {}
	for attempt in 80:
		var focus := get_viewport().gui_get_focus_owner()
		if focus == wanted:
			return true
		var way := centre_of(wanted) - centre_of(focus) if focus else Vector2.UP
		var gains := [-way.x, way.x, -way.y, way.y]
		var arrows := [0, 1, 2, 3]
		arrows.sort_custom(func(a, b): return gains[a] > gains[b])
		visits[focus] = visits.get(focus, -1) + 1
		await press.call(arrows[visits[focus] % 4])
	return false


func test_a_finger_can_hit_each_card_of_a_run_on_a_phone():
	await open()
	var column: Pile = game.get_node("%Columns").get_child(4)
	var run := ["9S", "8H", "7C"].map(named)
	run.map(column.add_item)
	for shape in [Vector2i(360, 800), Vector2i(800, 360)]:
		await resize(shape)
		await rest()
		var rects := run.map(func(card): return card.get_global_rect())
		for index in 2:
			assert_gt(rects[index + 1].position.y - rects[index].position.y, 43.9, str(shape))
		assert_gt(rects[0].size.x, 43.9)
		assert_lt(rects[-1].end.y, shape.y)
