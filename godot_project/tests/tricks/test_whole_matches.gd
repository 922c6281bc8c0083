extends "table_case.gd"


func whole_match(device):
	open_table()
	var outcomes = record(table.finished)
	assert_true(await play_match(device))
	var tricks = manager.get_view().match_tricks
	assert_eq(tricks[0] + tricks[1], 52)
	assert_eq(moves_made, 53, "52 cards and one trump")
	assert_eq(outcomes, [[signi(tricks[0] - tricks[1])]])
	await press(table.get_node("%ResultSheet/%Onward"), device)
	assert_true(await my_turn(), "a rematch starts")
	assert_eq(manager.get_view().round, 0)


func whole_round(rules, device):
	open_table(rules, 2, 1)
	assert_true(await play_match(device))
	assert_eq(manager.near_hand.get_item_count() + manager.near_grid.get_item_count(), 0)


func test_by_mouse():
	await whole_match("mouse")


func test_by_touch_on_a_phone():
	await resize(Vector2i(360, 800))
	await whole_match("touch")


func test_by_keyboard():
	await whole_match("keyboard")


func test_by_gamepad():
	await whole_match("gamepad")


func test_german_whist_by_touch():
	await resize(Vector2i(800, 360))
	await whole_round(TrickRules.from_preset("german-whist"), "touch")


func test_saat_aath_by_mouse():
	await whole_round(TrickRules.from_preset("saat-aath"), "mouse")


func test_officers_skat_by_keyboard():
	await whole_round(TrickRules.from_preset("officers-skat"), "keyboard")


func test_three_invented_games():
	for index in INVENTED.size():
		var rules = TrickRules.from_code(INVENTED[index])
		await whole_round(rules, ["mouse", "touch", "gamepad"][index])
		table.free()
