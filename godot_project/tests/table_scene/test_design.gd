extends "scene_case.gd"
## What a designer changes, and the starters.


func test_a_theme_changes_what_it_names_and_no_more():
	var own := Theme.new()
	own.set_color("font_color", "ScoreLabel", Color.RED)
	own.set_stylebox("panel", "Badge", StyleBoxEmpty.new())
	open(Eights.new(), 3, {"theme": own})
	await my_turn()
	var plate = table.board.plates[1]
	assert_eq(plate.get_node("%Score").get_theme_color("font_color"), Color.RED)
	assert_true(plate.get_theme_stylebox("panel") is StyleBoxEmpty)
	assert_true(table.board.plates[0].get_theme_stylebox("panel") is StyleBoxFlat)
	own.set_color("font_color", "ScoreLabel", Color.BLUE)
	await frames(3)
	assert_eq(plate.get_node("%Score").get_theme_color("font_color"), Color.BLUE)


func test_sounds_are_replaced_or_silenced():
	var own := AudioStreamWAV.new()
	open(Eights.new(), 2, {"sound_deal": own, "sound_shuffle": null})
	var played = record(part("Sounds").played)
	await my_turn()
	var streams = part("Sounds").get_children().map(func(player): return player.stream)
	assert_eq(streams[part("Sounds").BaizeCue.DEAL], own)
	assert_eq(streams[part("Sounds").BaizeCue.SHUFFLE], null)
	assert_has(played, [part("Sounds").BaizeCue.DEAL])


func test_a_browser_can_play_each_sound_as_a_sample_and_their_pitch_still_varies():
	open(Eights.new())
	var sounds = part("Sounds")
	for player in sounds.get_children():
		assert_true(player.stream.can_be_sampled(), str(player.stream))
	var pitches = range(50).map(func(_each): return sounds.choose_pitch(sounds.BaizeCue.PLAY))
	assert_lt(pitches.min(), pitches.max())
	assert_near([pitches.min(), pitches.max()].map(log).map(absf).max(), 0.04, 0.04)
	assert_eq(sounds.choose_pitch(sounds.BaizeCue.WIN), 1.0)


func test_a_pool_named_after_a_zone_takes_its_place():
	for each in [[Eights.new(), "Hand_0", "hand"], [null, "Trick", ""]]:
		var own := Hand.new()
		own.name = each[1]
		own.position = Vector2(300, 400)
		own.max_spacing = 90.0
		open(each[0], 2, {}, [own])
		await my_turn()
		await resize(SHAPES["4x3"])
		assert_eq(manager.get_zone_pool(each[2]) if each[2] else manager.play_zone, own)
		assert_eq([own.position, own.max_spacing], [Vector2(300, 400), 90.0])
		assert_true(await tap_move())


func test_a_dialog_covers_a_designers_pool():
	var own := Hand.new()
	own.name = "hand0"
	own.position = Vector2(360, 280)
	open(Eights.new(), 2, {}, [own])
	await my_turn()
	var changes = record(manager.match_changed)
	await mouse.tap(button("How to play"))
	for card in own.get_cards():
		await mouse.tap(grip_of(card))
	await key(KEY_TAB)
	assert_eq([changes, get_viewport().gui_get_focus_owner()], [[], button("Got it")])


func test_the_hands_take_the_tables_curves():
	open(Eights.new(), 2, {"hand_rotation_curve": null})
	await my_turn()
	assert_eq(table.board.hand.pool.get_cards().map(func(card): return card.rotation).max(), 0.0)
	assert_eq(table.board.hand.pool.height_curve, table.hand_height_curve)


func test_its_text_is_translated():
	var translation := Translation.new()
	translation.locale = "eo"
	var template = FileAccess.get_file_as_string("res://addons/baize/table/table.pot")
	for found in RegEx.create_from_string('msgid "(.+)"').search_all(template):
		translation.add_message(found.get_string(1), "«%s»" % found.get_string(1))
	var locale := TranslationServer.get_locale()
	open(null)
	await play_on(2)
	TranslationServer.add_translation(translation)
	TranslationServer.set_locale("eo")
	await frames(3)
	await mouse.tap(part("LookBack"))
	for text in texts(table).filter(func(it): return it.to_lower() != it.to_upper()):
		assert_has(text, "«")
	TranslationServer.set_locale(locale)
	TranslationServer.remove_translation(translation)


## A project's own `class_name Board` would be taken for a script's `const Board`.
func test_no_type_in_the_addons_scripts_has_a_name_that_a_project_could_have():
	var declared := RegEx.create_from_string(
		r"(?m)^\s*(?:const|enum|class|class_name) ([A-Z][a-z]\w*)"
	)
	var folders := ["res://addons/baize"]
	while folders:
		var folder = folders.pop_back()
		folders.append_array(Array(DirAccess.get_directories_at(folder)).map(folder.path_join))
		for file in Array(DirAccess.get_files_at(folder)).filter(
			func(it): return it.ends_with(".gd")
		):
			for found in declared.search_all(FileAccess.get_file_as_string(folder.path_join(file))):
				assert_true(
					found.get_string(1).begins_with("Baize"), found.get_string() + " in " + file
				)


func test_the_rules_starter_is_sound():
	assert_eq(Whist.new().check(4, 3), PackedStringArray())


func test_the_blank_starter_draws_discards_and_undoes():
	var blank = add(load("res://addons/baize/starters/blank_table/blank_table.tscn").instantiate())
	await seconds(2.0)
	await mouse.tap(blank.deck)
	await seconds(1.0)
	var card = blank.hand.get_top_item()
	assert_eq([blank.hand.get_item_count(), card.face_up], [6, true])
	await mouse.drag(card, blank.get_node("Discard"))
	assert_eq(card.owner_pool, blank.get_node("Discard"))
	await mouse.tap(blank.get_node("%Undo"))
	assert_eq(card.owner_pool, blank.hand)
