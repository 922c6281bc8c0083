extends "res://tests/app/app_case.gd"
## What the app draws, and that it stops drawing.


func test_nothing_is_drawn_at_rest():
	await resize(SHAPES.upright)
	await launch()
	for page in ["home", "settings"]:
		await show_page(page)
		await seconds(1.5)
		var drawn := Engine.get_frames_drawn()
		await frames(30)
		assert_eq(Engine.get_frames_drawn(), drawn, page)
		Preferences.choose("cover", "waves" if page == "home" else "knit")
		await frames(3)
		assert_gt(Engine.get_frames_drawn(), drawn, "a change is drawn")


func test_no_game_draws_while_it_waits_for_the_player():
	await resize(Vector2i(360, 360))
	await launch()
	for game in app.Games.SCENES.keys().filter(app.Games.exists):
		app.play(game, false)
		skip_drawing()
		await seconds(15.0)
		RenderingServer.render_loop_enabled = true
		await frames(5)
		var drawn := Engine.get_frames_drawn()
		await frames(30)
		assert_eq(Engine.get_frames_drawn(), drawn, game)


func test_covers_differ_and_are_dark_enough_for_pale_text():
	await resize(Vector2i(360, 360))
	add(load("res://app/table/backdrop.tscn").instantiate())
	var seen := []
	for id in Catalogue.covers().list_ids():
		Preferences.choose("cover", id)
		await frames(2)
		var image := await screenshot()
		image.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
		var mean := image.get_pixel(0, 0)
		var contrast := (0.88 + 0.05) / (mean.srgb_to_linear().get_luminance() + 0.05)
		assert_gt(contrast, 4.5, id)
		assert_false(mean in seen, id)
		seen.append(mean)


func test_the_table_games_and_their_pages():
	skip_drawing()
	await launch()
	for shape in ["16x9", "upright", "sideways"]:
		await resize(SHAPES[shape])
		for page in ["home", "table_game", "how_to_play"]:
			await show_page(page)
			await seconds(1.0)
			await screenshot("app-%s-%s" % [page, shape])
			skip_drawing()
		await show_page("home")
		var last = control("GinRummy").get_global_rect()
		assert_true(stage.get_rect().encloses(last), "every tile is in sight in " + shape)
		for game in ["hearts", "crazy-eights", "gin-rummy"]:
			Preferences.choose("tips_seen", [])
			await play(game)
			await screenshot("app-%s-%s" % [game, shape])
			skip_drawing()
