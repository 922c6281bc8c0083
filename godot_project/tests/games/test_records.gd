extends "game_case.gd"

const FIXTURE := "res://tests/games/game-v1.json"

var path: String


func before_each():
	path = "user://records/%d/match.json" % get_instance_id()


func saved_eights():
	var game = Eights.new()
	game.hand_size = 7
	game.match_rounds = 2
	open(game, 3, [1, 2])
	manager.autosave_path = path
	manager.save_notes = {"stake": 3}
	await play_on(3)
	SaveStore.create(path, "baize-game").exists()


func test_a_loaded_match_has_its_options_and_goes_on_as_the_saved_one_would():
	await saved_eights()
	manager.autosave_path = ""
	var view = manager.get_view()
	await play_on()
	var moves = moves_of(manager)

	var fresh = Eights.new()
	open(fresh, 2, [1, 2])
	manager.deal_seed = 99
	assert_true(manager.load_match(path))
	assert_eq(manager.get_view(), view)
	await my_turn()
	assert_eq(manager.get_view(), view)
	assert_eq([manager.seats, manager.game.hand_size, fresh.hand_size], [3, 7, 5])
	assert_eq([manager.deal_seed, manager.save_notes], [1, {"stake": 3}])
	await play_on()
	assert_eq(moves_of(manager), moves)


func test_options_of_every_plain_type_come_back_and_a_resource_is_never_stored():
	var members = """
@export var names: Array[String] = []
@export var ranks := PackedInt32Array()
@export var worth: Dictionary[String, int] = {}
@export var board := Vector2i(1, 1)
@export var odds := 1.0
@export var art: Resource
@export var arts: Array[Resource] = []
@export var by_rank := {}
@export var mode := &"plain"
"""
	var options = {"ranks": PackedInt32Array([9]), "board": Vector2i(3, 4), "odds": 2.0}
	var game = rules({"members": members})
	for name in options:
		game.set(name, options[name])
	game.names.append("Ada")
	game.worth.ten = 10
	game.worth.ace = 11
	game.by_rank = {8: [Color.RED], 2: 0.5}
	game.mode = &"wild"
	game.arts.append(Eights)
	game.art = Eights
	open(game)
	await my_turn()
	manager.save_match(path)
	open(rules({"members": members}))
	assert_true(manager.load_match(path), manager.load_details)
	for name in options.keys() + ["names", "worth", "by_rank", "mode"]:
		assert_eq(manager.game.get(name), game.get(name))
	assert_eq([manager.game.art, manager.game.arts], [null, []])
	assert_eq(manager.game.worth.keys(), ["ten", "ace"])
	assert_false("res://" in FileAccess.get_file_as_string(path))


func test_a_record_cannot_name_a_script_to_load():
	var script = "res://examples/spiral/spiral.gd"
	var game = rules({"members": "@export var names := []"})
	open(game)
	await my_turn()
	manager.save_match(path)
	SaveStore.create(path, "baize-game").exists()
	var text = FileAccess.get_file_as_string(path)
	expect_error("p_allow_objects")
	for option in [
		{"type": "Array", "elem_type": script, "args": []},
		{"type": "Resource", "props": ["script", "s:" + script]},
	]:
		var forged = text.replace('"names": []', '"names": ' + JSON.stringify(option))
		FileAccess.open(path, FileAccess.WRITE).store_string(forged)
		var was_loaded = ResourceLoader.has_cached(script)
		assert_false(manager.load_match(path))
		assert_eq(ResourceLoader.has_cached(script), was_loaded)


func test_a_record_of_another_game_or_other_rules_is_refused_and_left_untouched():
	await saved_eights()
	manager.free()
	var text = FileAccess.get_file_as_string(path)
	var files = DirAccess.get_files_at(path.get_base_dir())
	var changed = rules()
	changed.game_id = "crazy_eights"
	for case in [
		[rules(), "The file is for another game", '"crazy_eights"'],
		[null, "The file is for another game", "BaizeGame"],
		[changed, "The file is for another version of this game", "round 1, move"],
	]:
		open(case[0])
		manager.auto_start = false
		assert_false(manager.load_match(path))
		assert_eq([manager.load_status, manager.load_message], [SaveStore.STATUS_FAILED, case[1]])
		assert_has(manager.load_details, case[2])
		assert_eq(FileAccess.get_file_as_string(path), text)
		assert_eq(DirAccess.get_files_at(path.get_base_dir()), files)

	manager.autosave_path = path
	manager.start_match()
	await play_on(0)
	assert_eq(FileAccess.get_file_as_string(path + ".kept-1"), text, "saving does not replace it")


func test_a_trick_record_is_another_games_too():
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var tricks = ProjectSettings.globalize_path("res://../rust/tricks/tests/data/match-v1.json")
	DirAccess.copy_absolute(tricks, path)
	open(Eights.new())
	assert_false(manager.load_match(path))
	assert_eq(manager.load_message, "The file is for another game")
	assert_eq(FileAccess.get_md5(path), FileAccess.get_md5(tricks))


func test_a_later_version_reads_an_earlier_record_but_not_the_other_way():
	await saved_eights()
	var later = Eights.new()
	later.game_version = 2
	open(later)
	assert_true(manager.load_match(path))
	manager.save_match(path)
	open(Eights.new())
	assert_false(manager.load_match(path))
	assert_has(manager.load_details, "version 2")


func test_a_damaged_record_gives_way_to_the_one_before():
	await saved_eights()
	FileAccess.open(path, FileAccess.WRITE).store_string('{"format": "baize-game", ')
	open(Eights.new())
	assert_true(manager.load_match(path))
	assert_eq(manager.load_status, SaveStore.STATUS_RECOVERED)


func test_version_1_opens_and_a_replay_shows_each_step_with_its_review():
	open(Eights.new())
	lay_table()
	var replay = add(MatchReplay.new())
	replay.manager = manager
	assert_true(replay.open_file(FIXTURE), replay.load_details)
	assert_eq([manager.seats, manager.game.hand_size], [2, 3])
	var last = replay.get_step_count() - 1
	var views = []
	var jumps = record(manager.table_reset)
	for step in last + 1:
		replay.seek(step)
		await frames(4)
		views.append(manager.get_view())
		assert_eq(cards_in("hand").map(name_of).size(), views[-1].zones["hand/0"].size())
		assert_false(all_cards().any(func(card): return card.interactive))
	assert_eq([jumps.size(), views[-1].round, views[-1].match_over], [0, 1, true])
	for step in [3, last - 2, 1, last]:
		replay.seek(step)
		await frames(4)
		assert_eq(manager.get_view(), views[step])
	assert_eq(replay.get_step(0).seat, 0)
	assert_has(FileAccess.get_file_as_string(FIXTURE), '"0 %s"' % replay.get_step(0).move)


func test_the_review_marks_a_blunder():
	var game = rules(
		{
			"offer": '\ttable.offer_choice("win")\n\ttable.offer_choice("lose")',
			"play": '\ttable.add_score(int(move.verb == "lose"), 1)\n\ttable.end_round()',
		}
	)
	open(game)
	await my_turn()
	manager.play("lose")
	var played = manager
	open(null)
	var replay = add(MatchReplay.new())
	replay.manager = manager
	var progress = record(replay.review_progressed)
	assert_true(replay.open_match(played))
	await until(func(): return [1.0] in progress, 5000)
	var step = replay.get_step(0)
	assert_eq([step.better, step.better_chance, step.chance], ["win", 1.0, 0.0])
