extends "table_saves_case.gd"


func test_continue_restores_the_game_the_opponent_and_the_position():
	assert_false(Table.has_save())
	table = SCENE.instantiate()
	table.rules = TrickRules.from_code("3PRX-8HTH")
	table.opponent_level = AiPlayer.LEVEL_COUNTER
	manager = add(table).manager
	manager.wait_scale = 0.0
	await play_cards(5)
	var view = manager.get_view()
	await continue_later()
	await my_turn()
	assert_eq(manager.get_view(), view)
	assert_eq([table.rules.title, table.opponent_level], ["Willow Toll", AiPlayer.LEVEL_COUNTER])
	assert_eq(opponent.level, AiPlayer.LEVEL_COUNTER)
	assert_true(await make_move("mouse"))


func test_a_finished_match_is_counted_once_and_no_longer_offered():
	open_table(TrickRules.from_preset("saat-aath"), 1, 1)
	await play_cards(26)
	await continue_later()
	var finishes = record(table.finished)
	await play_until(is_over)
	await frames(3)
	assert_eq(finishes.size(), 1)
	assert_false(Table.has_save())


func test_a_damaged_save_waits_for_the_player_to_take_the_previous_copy():
	open_table()
	await play_cards(6)
	var played = manager.get_view().played
	await continue_later(cut)
	assert_has(table.get_node("%QuestionSheet/%Text").text, "cut short")
	await seconds(3.0)
	assert_eq(manager.state, Manager.STATE_IDLE)
	await key(KEY_ENTER)
	await until(func(): return manager.get_view().size() > 0)
	var resumed = manager.get_view().played
	assert_gt(resumed.size(), 3)
	assert_eq(resumed, played.slice(0, resumed.size()))
	assert_true(FileAccess.file_exists(Saves.SAVE_PATH + ".kept-1"))


func test_with_both_copies_damaged_a_new_match_can_start():
	open_table()
	await play_cards(2)
	await continue_later(func(): ["", ".previous"].map(cut))
	assert_eq(table.get_node("%QuestionSheet/%Answers/Likeliest").text, "New match")
	await mouse.tap(button("New match"))
	await my_turn()
	assert_eq(manager.state, Manager.STATE_CHOOSING_TRUMP)


func test_a_save_that_fails_is_reported_once_and_play_goes_on():
	DirAccess.make_dir_absolute(Saves.SAVE_PATH)
	open_table()
	await play_cards(2)
	assert_has(part("WarningText").text, "cannot be written")
	await mouse.tap(part("CloseWarning"))
	await play_cards(6)
	assert_false(part("Warning").visible)


func test_a_relative_path_starts_where_it_was_typed_or_else_in_the_games_folder():
	var flags = load("res://addons/baize/table/online/flags.gd")
	var before := OS.get_environment("PWD")
	OS.set_environment("PWD", OS.get_user_data_dir())
	assert_eq(flags.as_typed("a.json"), OS.get_user_data_dir().path_join("a.json"))
	for unusable in ["", "/c/not/a/folder/here"]:
		OS.set_environment("PWD", unusable)
		assert_eq(flags.as_typed("a.json"), ProjectSettings.globalize_path("res://a.json"))
	OS.set_environment("PWD", before)


func test_record_writes_one_file_and_leaves_the_players_save_alone():
	var folder = ProjectSettings.globalize_path("user://record")
	table = SCENE.instantiate()
	table.keeps_match = false
	table.get_node("%LaunchFlags").flags = ["--record", folder + "/out.json", "--seed", "3"]
	manager = add(table).manager
	manager.wait_scale = 0.0
	await play_cards(4)
	SaveStore.create(folder + "/out.json", "baize-match").exists()
	var stored = JSON.parse_string(FileAccess.get_file_as_string(folder + "/out.json"))
	assert_eq(stored.rounds[0].moves.slice(1), manager.get_view().played)
	assert_eq(DirAccess.get_files_at(folder), ["out.json"])
	assert_false(Table.has_save())


func test_the_last_trick_shows_its_cards_and_who_led_and_won():
	open_table()
	await my_turn()
	assert_true(button("Last trick").disabled)
	var plays = []
	manager.card_played.connect(func(card, zone): plays.append([notation(card), zone]))
	var wins = record(manager.trick_won)
	for count in [2, 5, 9, 14]:
		await play_cards(count)
		await mouse.tap(button("Last trick"))
		var trick = plays.slice(wins.size() * 2 - 2)
		var shown = part("Cards").find_children("*", "Card", true, false)
		assert_eq(shown.map(notation), [trick[0][0], trick[1][0]])
		var leader = part("Cards").get_child(0).get_child(1)
		assert_eq(leader.text == "You", trick[0][1] in [manager.near_grid, manager.near_hand])
		assert_eq(part("Taker").text.begins_with("You"), wins[-1][0] == 0)
		await key(KEY_ESCAPE)
		assert_false(part("LastTrickSheet").visible)


func test_the_replay_steps_and_marks_without_touching_the_finished_match():
	var viewer = await watch_replay(TrickRules.from_preset("officers-skat"), 3)
	var finishes = record(table.finished)
	var replay = viewer.replay
	var shown = manager
	for step in 3:
		await key(KEY_ENTER)
	await mouse.tap(button("One move back", viewer))
	await frames(3)
	assert_eq(
		[replay.current_step, shown.get_view().played],
		[2, PackedStringArray([replay.get_step(1).move])]
	)

	var marks = viewer.get_node("%Timeline").marks
	assert_gt(marks.size(), 0)
	for mark in marks:
		await mouse.tap(viewer.get_node("%NextMark"))
		await until(func(): return shown.get_awaited_seat() == 0)
		var step = replay.get_step(replay.current_step)
		assert_gt(step.better_chance - step.chance, 0.149)
		assert_has(viewer.get_node("%Comment").text, "was better")
		var lit = glowing()
		assert_eq(lit.map(notation), [] if ":" in step.better else [step.better])

	viewer.get_node("%Timeline").value = replay.get_step_count()
	await frames(5)
	assert_true(shown.get_view().match_over)
	await key(KEY_ESCAPE)
	await frames(2)
	assert_true(button("Watch the replay").has_focus())
	assert_eq(finishes, [])
	assert_false(Table.has_save())


func test_a_replay_lies_in_the_middle_of_a_phone():
	await resize(Vector2i(360, 800))
	await watch_replay(TrickRules.from_preset("officers-skat"), 3)
	await seconds(1.5)
	for grid_name in ["near_grid", "far_grid", "near_bottom_grid", "far_bottom_grid"]:
		assert_near(centre_of(manager.get(grid_name)).x, 180.0, 4.0, grid_name)
