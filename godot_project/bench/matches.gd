extends "suite.gd"
## Whole matches at the game's own table, with no rendering.

const TABLE := preload("res://games/grid_trumps/grid_trumps.tscn")

var _manager: Manager


func run() -> void:
	var longest := await best_of(5, [_longest_step])
	report("Longest main-thread step against expert", longest[0], "ms", 4)

	_open(AiPlayer.LEVEL_CLASSIC, 0.0)
	# A hundred matches to warm up, and a hundred to measure. One loop takes both readings,
	# because a pending `await` is an object too.
	var readings := PackedFloat64Array([0, 0, 0, 0, 0, 0])
	for reading in 2:
		await _play(100)
		readings[reading] = Performance.get_monitor(Performance.OBJECT_COUNT)
		readings[2 + reading] = OS.get_static_memory_usage() / 1024.0
		readings[4 + reading] = resident_memory() / 1024.0
	report("Objects gained over 100 matches", readings[1] - readings[0], "", 0)
	report("Engine memory gained over 100 matches", readings[3] - readings[2], "KB", 0)
	if not is_nan(readings[4]):
		report("Resident memory gained over 100 matches", readings[5] - readings[4], "KB", 0)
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
	# The last message's tween is an object too, until it ends.
	await frames(400)


func _longest_step() -> float:
	_open(AiPlayer.LEVEL_EXPERT, 1.0)
	# The first start makes the card nodes, which is start-up and no step of a match.
	_manager.start_match()
	await frames(10)
	var longest := await time(_manager.start_match, 1)
	while _manager.state != Manager.STATE_MATCH_OVER:
		# Real frames leave the thinking thread time of its own.
		OS.delay_usec(200)
		var started := Time.get_ticks_usec()
		await get_tree().process_frame
		longest = maxf(longest, (Time.get_ticks_usec() - started) / 1000.0)
	return longest
