extends "res://tests/app/app_case.gd"
## From the front door to each game and back.

const Flags := preload("res://app/flags.gd")


func hurry():
	app.table.manager.wait_scale = 0.0


func prompt():
	return app.table.get_node("Coach").get_node("%Prompt")


func test_every_tile_opens_its_game_and_the_pause_sheet_leaves_it():
	await launch()
	for tile in ["Tricks", "MirrorSiege", "FreeCell", "Network"]:
		var game = control(tile).get_meta("game")
		if not assert_eq(control(tile).visible, Games.exists(game)) or not Games.exists(game):
			continue
		await click(tile)
		if game == Games.TRICKS:
			await click("Play")
		assert_eq(app.table.scene_file_path, Games.SCENES[game])
		assert_eq(top(), null)
		# Each press may close a prompt of the game's first.
		for press in 8:
			if not top():
				await key(KEY_ESCAPE)
				await frames(2)
		if top().name == "Pause":
			await click("Leave")
		assert_eq([top().name, app.table], [&"Home", null])


func test_the_choices_reach_the_table_and_the_result_is_counted():
	await launch()
	for button in ["Tricks", "SaatAath", "Novice", "One", "Play"]:
		await click(button)
	var manager = app.table.manager
	assert_eq([manager.rules.title, manager.rules.rounds], ["Saat Aath", 1])
	assert_eq(app.table.opponent.level, AiPlayer.LEVEL_RANDOM)
	hurry()
	var finished := record(app.table.finished)
	for frame in 20000:
		if finished:
			break
		if manager.get_awaited_seat() == manager.viewing_seat:
			manager.play(manager.get_legal_moves()[0])
		await frames()
	var column = ["lost", "drawn", "won"][finished[0][0] + 1]
	for tally in ["all", "saat-aath", "against-random"]:
		assert_eq(app.statistics.get_tally(tally)[column], 1, tally)


func test_the_pause_sheet_stops_the_game_and_settings_reach_its_cards():
	Preferences.choose("tips_seen", load("res://app/coach/coach.gd").TIPS.keys())
	await launch()
	app.play(Games.TRICKS, false)
	await frames(5)
	await pad(JOY_BUTTON_START)
	var states := record(app.table.manager.state_changed)
	await seconds(8.0)
	assert_eq(states, [])
	await click("Settings")
	await click("Koi")
	for card in app.table.find_children("*", "Card", true, false):
		assert_eq(card.back_texture, Preferences.get_back().texture)
	await key(KEY_ESCAPE)
	await click("Resume")
	await until(func(): return not states.is_empty())


func test_continue_takes_up_an_unfinished_match_and_a_new_game_asks_first():
	await launch()
	assert_false(control("Continue").visible)
	for button in ["Tricks", "GermanWhist", "Play"]:
		await click(button)
	hurry()
	for move in 3:
		await my_turn()
		app.table.manager.play(app.table.manager.get_legal_moves()[0])
	await my_turn()
	var moves = app.table.manager.get_legal_moves()
	Preferences.choose("variant", "saat-aath")
	wait_for_disk()
	await launch()
	await click("Tricks")
	assert_eq(top().name, "Unfinished")
	await click("New")
	assert_eq(top().name, "Tricks")
	app.go_home()
	await frames(5)
	await click("Continue")
	await my_turn()
	assert_eq(app.table.manager.rules.title, "German Whist")
	assert_eq(app.table.manager.get_legal_moves(), moves)


func test_the_first_match_teaches_itself_once():
	await launch()
	app.play(Games.TRICKS, false)
	hurry()
	var shown := []
	for turn in 12:
		await my_turn()
		await frames()
		if prompt().visible:
			shown.append(prompt().get_node("%Text").text)
		app.table.manager.play(app.table.manager.get_legal_moves()[0])
	assert_gt(shown.size(), 1)
	for tip in shown:
		assert_eq(shown.count(tip), 1, tip)
	assert_has(Preferences.tips_seen, "trick")


func test_freecell_teaches_itself_once():
	await launch()
	app.play(Games.FREECELL, false)
	for tip in 3:
		await seconds(0.5)
		assert_true(prompt().visible)
		await mouse.tap(prompt().get_node("%Close"))
	assert_false(prompt().visible)
	app.play(Games.FREECELL, false)
	assert_false(prompt().visible)


func test_a_tip_makes_way_for_a_dialog():
	await resize(SHAPES.sideways)
	await launch()
	for opening in [[Games.FREECELL, "NewDeal"], [Games.FREECELL, "Help"], [Games.TRICKS, "Help"]]:
		await play(opening[0])
		assert_true(prompt().is_visible_in_tree(), str(opening))
		await finger().tap(part(opening[1]))
		assert_false(prompt().is_visible_in_tree(), str(opening))
		await key(KEY_ESCAPE)
		assert_true(prompt().is_visible_in_tree(), str(opening))
		assert_eq([Preferences.tips_seen, top()], [[], null])


func test_a_hint_goes_when_another_trump_is_chosen():
	Preferences.choose("variant", "saat-aath")
	await launch()
	await play(Games.TRICKS)
	var manager = app.table.manager
	manager.wait_scale = 1.0
	var hints = record(manager.hint_ready)
	await finger().tap(part("Hint"))
	await until(func(): return not hints.is_empty(), 10_000_000)
	assert_has(part("Status").text, "% chance of winning the round")
	manager.play(Array(manager.get_legal_moves()).filter(func(move): return move != hints[0][0])[0])
	await frames(2)
	assert_false("%" in part("Status").text, part("Status").text)


func test_the_menu_button_opens_the_menu_over_the_game():
	await launch()
	for game in [Games.MIRROR_SIEGE, Games.FREECELL]:
		await play(game)
		await finger().tap(part("Menu"))
		await seconds(0.5)
		assert_eq(top().name, "Pause", game)
		assert_false(app.table.can_process(), game)
		await click("Resume", finger())
		assert_true(app.table.can_process(), game)


func test_surprise_me_invents_a_game_that_can_be_chosen():
	await launch()
	await click("Tricks")
	await click("Surprise")
	top().invent(1)
	assert_true(control("Working").visible and control("Choose").disabled)
	while control("Working").visible:
		OS.delay_msec(10)
		await frames()
	var title = control("GameName").text
	assert_eq(TrickRules.from_code(control("Code").text).title, title)
	await frames(3)
	await click("Choose")
	assert_true(control("Invented").button_pressed)
	await click("Play")
	assert_eq(app.table.manager.rules.title, title)


func test_a_friends_code_is_checked():
	await launch()
	app.open_page("surprise")
	await frames(5)
	control("Entry").text = "3JR8-YHK9"
	await click("LookUp")
	assert_eq(control("Mistake").text, "That code has a mistake in it")
	control("Entry").text = " 3jr8-yhk8 "
	await click("LookUp")
	assert_false(control("Mistake").visible)
	assert_eq(control("GameName").text, TrickRules.from_code(CODE).title)


func test_flags_go_straight_to_a_game():
	assert_eq(Games.named_by([]), "")
	assert_eq(Games.named_by(["--game", "freecell"]), Games.FREECELL)
	assert_eq(Games.named_by(["--game=mirror-siege"]), Games.MIRROR_SIEGE)
	assert_eq(Games.named_by(["--seed", "1", "--join=localhost"]), Games.NETWORK)
	for flags in [["--game"], ["--game="], ["--game", "--autoplay"]]:
		assert_eq(Games.named_by(flags), "?")
	await launch(["--seed", "3"])
	assert_eq([app.table.scene_file_path, top()], [Games.SCENES.tricks, null])


func test_a_game_takes_its_own_flags():
	for line in [
		"--autoplay --seed 1 --rules=saat-aath --level Expert --rounds 1 --record a=b.json",
		"--game tricks --seed -1",
		"--game mirror-siege --autoplay",
		"--game=freecell",
		"--game network --websocket",
		"--host 1 --bind * --code PLUM --autoplay --record a.json --seed 1 --rounds 1",
		"--serve 1 --websocket --rules saat-aath",
		"--join localhost:1 --name=--Ada-- --level counter",
	]:
		assert_eq(_problem_with(line), "", line)


func test_a_flag_that_would_do_nothing_is_refused():
	var problems = {
		"--autopaly": "--autopaly: there is no such flag",
		"--sead 1": "--sead: there is no such flag",
		"--code PLUM": '--code: the game "tricks" does not take it',
		"--game freecell --autoplay": '--autoplay: the game "freecell" does not take it',
		"--game mirror-siege --seed=1": '--seed: the game "mirror-siege" does not take it',
		"--game network --code PLUM": "--code: needs one of --host, --join, --serve",
		"--join localhost:1 --record x.json": "--record: needs --host or --serve",
		"--autoplay=yes": "--autoplay: takes no value",
		"--autoplay 1": '"1" is neither a flag nor the value of one',
		"--seed 1 2": '"2" is neither a flag nor the value of one',
	}
	for line in problems:
		assert_eq(_problem_with(line), problems[line], line)


func _problem_with(line):
	var words = line.split(" ")
	return Flags.check(words, Games.named_by(words))
