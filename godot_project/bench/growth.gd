extends "suite.gd"
## How the time of each pool and history operation grows with ten times the cards.
##
## A trial sets a table and returns its work. The work is timed alone, and again with the frame
## after it, in which the pools are laid out.

const FEW := 500
const MANY := 5000
const LIMIT := 15


func run() -> void:
	var trials: Dictionary[String, Callable] = {
		"add_item on top": _add.bind(-1),
		"add_item at the bottom": _add.bind(0),
		"Filling a Grid": _fill_grid,
		"add_item from another pool": _move,
		"deal_to": _deal,
		"remove_item": _remove,
		"Freeing each card": _free_cards,
		"shuffle": _shuffle,
		"sort_items": _sort,
		"Turning all by facing": _turn,
		"get_item of each": _read,
		"undo of moves": _undo.bind(false),
		"redo of moves": _undo.bind(true),
		"undo of a step for each card": _undo_each,
		"undo of a shuffle": _undo_shuffle,
	}
	var floors: Dictionary[String, Callable] = {"reparent": _move_bare, "move_child": _shuffle_bare}
	trials.merge(floors)
	for work in trials:
		var few := [INF, INF] as Array[float]
		var many := [INF, INF] as Array[float]
		for attempt in 5:
			await _time_trial(trials[work], FEW, few)
			await _time_trial(trials[work], MANY, many)
		if work in floors:
			var figures := [work, few[0], many[0], many[0] / few[0]]
			print("[bench] The engine's %s on bare Controls: %.2f ms, %.1f ms, %.1f ×" % figures)
			continue
		report(work, many[0], "ms", LIMIT, {"500 cards": few[0]})
		report(work + ", with its frame", many[1], "ms", LIMIT, {"500 cards": few[1]})


## Lowers `best` to the milliseconds of this try: without the frame, and with it.
func _time_trial(trial: Callable, count: int, best: Array[float]) -> void:
	seed(count)
	var work: Callable = trial.call(count)
	await frames(3)
	var started := Time.get_ticks_usec()
	work.call()
	best[0] = minf(best[0], (Time.get_ticks_usec() - started) / 1000.0)
	await frames(1)
	best[1] = minf(best[1], (Time.get_ticks_usec() - started) / 1000.0)
	await clear()


func _pile(count := 0) -> Pile:
	return zone(baize, Vector2(100 + 200 * get_child_count(), 500), count)


func _history() -> MoveHistory:
	var history := MoveHistory.new()
	add_child(history)
	return history


func _each(things: Array, deed: Callable) -> void:
	for thing: Variant in things:
		deed.call(thing)


func _add(count: int, index: int) -> Callable:
	var pile := _pile()
	return _each.bind(range(count), func(_number: int) -> void: pile.add_item(Card.new(), index))


func _fill_grid(count: int) -> Callable:
	var grid := Grid.new()
	grid.columns = 50
	grid.rows = ceili(count / 50.0)
	add_child(grid)
	return _each.bind(range(count), func(_number: int) -> void: grid.add_item(Card.new()))


func _move(count: int) -> Callable:
	return _each.bind(_pile(count).get_items(), _pile().add_item)


func _deal(count: int) -> Callable:
	return _pile(count).deal_to.bind(_pile(), count)


func _remove(count: int) -> Callable:
	var pile := _pile(count)
	var cards := pile.get_items()
	pile.tree_exited.connect(_each.bind(cards, func(card: Node) -> void: card.free()))
	return _each.bind(cards, pile.remove_item)


func _free_cards(count: int) -> Callable:
	return _each.bind(_pile(count).get_items(), func(card: Node) -> void: card.free())


func _shuffle(count: int) -> Callable:
	return _pile(count).shuffle


func _sort(count: int) -> Callable:
	return _pile(count).sort_items.bind(func(a: Card, b: Card) -> bool: return a.rank < b.rank)


func _turn(count: int) -> Callable:
	return _pile(count).set_facing.bind(Pile.FACING_DOWN)


func _read(count: int) -> Callable:
	return _each.bind(range(count), _pile(count).get_item)


func _undo(count: int, again: bool) -> Callable:
	var move := _move(count)
	var history := _history()
	history.begin_step()
	move.call()
	history.end_step()
	if again:
		history.undo()
	return history.redo if again else history.undo


func _undo_each(count: int) -> Callable:
	var move := _move(count)
	var history := _history()
	move.call()
	return _each.bind(range(count), func(_step: int) -> void: history.undo())


func _undo_shuffle(count: int) -> Callable:
	var pile := _pile(count)
	var history := _history()
	pile.shuffle()
	return history.undo


func _move_bare(count: int) -> Callable:
	var cards := zone(bare, Vector2.ZERO, count).get_children()
	return bare.move_all.bind(cards, zone(bare, Vector2.ZERO))


func _shuffle_bare(count: int) -> Callable:
	var parent := zone(bare, Vector2.ZERO, count)
	var cards := parent.get_children()
	cards.shuffle()
	return _each.bind(
		range(count), func(place: int) -> void: parent.move_child(cards[place], place)
	)
