extends "../tricks/table_case.gd"

var path: String


func before_each():
	path = "user://manager_saves/%d/match.json" % get_instance_id()


func play_cards(count):
	await play_until(func(): return manager.get_view().played.size() >= count)


func reopen():
	table.free()
	bare_table(99)
	return manager.load_match(path)


func test_a_loaded_match_goes_on_exactly_as_the_saved_one_would():
	bare_table(5)
	manager.rules = TrickRules.from_preset("saat-aath")
	manager.rules.title = "House rules"
	manager.save_notes = {"stake": 3}
	await play_cards(7)
	var saved_view = manager.get_view()
	assert_true(manager.save_match(path))
	await play_until(is_over)
	await until(func(): return not is_over())
	await my_turn()
	var later_view = manager.get_view()

	assert_true(reopen())
	assert_eq([manager.load_status, manager.load_message], [SaveStore.STATUS_LOADED, ""])
	await my_turn()
	assert_eq(manager.get_view(), saved_view)
	assert_eq([manager.rules.title, manager.save_notes], ["House rules", {"stake": 3}])
	await play_until(is_over)
	await until(func(): return not is_over())
	await my_turn()
	assert_eq(manager.get_view(), later_view)


func test_autosave_follows_every_move_and_an_undo():
	bare_table()
	manager.autosave_path = path
	await play_cards(6)
	manager.undo()
	await my_turn()
	var view = manager.get_view()
	assert_lt(view.played.size(), 6)
	reopen()
	await my_turn()
	assert_eq(manager.get_view(), view)


func test_a_record_that_breaks_the_rules_gives_way_to_the_previous_copy():
	bare_table()
	await play_cards(2)
	var view = manager.get_view()
	manager.save_match(path)
	await play_cards(6)
	manager.save_match(path)
	SaveStore.create(path, "baize-match").exists()
	var cheat = FileAccess.get_file_as_string(path).replace('"%s"' % view.played[1], '"trump:S"')
	FileAccess.open(path, FileAccess.WRITE).store_string(cheat)

	assert_true(reopen())
	assert_eq(manager.load_status, SaveStore.STATUS_RECOVERED)
	assert_eq(manager.load_message, "The file is damaged")
	assert_has(manager.load_details, "round 1, move 3, trump:S, is illegal")
	assert_eq(FileAccess.get_file_as_string(path + ".kept-1"), cheat)
	await my_turn()
	assert_eq(manager.get_view(), view)


func test_a_failed_load_leaves_the_match_alone():
	bare_table()
	assert_false(manager.can_save() or manager.save_match(path))
	await play_cards(2)
	var changes = record(manager.match_changed)
	assert_false(manager.load_match(path))
	assert_eq(manager.load_status, SaveStore.STATUS_MISSING)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string("{")
	assert_false(manager.load_match(path))
	assert_eq(manager.load_status, SaveStore.STATUS_FAILED)
	assert_eq(changes, [])


func test_a_replay_shows_each_position_of_a_file_and_lets_nobody_play():
	bare_table()
	opponent.free()
	var replay = add(MatchReplay.new())
	replay.manager = manager
	assert_false(replay.open_file(path))
	assert_has(replay.load_message, "cannot be read")
	assert_has(replay.load_details, "match.json")
	var fixture = ProjectSettings.globalize_path("res://../rust/tricks/tests/data/match-v1.json")
	assert_true(replay.open_file(fixture))
	assert_eq([replay.load_message, replay.load_details], ["", ""])
	assert_eq(replay.get_step_count(), 2 * 54)
	var unmarked = {"better": "", "chance": -1.0, "better_chance": -1.0}
	assert_eq(replay.get_step(1), unmarked.merged({"round": 0, "seat": 0, "move": "JS"}))
	for position in [2, 107, 53, 0, 60]:
		assert_true(replay.seek(position))
		await frames(5)
		var view = manager.get_view()
		assert_eq([view.round, view.played.size()], [position / 54, maxi(position % 54 - 1, 0)])
		assert_false(cards().any(func(card): return card.interactive))
	assert_false(replay.seek(108) or replay.seek(-1))
	assert_eq([replay.current_step, replay.get_step(108)], [60, {}])
