extends "res://tests/app/app_case.gd"
## Getting about by mouse, finger, keys, gamepad and Android's back button.


func focused():
	return get_viewport().gui_get_focus_owner()


func android_back():
	OS.delay_msec(app.BACK_ECHO_MSEC)
	get_tree().root.propagate_notification(NOTIFICATION_WM_GO_BACK_REQUEST)
	await frames(3)


func test_each_link_opens_its_page_and_back_returns():
	await launch()
	for page in ["Settings", "Statistics", "Credits"]:
		await click(page)
		assert_eq(top().name, page)
		await click("Back")
		assert_eq(top().name, "Home")


func test_androids_back_button_closes_one_page_at_a_time():
	await launch()
	await click("Credits")
	await click("Licences")
	await android_back()
	assert_eq(top().name, "Credits")
	await android_back()
	assert_eq(top().name, "Home")
	assert_false(get_tree().quit_on_go_back)


func test_a_back_that_android_reports_twice_closes_one_page():
	await launch()
	for gap in ["none", "15 ms", "a slow frame"]:
		await show_page("credits")
		await click("Licences")
		OS.delay_msec(app.BACK_ECHO_MSEC)
		get_tree().root.propagate_notification(NOTIFICATION_WM_GO_BACK_REQUEST)
		if gap != "none":
			OS.delay_msec(15 if gap == "15 ms" else 150)
			await frames(1)
		get_tree().root.propagate_notification(NOTIFICATION_WM_GO_BACK_REQUEST)
		await frames(3)
		assert_eq(top().name, "Credits", gap)


func test_the_licences_end_with_those_of_the_crates():
	var page = load("res://app/pages/licences.tscn").instantiate()
	page.crate_notices = "user://notices.md"
	var table = "| Crate | Version | Licence | Source |\n|---|---|---|---|\n| a | 1 | MIT | here |"
	write(page.crate_notices, "# Notices\n\n%s\n\n## a\n\n````text\nUse\nit.\n````\n" % table)
	add(page)
	for expected in [["a", "Use it."], ["Notices", "a 1 (MIT): here"]]:
		page.get_node("%Previous").pressed.emit()
		var shown = [page.get_node("%Heading").text, page.get_node("%Text").text.strip_edges()]
		assert_eq(shown, expected)


func test_the_focus_shows_only_once_keys_are_used_and_returns_to_the_opener():
	await launch()
	assert_eq(focused(), null)
	await pad(JOY_BUTTON_DPAD_DOWN)
	assert_eq(focused(), top().get_first_focus())
	control("Statistics").grab_focus()
	await pad(JOY_BUTTON_A)
	assert_eq([top().name, focused().name], [&"Statistics", &"Back"])
	await pad(JOY_BUTTON_B)
	assert_eq([top().name, focused().name], [&"Home", &"Statistics"])
	await key(KEY_ESCAPE)
	assert_eq(top().name, "Home")


func test_a_dpad_reaches_every_control_of_every_screen():
	await launch()
	fill_statistics()
	for shape in ["16x9", "upright", "sideways"]:
		await resize(SHAPES[shape])
		for page in PAGES:
			await show_page(page)
			var reached := [top().get_first_focus()]
			for from in reached:
				for side in [SIDE_TOP, SIDE_BOTTOM] if from is Slider else range(4):
					from.grab_focus()
					await frames(1)
					var next = from.find_valid_focus_neighbor(side)
					if next and next not in reached:
						reached.append(next)
			for node in top().find_children("*", "Control", true, false):
				var is_input = node is Button or node is Slider or node is LineEdit
				if is_input and node.is_visible_in_tree() and not node.get("disabled"):
					assert_true(node in reached, "%s on %s, %s" % [node.name, page, shape])


func test_a_page_opened_by_keys_starts_at_its_top_and_follows_the_focus():
	await launch()
	control("Settings").grab_focus()
	await key(KEY_ENTER)
	await frames(5)
	assert_eq([focused().name, control("Scroll").scroll_vertical], [&"Rosette", 0])
	for press in 8:
		await key(KEY_DOWN)
	assert_gt(control("Scroll").scroll_vertical, 0)


func test_keys_scroll_a_page_of_text():
	await resize(SHAPES.sideways)
	await launch()
	await show_page("credits")
	await key(KEY_DOWN)
	assert_gt(control("Scroll").scroll_vertical, 0)


func test_a_finger_scrolls_over_buttons_without_pressing_them():
	Input.emulate_touch_from_mouse = true
	await resize(SHAPES.upright)
	await launch()
	await show_page("settings")
	var from := centre_of(control("Tartan"))
	await finger().drag(from, from - Vector2(0, 100), 10)
	assert_gt(control("Scroll").scroll_vertical, 50)
	assert_eq(Preferences.cover, "baize")
