extends "res://tests/app/app_case.gd"
## Opening and closing screens by finger, and swiping over the controls in them.


func before_each():
	super()
	# A ScrollContainer follows a finger only where there is a touch screen.
	Input.emulate_touch_from_mouse = true


func swipe_up(from):
	var point = Pointer.point_of(from)
	await finger().drag(point, point + Vector2(4, -90), 10)


## The runner fails a test on any error in the log.
func test_every_game_and_page_opens_and_closes_without_an_error():
	await launch()
	for page in ["Settings", "Statistics", "Credits"]:
		await click(page, finger())
		await click("Back", finger())
		assert_eq(top().name, "Home")
	for tile in ["Tricks", "MirrorSiege", "FreeCell", "Network"]:
		await click(tile, finger())
		if tile == "Tricks":
			await click("Play", finger())
		assert_ne(app.table, null, tile)
		if tile == "MirrorSiege":
			await finger().tap(part("Help"))
			await seconds(0.5)
			await finger().tap(app.table.pages.sheet.get_node("%Confirm"))
			assert_eq(app.table.pages.sheet, null)
		await pad(JOY_BUTTON_START)
		await seconds(0.5)
		await click("Leave", finger())
		assert_eq([top().name, app.table], [&"Home", null])


func test_a_swipe_that_starts_on_the_volume_scrolls_the_settings():
	await resize(SHAPES.sideways)
	await launch()
	await show_page("settings")
	var slider = await reveal("Volume")
	var before = control("Scroll").scroll_vertical
	await swipe_up(slider)
	assert_gt(control("Scroll").scroll_vertical, before + 50)
	assert_eq([slider.value, Preferences.volume], [0.8, 0.8])


func test_a_tap_or_a_slide_along_the_volume_sets_it_without_scrolling():
	await resize(SHAPES.sideways)
	await launch()
	await show_page("settings")
	await click("Volume", finger())
	assert_near(Preferences.volume, 0.5)
	var before = control("Scroll").scroll_vertical
	var from = centre_of(control("Volume"))
	await finger().drag(from, from + Vector2(200, -40), 10)
	assert_eq([Preferences.volume, control("Scroll").scroll_vertical], [1.0, before])
	await finger().press(from)
	await finger().cancel()
	assert_eq(Preferences.volume, 1.0)


func test_a_swipe_that_starts_on_a_text_field_scrolls_the_lobby_and_a_tap_edits_it():
	await resize(Vector2i(360, 480))
	await launch()
	await play(Games.NETWORK)
	var lobby = app.table.pages.get_top()
	var field = lobby.get_node("%Name")
	await swipe_up(field)
	assert_gt(lobby.get_node("%Scroll").scroll_vertical, 50)
	assert_false(field.is_editing())
	await seconds(1.0)
	lobby.get_node("%Scroll").scroll_vertical = 0
	await frames(2)
	await finger().tap(field)
	assert_true(field.is_editing())
