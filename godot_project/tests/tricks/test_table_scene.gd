extends "table_case.gd"

const WINDOWS := [
	Vector2i(1280, 720),
	Vector2i(960, 720),
	Vector2i(720, 960),
	Vector2i(1680, 720),
	Vector2i(360, 800),
	Vector2i(800, 360),
]
const POOLS := [
	"far_grid",
	"near_grid",
	"far_hand",
	"near_hand",
	"play_zone",
	"trump_zone",
	"far_tricks",
	"near_tricks"
]
const OTHERS := ["%MenuButtons", "%PlayButtons", "%Status"]


func assert_tidy(title):
	var window = get_viewport().get_visible_rect()
	var parts = POOLS.map(manager.get) + OTHERS.map(table.get_node) + table.board.plates
	if manager.rules.stock_size > 0:
		parts.append(manager.deck)
	parts = parts.filter(func(part): return part.visible)
	for part in parts + cards():
		assert_true(window.encloses(part.get_global_rect()), "%s shows in %s" % [part.name, title])
	for index in parts.size():
		for other in parts.slice(index + 1):
			var overlaps = parts[index].get_global_rect().grow(-1).intersects(
				other.get_global_rect()
			)
			assert_false(overlaps, "%s and %s in %s" % [parts[index].name, other.name, title])


func game(flags):
	var output = []
	var arguments = ["--headless", "--path", ProjectSettings.globalize_path("res://"), "--"]
	var code = OS.execute(OS.get_executable_path(), arguments + flags, output, true)
	return {"code": code, "output": output[0]}


func test_every_game_fits_every_screen():
	for rules in games():
		open_table(rules)
		await play_until(func(): return manager.state != Manager.STATE_CHOOSING_TRUMP)
		for window in WINDOWS:
			await resize(window)
			await seconds(0.7)
			assert_tidy("%s at %s" % [rules.title, window])
		table.free()


func test_grid_trumps_cards_are_wide_enough_for_a_finger():
	open_table()
	await my_turn()
	for window in WINDOWS:
		await resize(window)
		assert_gt(manager.near_grid.get_item(0).get_global_rect().size.x, 44.0, str(window))


func test_a_round_makes_no_node_and_no_resource():
	open_table()
	await my_turn()
	assert_eq(cards().size() + manager.find_children("*", "Card", true, false).size(), 56)
	var monitors = [Performance.OBJECT_NODE_COUNT, Performance.OBJECT_RESOURCE_COUNT]
	var before = monitors.map(Performance.get_monitor)
	var known = get_tree().root.find_children("*", "", true, false)
	var strangers = []
	var watch = func(node): strangers.append_array([node] if node not in known else [])
	get_tree().node_added.connect(watch)
	assert_true(await play_round("mouse"))
	get_tree().node_added.disconnect(watch)
	assert_eq(strangers, [])
	assert_eq(monitors.map(Performance.get_monitor), before)


func test_the_player_is_told_why_a_card_is_refused():
	open_table()
	var dimmed = func():
		return manager.near_grid.get_cards().filter(func(c): return not c.highlighted)
	await play_until(func(): return manager.state == Manager.STATE_RESPONDING and dimmed.call())
	await mouse.double_tap(dimmed.call()[0])
	assert_has(table.get_node("%Status").text, "You must ")
	await seconds(3.5)
	assert_eq(table.get_node("%Status").text, "Your turn")


func test_the_hint_and_undo_buttons():
	open_table()
	await play_until(func(): return manager.state == Manager.STATE_LEADING)
	await mouse.tap(table.get_node("%Hint"))
	await until(
		func(): return "% chance of winning the round" in table.get_node("%Status").text, 10_000_000
	)
	assert_eq(glowing().size(), 1)
	await make_move("mouse")
	await mouse.tap(table.get_node("%Undo"))
	await my_turn()
	assert_eq(manager.get_view().played, [])


func test_the_keys_do_not_reach_the_cards_under_how_to_play():
	open_table()
	await my_turn()
	await key(KEY_RIGHT)
	await mouse.tap(table.get_node("%Help"))
	for code in [KEY_LEFT, KEY_TAB, KEY_DOWN, KEY_RIGHT]:
		await key(code)
		assert_eq(get_viewport().gui_get_focus_owner(), table.get_node("%HelpSheet/%Close"))
	await key(KEY_ESCAPE)
	assert_false(table.get_node("%HelpSheet").visible)
	assert_true(await make_move("keyboard"))


func test_autoplay_prints_the_same_result_for_the_same_seed():
	var run = game(["--autoplay", "--seed", "7"])
	var result = RegEx.create_from_string("(?m)^result: (\\d+)-(\\d+)\\s*$").search(run.output)
	assert_eq(run.code, 0)
	assert_false("ERROR" in run.output or "WARNING" in run.output, run.output)
	bare_table(7)
	seat_ai(0)
	await until(func(): return manager.state == Manager.STATE_MATCH_OVER, 2000)
	assert_eq(manager.get_view().match_tricks, [int(result.strings[1]), int(result.strings[2])])


func test_a_bad_flag_is_explained():
	var run = game(["--autoplay", "--seed", "soon", "--rules", "bridge", "--level"])
	assert_eq(run.code, 2)
	for words in ['--seed: "soon"', '--rules: "bridge"', "--level: needs a value"]:
		assert_has(run.output, words)


func test_a_flag_is_not_a_value_and_a_level_ignores_case():
	var run = game(["--rules", "--autoplay", "--level", "EXPERT"])
	assert_eq(run.code, 2)
	assert_has(run.output, "--rules: needs a value")
	assert_false("--level" in run.output, run.output)


func test_an_unknown_flag_stops_the_game():
	var run = game(["--autoplay", "--autopaly"])
	assert_eq(run.code, 2)
	assert_has(run.output, "--autopaly: there is no such flag")


func test_help_lists_the_flags():
	var run = game(["--autoplay", "--help"])
	assert_eq(run.code, 0)
	for words in ["--game NAME", "--seed N", "--join ADDRESS:PORT"]:
		assert_has(run.output, words)
	assert_false("result: " in run.output, run.output)
