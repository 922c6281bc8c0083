extends "table_case.gd"


func before_each():
	bare_table()
	manager.rules = TrickRules.from_preset("saat-aath")
	manager.auto_advance = false


func round_played() -> PackedStringArray:
	await frames(2)
	await until(is_over, 10_000_000)
	return manager.get_view().played


func give_brain(player, body):
	var script = GDScript.new()
	script.source_code = "extends AiPlayer\nvar views: Array = []\n"
	script.source_code += "@warning_ignore('untyped_declaration')\n"
	script.source_code += "func _choose_move(view, moves):\n"
	script.source_code += "\tviews.append(view)\n\treturn %s\n" % body
	script.reload()
	player.set_script(script)


func test_the_expert_plays_the_same_with_and_without_a_thread():
	seat_ai(0, AiPlayer.LEVEL_COUNTER)
	opponent.level = AiPlayer.LEVEL_EXPERT
	var threaded = await round_played()
	opponent.use_thread = false
	manager.start_match()
	assert_eq(await round_played(), threaded)
	assert_eq(threaded.size(), 30)


func test_the_counter_says_why():
	seat_ai(0)
	opponent.level = AiPlayer.LEVEL_COUNTER
	await round_played()
	assert_gt(opponent.reason.length(), 10)


func test_the_wait_never_affects_the_choice():
	seat_ai(0, AiPlayer.LEVEL_RANDOM)
	var at_once = await round_played()
	manager.wait_scale = 0.1
	manager.start_match()
	await until(func(): return not is_over())
	assert_eq(await round_played(), at_once)


func test_it_waits_between_its_delays():
	opponent.seat = 0
	opponent.min_delay = 1.0
	opponent.max_delay = 1.5
	manager.wait_scale = 1.0
	await until(func(): return manager.get_awaited_seat() == 0)
	await seconds(0.9)
	assert_eq(manager.get_awaited_seat(), 0)
	await until(func(): return manager.get_awaited_seat() != 0, 45)


func test_thinking_is_dropped_on_undo_restart_and_leaving():
	opponent.level = AiPlayer.LEVEL_EXPERT
	opponent.use_thread = false
	await play_until(func(): return manager.state == Manager.STATE_LEADING)
	var before = manager.get_view()
	for interruption in [manager.undo, manager.start_match]:
		manager.play(manager.get_legal_moves()[0])
		await until(func(): return manager.get_awaited_seat() == 1)
		interruption.call()
		await seconds(2.0)
		assert_eq(manager.get_view().played, [])
		await play_until(func(): return manager.state == Manager.STATE_LEADING)
		assert_eq(manager.get_view(), before)
	opponent.use_thread = true
	manager.play(manager.get_legal_moves()[0])
	await until(func(): return manager.get_awaited_seat() == 1)
	await frames(1)
	table.free()


func test_a_script_can_be_the_brain_and_sees_only_its_seat():
	seat_ai(0)
	give_brain(opponent, "moves[-1]")
	await round_played()
	assert_eq(opponent.views.size(), 15)
	assert_eq(opponent.views[0].sides[1].hand.size(), 5)
	assert_true(opponent.views.all(func(v): return v.seat == 1 and v.sides[0].hand.is_empty()))


func test_an_illegal_answer_is_an_error_and_classic_plays_instead():
	seat_ai(0)
	var classic = await round_played()
	expect_error("_choose_move")
	opponent.level = AiPlayer.LEVEL_RANDOM
	for answer in ['"2C"', "42"]:
		give_brain(opponent, answer)
		manager.start_match()
		assert_eq(await round_played(), classic)


func test_a_brain_may_leave_the_move_to_its_level():
	seat_ai(0)
	opponent.level = AiPlayer.LEVEL_RANDOM
	var random = await round_played()
	give_brain(opponent, '""')
	manager.start_match()
	assert_eq(await round_played(), random)
