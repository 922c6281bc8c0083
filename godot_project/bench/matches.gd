extends "suite.gd"
## Whole matches at the game's own table, with no rendering.

const TABLE := preload("res://games/grid_trumps/grid_trumps.tscn")

var _manager: Manager


func run() -> void:
	# Each step is taken from the match in which the longest was shortest: the system, too, can
	# hold a frame up.
	var longest := await best_of(3, [_longest_step])
	report("Longest main-thread step against expert", longest[0], "ms", 4)

	_open(AiPlayer.LEVEL_CLASSIC, 0.0)
	await _play(20)
	var memory := resident_memory()
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	await _play(100)
	var more := Performance.get_monitor(Performance.OBJECT_COUNT) - objects
	report("Objects gained over 100 matches", more, "", 0)
	if not is_nan(memory):
		report("Memory gained over 100 matches", (resident_memory() - memory) / 1024.0, "KB", 0)
	await clear()


func _open(level: AiPlayer.Level, wait_scale: float) -> void:
	var table := TABLE.instantiate()
	table.opponent_level = level
	table.keeps_match = wait_scale > 0.0
	_manager = table.get_node("%Manager")
	_manager.auto_start = false
	_manager.auto_advance = true
	_manager.deal_seed = 1
	_manager.wait_scale = wait_scale
	var player := AiPlayer.new()
	player.manager = _manager
	player.seat = _manager.viewing_seat
	table.add_child(player)
	add_child(table)


func _play(matches: int) -> void:
	for played in matches:
		_manager.start_match()
		await _manager.match_over
		await frames(2)


func _longest_step() -> float:
	_open(AiPlayer.LEVEL_EXPERT, 1.0)
	await frames(10)
	var longest := await time(_manager.start_match, 1)
	while _manager.state != Manager.STATE_MATCH_OVER:
		# Real frames leave the thinking thread time of its own.
		OS.delay_usec(200)
		var started := Time.get_ticks_usec()
		await get_tree().process_frame
		longest = maxf(longest, (Time.get_ticks_usec() - started) / 1000.0)
	return longest
