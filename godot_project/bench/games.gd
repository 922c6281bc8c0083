extends "bots.gd"
## Games whose rules are scripts: their playouts, the bots' pace and memory, and very long matches.

const PlainTable := preload("plain_table.gd")
const PLAY := "move: BaizeMove) -> void:\n"
const FRAME := 1000.0 / 60.0

## Both copies of the rules count their moves here.
var _moves: Array[int] = [0]


## One seat moves a card to and fro for ever.
class Endless:
	extends BaizeGame

	func _setup(table: BaizeState) -> void:
		table.add_zone("row", BaizeState.SEEN_BY_ALL)
		table.add_standard_deck("row")

	func _offer_moves(table: BaizeState, _seat: int) -> void:
		table.offer_card("play", table.get_cards("row")[0], "row")

	func _play(table: BaizeState, _seat: int, move: BaizeMove) -> void:
		table.move_card(move.card, "row")
		table.values.roll = table.roll(6)


func run() -> void:
	var memory := resident_memory()
	var playouts := await best_of(7, [_time_native_playouts, _time_plain_playouts])
	var references := {"a table in GDScript": playouts[1]}
	report("A move of a Crazy Eights playout", playouts[0], "µs", 1.0 / 3.0, references)
	if not is_nan(memory):
		report("Memory gained while searching", (resident_memory() - memory) / 1e6, "MB", 32)
	for title: String in EXAMPLES:
		await _watch_expert(title)
	var short := await _time_long_match(1_000)
	var long := await _time_long_match(10_000)
	for index in 3:
		var work: String = ["Saving", "Undoing in", "Loading"][index] + " a match of 10,000 moves"
		report(work, long[index], "ms", 15, {"1,000 moves": short[index]})


## The example's own text with a count of moves added, for Baize's table or for the plain one.
func _counting_rules(is_plain: bool) -> Object:
	var source: String = example("crazy_eights").get_script().source_code
	source = source.replace(PLAY, PLAY + "\tmoves[0] += 1\n") + "var moves: Array[int]\n"
	if is_plain:
		source = source.replace("BaizeGame", "RefCounted").replace("BaizeMove", "Plain.Move")
		source = source.replace("BaizeState", "Plain")
		source += 'const Plain := preload("res://bench/plain_table.gd")\n'
	var script := GDScript.new()
	script.source_code = source
	script.reload()
	var rules: Object = script.new()
	rules.moves = _moves
	return rules


## The expert's search, with its sampling and the frames that it is sliced into.
func _time_native_playouts() -> float:
	var levels := range(4).map(func(_seat: int) -> int: return AiPlayer.LEVEL_EXPERT)
	var manager := open(_counting_rules(false), levels)
	manager.deal_seed = 1
	manager.start_match()
	await frames(5)
	var spent := await time(func() -> void: _moves[0] = 0, 100)
	return 1000.0 * spent / _moves[0]


func _time_plain_playouts() -> float:
	var rules := _counting_rules(true)
	var dealt := PlainTable.new()
	rules.call("_setup", dealt)
	_moves[0] = 0
	var started := Time.get_ticks_usec()
	while Time.get_ticks_usec() - started < 300_000:
		var table: PlainTable = dealt.sample(0)
		while not table.is_over:
			table.offers.clear()
			rules.call(&"_offer_moves", table, table.turn)
			rules.call(&"_play", table, table.turn, table.offers.pick_random())
	return float(Time.get_ticks_usec() - started) / _moves[0]


## Thinking on the main thread is sliced, so a player waits for its frames at 60 a second.
func _watch_expert(title: String) -> void:
	var manager := open(example(title), levels_with_expert(EXAMPLES[title], 0))
	var thoughts := PackedFloat64Array()
	var waits := PackedFloat64Array()
	var longest := INF
	for attempt in 5:
		var slowest := 0.0
		for thought in 4:
			var steps := await _next_thought(manager)
			thoughts.append(steps.reduce(func(a: float, b: float) -> float: return a + b) / 1000.0)
			waits.append(steps.size() * FRAME / 1000.0)
			slowest = maxf(slowest, steps.max())
		# Whatever else the machine does can only add time.
		longest = minf(longest, slowest)
	thoughts.sort()
	waits.sort()
	var name := title.capitalize()
	report("%s: the expert's thinking for a move" % name, thoughts[10], "s", 0.6)
	report("%s: the same by the clock, in slices" % name, waits[10], "s", 0.6)
	report("%s: longest main-thread step meanwhile" % name, longest, "ms", 4)
	await clear()


## The length of each frame of seat 0's next move that is not forced.
func _next_thought(manager: Manager) -> Array[float]:
	while manager.get_awaited_seat() != 0 or manager.get_seat_moves(0).size() < 2:
		if manager.state in [Manager.STATE_IDLE, Manager.STATE_MATCH_OVER]:
			manager.start_match()
		await frames(1)
	var steps: Array[float] = []
	var moved: Array[bool] = []
	manager.match_changed.connect(moved.append.bind(true), CONNECT_ONE_SHOT)
	while moved.is_empty():
		var started := Time.get_ticks_usec()
		await get_tree().process_frame
		steps.append((Time.get_ticks_usec() - started) / 1000.0)
	return steps


## Milliseconds to save, to undo and to load.
func _time_long_match(moves: int) -> Array[float]:
	var manager := open(Endless.new(), [])
	manager.seats = 1
	manager.start_match()
	for move in moves + 5:
		manager.play(manager.get_legal_moves()[0])
	await frames(2)
	var works: Array[Callable] = [
		manager.save_match.bind("user://long.json"),
		manager.undo,
		manager.load_match.bind("user://long.json"),
	]
	var best: Array[float] = [INF, INF, INF]
	for attempt in 5:
		for index in works.size():
			OS.delay_msec(30)
			var started := Time.get_ticks_usec()
			assert(works[index].call())
			best[index] = minf(best[index], (Time.get_ticks_usec() - started) / 1000.0)
	await clear()
	return best
