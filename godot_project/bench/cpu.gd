extends "suite.gd"
## Memory and processor time, with no rendering.

const COUNTS: Array[int] = [52, 500, 5000]
const LEFT := Vector2(100, 500)
const RIGHT := Vector2(1000, 500)


func run() -> void:
	await _memory()
	await _bulk("Create and add", _create)
	await _bulk("Move to another pool", _move)
	for count in COUNTS:
		var trials: Array[Callable] = [_rest.bind(baize, count), _rest.bind(bare, 0)]
		var best := await best_of(7, trials)
		var references := {"an empty scene": best[1] * 1000.0}
		references["the plain way"] = (await best_of(1, [_rest.bind(plain, count)]))[0] * 1000.0
		report("A frame at rest, %d cards" % count, best[0] * 1000.0, "µs", 1.2, references)
	var flight := await best_of(15, [_fly.bind(baize), _fly.bind(plain)])
	report(
		"A frame with 500 cards in flight", flight[0], "ms", 1 / 3.0, {"the plain way": flight[1]}
	)
	var drag := await best_of(5, [_drag.bind(baize), _drag.bind(bare)])
	report("A frame dragging one card beside 5000", drag[0], "ms", 1.5, {"the floor": drag[1]})


## It comes first, and frees nothing in between, so that no freed memory is used again.
func _memory() -> void:
	const COUNT := 10000
	var used: Array[float] = []
	zone(baize, LEFT, 1)
	for way: Tables.Floor in [bare, baize, plain]:
		await frames(3)
		var before := resident_memory()
		zone(way, LEFT, COUNT)
		await frames(3)
		used.append((resident_memory() - before) / COUNT / 1024.0)
	await clear()
	if not is_nan(used[0]):
		report("Memory a card", used[1], "KB", 2, {"the floor": used[0], "the plain way": used[2]})


func _bulk(work: String, trial: Callable) -> void:
	var results := {}
	for count in COUNTS:
		var trials: Array[Callable] = [trial.bind(baize, count), trial.bind(bare, count)]
		var best := await best_of(9 if count > 500 else 31, trials)
		var plainly := await best_of(2, [trial.bind(plain, count)])
		results[count] = best
		var references := {"the floor": best[1], "the plain way": plainly[0]}
		report("%s, %d cards" % [work, count], best[0], "ms", 3, references)
	var floor_growth := {"the floor": results[5000][1] / results[500][1]}
	var growth: float = results[5000][0] / results[500][0]
	report("%s, growth from 500 to 5000" % work, growth, "×", 1.25, floor_growth)


func _create(way: Tables.Floor, count: int) -> float:
	return await time(way.fill.bind(zone(way, LEFT), count), 1)


func _move(way: Tables.Floor, count: int) -> float:
	var cards := zone(way, LEFT, count).get_children()
	var to := zone(way, RIGHT)
	await frames(3)
	return await time(way.move_all.bind(cards, to), 1)


func _rest(way: Tables.Floor, count: int) -> float:
	zone(way, LEFT, count)
	await frames(5)
	return await time_frames(3 if way == plain else 200, 10)


func _fly(way: Tables.Floor) -> float:
	var cards := zone(way, LEFT, 500).get_children()
	var to := zone(way, RIGHT)
	if to is Pile:
		# A cascade, so that no card is buried.
		to.stack_offset = Vector2(0, -4)
		to.max_spread = 125
	await frames(3)
	way.move_all(cards, to)
	await frames(1)
	return await time_frames(15, 1)


func _drag(way: Tables.Floor) -> float:
	const FRAMES := 30
	zone(way, RIGHT, 5000)
	var held: Control = zone(way, LEFT, 1).get_child(0)
	await frames(5)
	var button := InputEventMouseButton.new()
	button.button_index = MOUSE_BUTTON_LEFT
	button.position = LEFT + Vector2(50, 70)
	button.pressed = true
	_send(button)
	var sweep := func() -> void:
		for step in FRAMES:
			var motion := InputEventMouseMotion.new()
			motion.button_mask = MOUSE_BUTTON_MASK_LEFT
			motion.position = button.position.lerp(RIGHT + Vector2(50, 70), (step + 1.0) / FRAMES)
			_send(motion)
			if held is not Card:
				held.global_position = motion.position
			await frames(1)
	var best := INF
	for attempt in 4:
		best = minf(best, await time(sweep, 0) / FRAMES)
	assert(held is not Card or held.state == Card.STATE_HOLDING, "the card should be held")
	button.pressed = false
	_send(button)
	return best


func _send(event: InputEvent) -> void:
	Input.parse_input_event(event.duplicate())
	Input.flush_buffered_events()
