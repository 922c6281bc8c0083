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


## Whether the bot's turn comes, and outlasts two frames.
func is_searching() -> bool:
	await until(func(): return manager.get_awaited_seat() >= 0 or is_over())
	var changes = record(manager.match_changed)
	await frames(2)
	return manager.get_awaited_seat() == 1 and changes.is_empty()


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
	await until(func(): return manager.get_view() != before, 120, "for the move")


func test_a_search_goes_on_to_the_same_move():
	for game in [null, Eights.new()]:
		var views := []
		for is_suspended in [false, true]:
			open(game, 2, {"seat_1/player": Players.EXPERT_BOT})
			for bot in table.find_children("*", "AiPlayer", true, false):
				bot.effort = 0.05 if game else 1.0
				bot.use_thread = false
			var is_due: bool = is_suspended
			for turn in 6:
				await my_turn()
				if not is_over():
					manager.play(manager.get_legal_moves()[0])
				if await is_searching() and is_due:
					is_due = false
					await suspend()
			assert_false(is_due, "no search was caught")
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
		reached = output[0].get_slice("reached ", 1).get_slice("\n", 0)
		assert_gt(reached.to_int(), 1, output[0])
	save.erase()
	save.flush()
