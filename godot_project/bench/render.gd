extends "suite.gd"
## Draw calls and render time. A render time is a whole frame less an empty one.

const CARD_SIZE := Vector2(90, 126)


func run() -> void:
	print("[bench] renderer ", RenderingServer.get_video_adapter_name())
	_spread(baize)
	var calls := await draw_calls()
	get_child(0).get_item(20).change_state(Card.STATE_HOLDING)
	var held := await draw_calls() - calls
	await clear()
	_spread(plain)
	report("Draw calls, 52 cards (the plain way: %d)" % await draw_calls(), calls, "", 4)
	report("Draw calls more with one card held", held, "", 3)
	await clear()

	var setups: Array[Callable] = [
		func() -> void: pass,
		_spread.bind(baize),
		_spread.bind(plain),
		zone.bind(baize, Vector2(600, 400), 500),
		zone.bind(baize, Vector2(600, 400), 10),
	]
	var trials: Array[Callable] = []
	trials.assign(setups.map(func(setup: Callable) -> Callable: return _render.bind(setup)))
	var best := await best_of(7, trials)
	var cost := best.map(func(frame: float) -> float: return frame - best[0])
	report("Render 52 cards", cost[1], "ms", 0.5, {"the plain way": cost[2]})
	report("Render a pile of 500", cost[3], "ms", 2, {"a pile of 10": cost[4]})


func _spread(way: Tables.Floor) -> void:
	var grid := Grid.new()
	grid.rows = 4
	grid.columns = 13
	grid.cell_size = CARD_SIZE
	grid.spacing = Vector2(8, 30)
	grid.position = Vector2(7, 60)
	add_child(grid)
	if way == baize:
		way.fill(grid, 52)
		for card in grid.get_cards():
			card.size = CARD_SIZE
		return
	for index in 52:
		var card := Tables.PlainCard.new(index, CARD_SIZE)
		grid.add_child(card)
		card.target = Vector2(index % 13, floorf(index / 13.0)) * (CARD_SIZE + grid.spacing)
		card.position = card.target


func _render(setup: Callable) -> float:
	setup.call()
	await frames(3)
	# The plain cards' scripts are no part of rendering.
	propagate_call("set_process", [false])
	return await time_frames(4, 8)
