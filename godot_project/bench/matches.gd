extends "suite.gd"
## Whole matches at the game's own table, with no rendering.

const TABLE := preload("res://games/grid_trumps/grid_trumps.tscn")
const SPANS := 5

var _manager: Manager


func run() -> void:
	var longest := await best_of(5, [_longest_step])
	report("Longest main-thread step against expert", longest[0], "ms", 4)

	_open(AiPlayer.LEVEL_CLASSIC, 0.0)
	# A hundred matches to warm up, and then SPANS more hundreds. One loop takes all the readings,
	# because a pending `await` is an object too. Its first pass reads a few bytes low, however many
	# matches follow, so that one comes halfway through the warm-up and is overwritten.
	var objects := PackedFloat64Array()
	objects.resize(SPANS + 1)
	var engine := objects.duplicate()
	var resident := objects.duplicate()
	for reading: int in [0] + range(SPANS + 1):
		await _play(50 if reading == 0 else 100)
		objects[reading] = Performance.get_monitor(Performance.OBJECT_COUNT)
		engine[reading] = OS.get_static_memory_usage() / 1024.0
		resident[reading] = resident_memory() / 1024.0
	report("Objects gained over 100 matches", _sorted_gains(objects)[-1], "", 0)
	report("Engine memory gained over 100 matches", _sorted_gains(engine)[-1], "KB", 0)
	if not is_nan(resident[0]):
		print("[bench] resident KB after each 100 matches: ", resident)
		# A leak shows in every span, and pages that the allocator takes or gives back only in some.
		var median := _sorted_gains(resident)[SPANS >> 1]
		report("Resident memory gained over 100 matches", median, "KB", 0)
	await clear()


func _sorted_gains(readings: PackedFloat64Array) -> PackedFloat64Array:
	var gains := PackedFloat64Array()
	for span in SPANS:
		gains.append(readings[span + 1] - readings[span])
	gains.sort()
	return gains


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
