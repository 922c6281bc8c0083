extends "suite.gd"
## What the benchmarks of scripted games share: matches with no pools, between bots.

const EXAMPLES := {"crazy_eights": 4, "gin_rummy": 2, "draft": 3, "duel": 2}


func example(title: String) -> BaizeGame:
	return load("res://examples/%s/%s.gd" % [title, title]).new()


## A manager that waits for `start_match`, with a bot of each level in `levels` at its seats.
func open(game: BaizeGame, levels: Array) -> Manager:
	var manager := Manager.new()
	manager.game = game
	manager.seats = levels.size()
	manager.auto_start = false
	manager.wait_scale = 0.0
	for seat in levels.size():
		var bot := AiPlayer.new()
		bot.manager = manager
		bot.seat = seat
		bot.level = levels[seat]
		bot.use_thread = false
		manager.add_child(bot)
	add_child(manager)
	return manager


## The expert at one seat, and random bots at the others.
func levels_with_expert(seats: int, expert: int) -> Array:
	return range(seats).map(
		func(seat: int) -> int:
			return AiPlayer.LEVEL_EXPERT if seat == expert else AiPlayer.LEVEL_RANDOM
	)
