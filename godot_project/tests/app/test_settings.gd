extends "res://tests/app/app_case.gd"
## Settings apply at once, survive a restart, and survive their file going bad.


func test_choices_are_previewed_applied_and_kept():
	await launch()
	await click("Settings")
	for choice in ["Koi", "Tartan", "FourColour", "Quick", "ReducedMotion"]:
		await click(choice)
	assert_eq(control("Cover").get_shown_cover().title, "Tartan")
	assert_eq(control("SecondBack").back_texture.resource_path, "res://app/backs/koi.svg")
	assert_eq(control("Club").deck_texture.resource_path, Preferences.FOUR_COLOUR_DECK)
	assert_eq(ProjectSettings.get_setting("baize/motion/speed"), 2.0)
	assert_true(ProjectSettings.get_setting("baize/motion/reduced"))

	wait_for_disk()
	Preferences.back = "lost"
	Preferences.reload()
	await launch()
	await click("Settings")
	for choice in ["Koi", "Tartan", "FourColour", "Quick", "ReducedMotion"]:
		assert_true(control(choice).button_pressed, choice)


func test_the_volume_slider_sets_the_volume_and_plays_a_sample():
	await launch()
	await show_page("settings")
	var played := record(control("Sounds").played)
	await click("Volume")
	assert_near(AudioServer.get_bus_volume_linear(0), 0.25)
	assert_eq(played, [[Sounds.BaizeCue.PLAY]])
	await mouse.drag(control("Volume"), Vector2(0, centre_of(control("Volume")).y))
	assert_eq(AudioServer.get_bus_volume_linear(0), 0.0)


func test_version_1_files_load():
	DirAccess.copy_absolute("res://tests/app/data/settings-v1.json", Preferences.PATH)
	DirAccess.copy_absolute("res://tests/app/data/statistics-v1.json", Statistics.PATH)
	Preferences.reload()
	await launch()
	assert_eq([Preferences.back, Preferences.volume, Preferences.rounds], ["koi", 0.5, 4])
	assert_eq(app.statistics.count_played("grid-trumps"), 6)
	assert_false(app.get_node("%Notice").visible)


func test_a_damaged_file_is_reported_and_the_copy_before_it_is_used():
	for cover in ["waves", "knit"]:
		Preferences.choose("cover", cover)
		wait_for_disk()
	var text := FileAccess.get_file_as_string(Preferences.PATH)
	write(Preferences.PATH, text.replace('"knit"', "[7]"))
	Preferences.reload()
	await launch()
	assert_eq(Preferences.cover, "waves")
	assert_true(app.get_node("%Notice").visible)
	await key(KEY_ESCAPE)
	assert_false(app.get_node("%Notice").visible)


func test_values_that_mean_nothing_fall_back():
	var file := SaveStore.create(Preferences.PATH, "baize-settings", 1)
	(
		file
		. save(
			{
				"back": "../theme/theme",
				"cover": "gone",
				"volume": 90,
				"animation_speed": -1.0,
				"variant": "bridge",
				"opponent": "",
				"rounds": -3,
				"invented_code": "?",
				"last_game": "chess",
			}
		)
	)
	file.flush()
	Preferences.reload()
	assert_eq([Preferences.get_back().title, Preferences.get_cover().title], ["Rosette", "Baize"])
	assert_eq([Preferences.volume, Preferences.animation_speed], [1.0, 0.5])
	await launch()
	await show_page("tricks")
	assert_true(control("GridTrumps").button_pressed)


func test_a_failed_save_is_reported_and_the_choice_still_holds():
	await launch()
	DirAccess.make_dir_absolute(Preferences.PATH)
	write(Preferences.PATH.path_join("in-the-way"), "")
	Preferences.choose("cover", "knit")
	wait_for_disk()
	await until(func(): return app.get_node("%Notice").visible)
	assert_eq(Preferences.get_cover().title, "Knit")
	DirAccess.remove_absolute(Preferences.PATH.path_join("in-the-way"))
	DirAccess.remove_absolute(Preferences.PATH)


func test_statistics_count_streaks_and_are_only_erased_when_confirmed():
	await launch()
	for outcome in [1, 1, 1, 0, 1, -1]:
		app.statistics.record(outcome, ["freecell"] as Array[String])
	wait_for_disk()
	await launch()
	await click("Statistics")
	assert_eq(
		[control("Played").text, control("Won").text, control("Streak").text], ["6", "67%", "3"]
	)
	assert_eq(control("Counts").text, "4 won, 1 drawn, 1 lost")
	await click("Reset")
	await click("Keep")
	assert_eq(control("Played").text, "6")
	await click("Reset")
	await click("Erase")
	wait_for_disk()
	assert_eq(Statistics.new().count_played("freecell"), 0)
	assert_true(control("Nothing").visible)
