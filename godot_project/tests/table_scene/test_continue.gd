extends "scene_case.gd"

const FIXTURE := "res://tests/table_scene/whist-v1.json"


func keep(game, seats, properties := {}):
	open(game, seats, properties.merged({"keeps_match": true}))


func test_an_unfinished_match_is_offered_with_its_seats_and_players():
	keep(Eights.new(), 5, {"seat_3/name": "Ada", "seat_3/player": Players.NOVICE_BOT})
	await play_on(2)
	var view = manager.get_view()
	keep(Eights.new(), 2)
	await seconds(1.0)
	assert_eq(manager.state, Manager.STATE_IDLE)
	await mouse.tap(button("Continue"))
	await my_turn()
	assert_eq(manager.get_view(), view)
	assert_has(texts(table.board.plates[3]), "Ada")
	assert_eq(table.players.get_bot(3).level, AiPlayer.LEVEL_RANDOM)
	assert_true(await tap_move())


func test_a_new_match_has_the_tables_own_seats_and_players():
	keep(Eights.new(), 6, {"seat_0/name": "Ada", "seat_4/name": "Bo"})
	await play_on(2)
	keep(Eights.new(), 3)
	await seconds(0.5)
	await mouse.tap(button("New match"))
	await my_turn()
	assert_eq([table.board.seats, manager.can_undo()], [3, false])
	assert_eq([0, 4].map(func(seat): return table.get("seat_%d/name" % seat)), ["", ""])


func test_a_match_that_is_over_or_untouched_is_not_offered():
	for moves in [0, 200]:
		keep(Pairs.new(), 2)
		await play_on(moves)
		keep(Pairs.new(), 2)
		await my_turn()
		assert_eq([part("QuestionSheet").visible, glowing().size() > 0], [false, true])


func test_a_match_that_was_left_at_its_first_result_is_offered():
	for make in [Whist.new, func(): return null]:
		keep(make.call(), 4)
		await play_on(200)
		var view = manager.get_view()
		keep(make.call(), 4)
		await seconds(1.0)
		await mouse.tap(button("Continue"))
		await until(func(): return part("ResultSheet").visible)
		assert_eq(manager.get_view().match_scores, view.match_scores)
		await seconds(0.5)
		await mouse.tap(button("Next round"))
		await until(func(): return not is_over())
		assert_eq(part("Saves").round_scores, [view.match_scores])


func test_games_with_no_name_have_a_save_each():
	var paths := {}
	for rounds in [2, 4]:
		var rules := TrickRules.from_preset("german-whist").duplicate()
		rules.title = ""
		rules.rounds = rounds
		keep(rules, 2)
		paths[manager.autosave_path] = true
	assert_eq(paths.size(), 2)
	var game := Eights.new()
	game.game_id = ""
	keep(game, 2)
	assert_eq(manager.autosave_path, "user://table_examples_crazy_eights_crazy_eights.json")


func test_the_first_version_of_its_notes_opens():
	DirAccess.copy_absolute(FIXTURE, "user://table_whist.json")
	keep(Whist.new(), 4, {"saved_match": 1})
	await my_turn()
	assert_eq(manager.get_view().round, 1)
	assert_has(texts(table.board.plates[2]), "Ada")
	assert_eq(part("Saves").round_scores, [manager.get_view().match_scores])


func test_notes_that_make_no_sense_are_passed_over():
	var record = JSON.parse_string(FileAccess.get_file_as_string(FIXTURE))
	var text = FileAccess.get_file_as_string(FIXTURE)
	var notes = RegEx.create_from_string(r'(?s)"players".*?"scores": *\[.*?\]\s*\]')
	assert_eq(record.notes.keys(), ["players", "scores"])
	text = notes.sub(text, '"players": [[99, "x"], 4, [1]], "scores": [[1], "a", [1, 2, 3, {}]]')
	FileAccess.open("user://table_whist.json", FileAccess.WRITE).store_string(text)
	keep(Whist.new(), 4, {"saved_match": 1})
	await my_turn()
	await mouse.tap(part("Scores"))
	assert_has(texts(part("ScoreSheet")), "–")
	assert_has(texts(table.board.plates[2]), "Birch")
