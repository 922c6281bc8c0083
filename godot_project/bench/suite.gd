extends Node
## What the benchmarks share: a clock, a table to clear, and the lines that xtask reads.

const Tables := preload("tables.gd")

var bare := Tables.Floor.new()
var plain := Tables.Plain.new()
var baize := Tables.Baize.new()


func run() -> void:
	pass


## Prints one result. `limit` bounds `value / reference`, or `value` where there is no reference.
func report(work: String, value: float, unit: String, limit: float, references := {}) -> void:
	var row := {"work": work, "value": value, "unit": unit, "limit": limit}
	row.references = references.keys().map(
		func(key: String) -> Array: return [key, references[key]]
	)
	print("[bench] ", JSON.stringify(row))


## The same for a value that must reach `least`.
func report_least(work: String, value: float, unit: String, least: float) -> void:
	var row := {"work": work, "value": value, "unit": unit, "limit": least, "references": []}
	print("[bench] ", JSON.stringify(row.merged({"at_least": true})))


func zone(way: Tables.Floor, at: Vector2, count := 0) -> Control:
	var made := way.make_zone()
	made.position = at
	add_child(made)
	way.fill(made, count)
	return made


func clear() -> void:
	for child in get_children():
		child.free()
	await frames(2)


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func draw_calls() -> int:
	await frames(10)
	return get_viewport().get_render_info(
		Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	)


## Milliseconds for `work` and then `count` whole frames.
func time(work: Callable, count: int) -> float:
	await frames(1)
	var started := Time.get_ticks_usec()
	await work.call()
	await frames(count)
	return (Time.get_ticks_usec() - started) / 1000.0


## The quickest of several batches, in milliseconds a frame.
func time_frames(batch: int, batches: int) -> float:
	var best := INF
	for attempt in batches:
		best = minf(best, await time(func() -> void: pass, batch) / batch)
	return best


## Runs the trials in turn, several times, and gives each one's lowest result. Whatever else the
## machine does can only add time.
func best_of(rounds: int, trials: Array[Callable]) -> Array[float]:
	var best: Array[float] = []
	best.resize(trials.size())
	best.fill(INF)
	for attempt in rounds:
		for index in trials.size():
			best[index] = minf(best[index], await trials[index].call())
			await clear()
	return best


## Resident bytes, which include the extension's own heap. NAN where that cannot be read.
func resident_memory() -> float:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("VmRSS:"):
			return line.to_int() * 1024.0
	return NAN
