extends "res://tests/table_scene/scene_case.gd"
## A phone sends the game to the background, and brings it back or ends it there.

const Saves := preload("res://games/grid_trumps/saves.gd")
const PLAYER := "res://tests/saves/suspended_player.gd"


func suspend():
	var root := get_tree().root
	for what in [NOTIFICATION_APPLICATION_FOCUS_OUT, NOTIFICATION_APPLICATION_PAUSED]:
		root.propagate_notification(what)
	# No frame runs in the background, and the finger's release never comes.
	OS.delay_msec(700)
	for what in [NOTIFICATION_APPLICATION_RESUMED, NOTIFICATION_APPLICATION_FOCUS_IN]:
		root.propagate_notification(what)
	root.propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_IN)
	await frames(2)


func test_a_card_that_is_held_goes_back_and_can_then_be_played():
	open(null)
	await play_on(1)
	var before := manager.get_view()
	var card: Card = glowing()[-1]
	await finger().carry(card, manager.play_zone)
	assert_eq(card.state, Card.STATE_HOLDING)
	await suspend()
	assert_ne(card.state, Card.STATE_HOLDING)
	await until(card.is_settled)
	assert_eq(manager.get_view(), before)
	finger().is_down = false
	await finger().drag(card, manager.play_zone)
	assert_ne(manager.get_view(), before)


func test_a_search_goes_on_to_the_same_move():
	for game in [null, Eights.new()]:
		var views := []
		for is_suspended in [false, true]:
			open(game, 2, {"seat_1/player": Players.EXPERT_BOT})
			for bot in table.find_children("*", "AiPlayer", true, false):
				bot.effort = 0.2
			await play_on(1)
			while manager.get_awaited_seat() == 0:
				manager.play(manager.get_legal_moves()[0])
			await frames(2)
			if is_suspended:
				assert_eq(manager.get_awaited_seat(), 1)
				await suspend()
			await my_turn()
			views.append(manager.get_view())
		assert_eq(views[1], views[0])


func test_a_game_that_is_killed_in_the_background_loses_nothing():
	var save := Saves.save_store()
	save.erase()
	save.flush()
	var reached := ""
	for moment in ["search", "drag", "search"]:
		var project := ProjectSettings.globalize_path("res://")
		var arguments := ["--headless", "--fixed-fps", "60", "--path", project, "--script", PLAYER]
		var output := []
		OS.execute(OS.get_executable_path(), arguments + ["--", moment], output, true)
		assert_has(output[0], "resumed " + reached, "before the " + moment)
		assert_eq("held" in output[0], moment == "drag", output[0])
		reached = output[0].get_slice("reached ", 1).left(32)
		assert_true(reached.is_valid_hex_number(), output[0])
	save.erase()
	save.flush()
