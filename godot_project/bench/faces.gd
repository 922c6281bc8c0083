extends "suite.gd"
## Cards with text, pictures and a wobble, and what the built-in deck costs.

const CARDS: CardSet = preload("res://examples/duel/duel.cards.csv")
const PAGE_FRAMES := 16

var _wobbling: Array[Control] = []


func run() -> void:
	_first_card()
	_fill(_grid(13, 4, Vector2(90, 126)))
	report("Draw calls, 52 cards from CardSet.fill", await draw_calls(), "", 8)
	await clear()
	_pictures()
	report("Draw calls, 52 cards with a picture each", await draw_calls(), "", 4)
	await clear()

	var best := await best_of(
		5,
		[
			time_frames.bind(4, 8),
			_text.bind(Card.FACE_CACHING_AUTO),
			_text.bind(Card.FACE_CACHING_OFF),
			_wobble.bind(baize),
			_wobble.bind(plain),
		]
	)
	var cost := best.map(func(frame: float) -> float: return frame - best[0])
	report("Render 200 resting text cards", cost[1], "ms", 0.33, {"drawn live": cost[2]})
	report("A frame of ten cards that wobble", cost[3], "ms", 0.5, {"the plain way": cost[4]})


func _process(_delta: float) -> void:
	var phase := Engine.get_process_frames() / 30.0
	for card in _wobbling:
		phase += 1.0
		if card is Card:
			card.pose_rotation = 0.03 * sin(phase)
			card.pose_offset = Vector2(0, 3.0 * cos(phase))
		else:
			card.rotation = 0.03 * sin(phase)
			card.target.y = 3.0 * cos(phase)


func _first_card() -> void:
	var best := {"built_in": [INF], "atlas": [INF]}
	for attempt in 7:
		for way: String in best:
			var arguments := ["--path", ProjectSettings.globalize_path("res://"), "--disable-vsync"]
			arguments += [
				"--audio-driver", "Dummy", "--script", "res://bench/first_card.gd", "--", way
			]
			var output := []
			OS.execute(OS.get_executable_path(), arguments, output)
			var line: String = output[0].get_slice("[first card] ", 1).get_slice("\n", 0)
			var result: Array = JSON.parse_string(line)
			best[way] = result if result[0] < best[way][0] else best[way]
	var sheet: Texture2D = load("res://addons/baize/art/deck_pieces.svg")
	var memory := "Texture memory of the built-in deck (as an atlas: %.0f MB)" % best.atlas[1]
	report(memory, best.built_in[1], "MB", 24)
	report("Its largest texture", maxi(sheet.get_width(), sheet.get_height()), "px", 2048)
	var atlas := {"from the atlas": best.atlas[0]}
	report("Time to the first card on screen", best.built_in[0], "ms", 0.5, atlas)


func _grid(columns: int, rows: int, card_size: Vector2) -> Grid:
	var grid := Grid.new()
	grid.columns = columns
	grid.rows = rows
	grid.uniform_item_size = card_size
	grid.spacing = Vector2(1, 20)
	add_child(grid)
	return grid


func _fill(grid: Grid) -> void:
	while CARDS.fill(grid) > 0:
		pass


func _pictures() -> void:
	var grid := _grid(13, 4, Vector2(90, 126))
	for index in 52:
		var image := Image.create_empty(500, 700, false, Image.FORMAT_RGBA8)
		image.fill(Color.from_hsv(index / 52.0, 0.6, 0.9))
		var card := Card.new()
		card.face_texture = ImageTexture.create_from_image(image)
		grid.add_item(card)


func _text(caching: Card.FaceCaching) -> float:
	var grid := _grid(25, 8, Vector2(50, 70))
	_fill(grid)
	grid.propagate_call("set", ["face_caching", caching])
	await frames(PAGE_FRAMES)
	return await time_frames(4, 4)


func _wobble(way: Tables.Floor) -> float:
	var hand: Control = Hand.new() if way == baize else Control.new()
	hand.position = Vector2(240, 500)
	hand.size = Vector2(800, 160)
	add_child(hand)
	way.fill(hand, 10)
	_wobbling.assign(hand.get_children())
	if way == plain:
		for card in _wobbling:
			card.target.x = 70.0 * card.get_index()
			card.position = card.target
	await frames(3)
	var frame := await time_frames(4, 8)
	_wobbling.clear()
	return frame
