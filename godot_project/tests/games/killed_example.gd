extends SceneTree
## Plays the example named after `--` with bots at every seat, and prints each move that it reaches.

const QUICK_MOVES := 4
const LONGEST_LIFE_MSEC := 60_000

var _moves := -1


func _initialize() -> void:
	await process_frame
	var title := OS.get_cmdline_user_args()[0]
	var table: Control = load("res://examples/%s/%s.tscn" % [title, title]).instantiate()
	var manager: Manager = table.get_node("%Manager")
	manager.game.match_rounds = 1
	manager.game.target_score = 0
	manager.deal_seed = 3
	manager.wait_scale = 0.0
	var stand_in := AiPlayer.new()
	stand_in.manager = manager
	stand_in.seat = 0
	table.add_child(stand_in)
	for bot: AiPlayer in table.find_children("*", "AiPlayer", true, false):
		bot.level = AiPlayer.LEVEL_CLASSIC
	manager.match_changed.connect(_report.bind(manager))
	root.add_child(table)


func _process(_delta: float) -> bool:
	return Time.get_ticks_msec() > LONGEST_LIFE_MSEC


func _report(manager: Manager) -> void:
	_moves += 1
	manager.wait_scale = 1.0 if _moves >= QUICK_MOVES else 0.0
	print("reached %d;" % _moves)
