extends "res://tests/support/case.gd"

const Assertions := preload("res://tests/support/assertions.gd")


func button():
	var made = add(Button.new())
	made.position = Vector2(300, 200)
	made.size = Vector2(100, 60)
	return made


func problems_of(checks, reported: Array[Dictionary] = []):
	var subject = Assertions.new()
	checks.call(subject)
	var count = subject.list_problems(reported).size()
	subject.free()
	return count


func test_failed_and_missing_checks_are_problems():
	assert_eq(problems_of(func(t): t.assert_eq(1, 1.0)), 0)
	assert_eq(problems_of(func(t): t.assert_eq(1, "1")), 1)
	assert_eq(problems_of(func(t): t.assert_near(Vector2.ONE, Vector2.ZERO, 1.0)), 1)
	assert_eq(problems_of(func(t): t.assert_near(NAN, 0.0)), 1)
	assert_eq(problems_of(func(_t): pass), 1)


func test_waiting_is_not_a_check_but_waiting_too_long_fails():
	var subject = add(load("res://tests/support/case.gd").new())
	assert_true(await subject.until(func(): return true))
	assert_eq(subject.list_problems([] as Array[Dictionary]), ["the test asserts nothing"])
	subject.assert_true(true)
	assert_false(await subject.until(func(): return false, 2))
	var problems = subject.list_problems([] as Array[Dictionary])
	assert_eq(problems.size(), 1)
	assert_has(problems[0], "still waiting after 2 frames")


func test_errors_must_be_expected_and_expected_ones_must_come():
	var error: Array[Dictionary] = [{"type": Logger.ERROR_TYPE_ERROR, "text": "no", "place": ""}]
	assert_eq(problems_of(func(t): t.expect_error("no"), error), 0)
	assert_eq(problems_of(func(t): t.assert_true(true), error), 1)
	assert_eq(problems_of(func(t): t.expect_error("no")), 1)
	assert_eq(problems_of(func(t): t.expect_warning("no"), error), 2)


func test_the_engines_errors_reach_the_test():
	expect_error("on purpose")
	expect_warning("also meant")
	push_error("on purpose")
	push_warning("also meant")


func test_every_device_presses_a_button_in_any_window():
	var target = button()
	var presses = record(target.pressed)
	for window in [Vector2i(1280, 720), Vector2i(360, 800)]:
		await resize(window)
		await mouse.tap(target)
		await finger().tap(target)
		target.grab_focus()
		await key(KEY_ENTER)
		await pad(JOY_BUTTON_A)
	assert_eq(presses.size(), 8)


func test_the_mouse_hovers():
	var target = button()
	var entries = record(target.mouse_entered)
	var exits = record(target.mouse_exited)
	await mouse.move(target)
	await mouse.move(Vector2(900, 600))
	assert_eq([entries.size(), exits.size()], [1, 1])


func test_a_test_may_leave_a_mess():
	await resize(Vector2i(500, 500))
	await mouse.press(button())
	get_tree().paused = true
	Input.emulate_touch_from_mouse = true
	assert_near(stage.size, Vector2(500, 500))


func test_the_next_test_starts_clean():
	assert_false(get_tree().paused)
	assert_false(Input.emulate_touch_from_mouse)
	assert_false(Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT))
	assert_eq(stage.size, Vector2(1280, 720))
	assert_eq(stage.get_child_count(), 0)
