extends "../tricks/table_case.gd"
## What users' projects depend on that the API snapshot cannot see. Names here are added, and
## never changed or removed.

const ADDON := "res://addons/baize/"


func assert_all_in(names: String, found):
	for wanted in names.split(" "):
		assert_true(wanted in found, wanted)


func test_the_keys_of_a_view():
	bare_table()
	await my_turn()
	var view = manager.get_view()
	assert_all_in("seat chooser to_move trump led played stock_count stock_top winner", view)
	assert_all_in("round match_scores match_tricks match_over sides", view)
	assert_all_in("grid covered hand hand_count hand_locked won tricks score quota", view.sides[1])


func test_the_keys_of_an_invention():
	var inventor = add(GameInventor.new())
	var found = record(inventor.invented)
	inventor.start(4)
	await until(func(): return not found.is_empty(), 10_000_000)
	assert_all_in("first_seat first_seat_skilled draws choice skill", found[0][2])


func test_the_groups_and_the_project_settings():
	for kind in ["Item", "Card"]:
		assert_true(add(ClassDB.instantiate(kind)).is_in_group("baize_items"), kind)
	for kind in ["Pool", "Hand", "Pile", "Grid"]:
		assert_true(add(ClassDB.instantiate(kind)).is_in_group("baize_pools"), kind)
	for setting in [
		"baize/motion/reduced", "baize/motion/speed", "baize/input/right_click_cancels_drags"
	]:
		assert_true(ProjectSettings.has_setting(setting), setting)


func test_the_files_that_scenes_refer_to():
	var curves := DirAccess.get_files_at(ADDON + "curves")
	assert_all_in("height_fan.tres height_gentle.tres height_wave.tres height_wide.tres", curves)
	assert_all_in("rotation_fan.tres rotation_gentle.tres rotation_wide.tres", curves)
	var rules := DirAccess.get_files_at(ADDON + "rules")
	assert_all_in("german_whist.tres grid_trumps.tres officers_skat.tres saat_aath.tres", rules)
	assert_all_in("deck.svg deck_four_color.svg", DirAccess.get_files_at(ADDON + "art"))
	assert_all_in(
		"dissolve.tres foil.tres greyed.tres", DirAccess.get_files_at(ADDON + "materials")
	)
	assert_all_in("card_face.gdshaderinc", DirAccess.get_files_at(ADDON + "shaders"))
	assert_all_in("card_face.tscn", DirAccess.get_files_at(ADDON + "faces"))
	assert_all_in("table.tscn table.gd theme.tres", DirAccess.get_files_at(ADDON + "table"))
	assert_all_in("pixel.tres", DirAccess.get_files_at(ADDON + "themes"))


func test_the_uniforms_of_the_shader():
	var shader: Shader = load(ADDON + "shaders/shadow_tilt.gdshader")
	var uniforms := shader.get_shader_uniform_list().map(func(uniform): return uniform.name)
	assert_all_in("tilt_x tilt_y card_size lift light_position shadow_mode", uniforms)
	assert_all_in("shadow_color shadow_blur shadow_offset shadow_max_distance", uniforms)


func test_the_default_sizes_which_saved_scenes_leave_out():
	var card := Vector2(100, 140)
	var sizes := {
		Item: card, Card: card, Pile: card, Pool: Vector2(320, 140), Hand: Vector2(560, 160)
	}
	for kind in sizes:
		assert_eq(add(kind.new()).size, sizes[kind])


func test_the_defaults_that_say_where_saves_are():
	var store := SaveStore.new()
	assert_eq([store.path, store.format, store.version], ["user://save.json", "save", 1])
	assert_eq(add(NetworkTable.new()).save_folder, "user://network")


func test_no_member_shadows_one_of_its_base_class():
	var kinds := Array(ClassDB.get_class_list()).filter(
		func(kind): return ClassDB.class_get_api_type(kind) == ClassDB.API_EXTENSION
	)
	assert_gt(kinds.size(), 19)
	for kind in kinds:
		var base := ClassDB.get_parent_class(kind)
		for list in ["class_get_method_list", "class_get_property_list", "class_get_signal_list"]:
			var inherited: Array = ClassDB.call(list, base).map(func(member): return member.name)
			for member in ClassDB.call(list, kind, true):
				assert_false(member.name in inherited, "%s.%s" % [kind, member.name])
