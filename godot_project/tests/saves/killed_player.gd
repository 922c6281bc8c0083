extends SceneTree
## Continues the saved match with two AIs at full speed, and prints each position that it reaches.

const LONGEST_LIFE_MSEC := 30_000

var _position := 0


func _initialize() -> void:
	ProjectSettings.set_setting("debug/gdscript/warnings/untyped_declaration", 0)
	await process_frame
	var table: Control = load("res://games/grid_trumps/grid_trumps.tscn").instantiate()
	table.resume = true
	table.rounds = 99
	var manager: Manager = table.get_node("%Manager")
	manager.wait_scale = 0.0
	manager.auto_advance = true
	root.add_child(table)
	var stand_in := AiPlayer.new()
	stand_in.manager = manager
	stand_in.seat = 0
	table.add_child(stand_in)
	_position = _count_positions(manager)
	var damaged: bool = table.get_node("%QuestionSheet").visible
	print("damaged" if damaged else "resumed %d" % _position)
	manager.match_changed.connect(_report)


func _process(_delta: float) -> bool:
	return Time.get_ticks_msec() > LONGEST_LIFE_MSEC


func _report() -> void:
	_position += 1
	print("reached %d" % _position)


func _count_positions(source: Manager) -> int:
	var replay := MatchReplay.new()
	var spare := Manager.new()
	replay.manager = spare
	replay.open_match(source)
	var count := replay.get_step_count()
	replay.free()
	spare.free()
	return count
