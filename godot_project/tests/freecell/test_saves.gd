extends "res://tests/freecell/table.gd"


func test_a_game_resumes_with_its_undo_history():
	await open()
	assert_false(FreeCell.has_begun())
	var start := picture()
	await play(opening(27))
	game.undo()
	var left := picture()
	assert_true(FreeCell.has_begun())
	await open(0, true)
	assert_eq(picture(), left)
	assert_eq(game.get_node("%MovesLabel").text, "26 moves")
	game.restart()
	assert_eq(picture(), start)


func test_version_1_still_loads():
	DirAccess.copy_absolute("res://tests/freecell/save_v1.json", SAVE)
	await open(0, true)
	assert_eq(game.deal_number, 1)
	assert_eq([names_in("a"), names_in("b"), names_in("w")], ["3D", "8C", "AC 2C"])
	assert_false(game.get_node("%Toast").visible)


func test_a_bad_save_gives_way_to_the_one_before():
	for bad in [
		{"deal": 0, "steps": []},
		{"deal": "1", "steps": []},
		{"deal": 1},
		{"deal": 1, "steps": [7]},
		{"deal": 1, "steps": [""]},
		{"deal": 1, "steps": ["XXa"]},
		{"deal": 1, "steps": ["3D?"]},
		{"deal": 1, "steps": ["3Da", "JDb"]},
		{"deal": 1, "steps": ["3Da 2Cb ACw", "ACc"]},
	]:
		var file := save_store()
		for data in [{"deal": 1, "steps": ["6Sd"]}, bad]:
			file.save(data)
			file.flush()
		await open(0, true)
		assert_eq(picture().slice(8, 12), ["", "", "", "6S"], str(bad))
		assert_true(game.get_node("%Toast").visible, str(bad))


func test_with_no_good_copy_a_new_deal_starts():
	var file := save_store()
	file.save({"deal": 1, "steps": ["3Da", "JDb"]})
	file.flush()
	await open(0, true)
	assert_eq(picture().slice(8, 12), ["", "", "", ""])
	assert_eq(get_tree().get_node_count_in_group("baize_items"), 52)
	assert_true(game.get_node("%Toast").visible)
