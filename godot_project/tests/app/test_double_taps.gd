extends "res://tests/app/app_case.gd"
## A button that has just appeared ignores the second half of a double tap.


## Ways to tap twice: quickly, with a finger that slips, and slowly but flagged by the system.
func ways():
	return [
		twice.bind(finger(), 0.12, false, Vector2.ZERO),
		twice.bind(finger(), 0.3, false, Vector2(9, 6)),
		twice.bind(mouse, 0.2, false, Vector2.ZERO),
		twice.bind(mouse, 0.6, true, Vector2.ZERO),
	]


func twice(place, pointer, gap, flagged, slip):
	var point = Pointer.point_of(place)
	await pointer.tap(point)
	await seconds(gap)
	await pointer.move(point + slip)
	pointer.set_down(true, false, flagged)
	await frames()
	await pointer.release()
	await seconds(0.5)


func test_reset_statistics_only_asks():
	await resize(SHAPES.upright)
	await launch()
	fill_statistics()
	for way in ways():
		await show_page("statistics")
		await way.call(centre_of(control("Reset")) - Vector2(60, 0))
		assert_eq(app.statistics.count_played("all"), 41)
		assert_true(control("Erase").is_visible_in_tree())
	await click("Erase", finger())
	assert_eq(app.statistics.count_played("all"), 0)


func test_the_tile_of_a_saved_game_only_asks():
	await launch()
	await play(Games.FREECELL)
	wait_for_disk()
	await resize(Vector2i(360, 640))
	await show_page("home")
	var tile = control("FreeCell").get_global_rect()
	await click("FreeCell")
	var button = control("New").get_global_rect()
	assert_true(tile.intersects(button), "the button appears over the tile")
	for way in ways():
		await show_page("home")
		await way.call(tile.intersection(button).get_center())
		assert_eq(app.table, null)


func test_take_this_card_spends_one_pick():
	await launch()
	for way in ways():
		app.go_home()
		save_siege()
		await play(Games.MIRROR_SIEGE, true)
		app.table.end_turn()
		await until(func(): return app.table.pages.sheet, 1200)
		await frames(5)
		await way.call(app.table.pages.sheet.get_node("%Confirm"))
		assert_eq([app.table.run.get_phase(), app.table.run.get_picks_left()], ["draft", 1])


func test_end_turn_ends_one_turn_and_a_tip_is_closed_alone():
	Preferences.choose("animation_speed", 3.0)
	await launch()
	await play(Games.MIRROR_SIEGE)
	await twice(part("EndTurn"), finger(), 0.3, false, Vector2.ZERO)
	assert_eq(app.table.run.get_turn(), 2)
	await play(Games.FREECELL)
	await finger().double_tap(app.table.get_node("Coach/%Close"))
	assert_eq(Preferences.tips_seen, ["build"])


func test_a_second_enter_or_a_does_not_press_a_button_that_the_first_brought_up():
	await launch()
	await play(Games.FREECELL)
	for accept in [key.bind(KEY_ENTER), pad.bind(JOY_BUTTON_A)]:
		var deal = app.table.deal_number
		part("NewDeal").grab_focus()
		await accept.call()
		await accept.call()
		assert_eq([part("Picker").visible, app.table.deal_number], [true, deal])
		await seconds(0.5)
		await accept.call()
		assert_false(part("Picker").visible)
		await seconds(0.5)


func test_a_button_that_stays_takes_every_tap_and_so_does_a_new_one_elsewhere():
	await launch()
	await play(Games.FREECELL)
	await finger().tap(part("NewDeal"))
	await frames(3)
	part("Number").text = "10"
	for tap in 2:
		await finger().double_tap(part("Higher"))
	await mouse.double_tap(part("Higher"))
	assert_eq(part("Number").text, "16")
