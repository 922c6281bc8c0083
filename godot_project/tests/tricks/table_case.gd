extends "res://tests/support/case.gd"
## Tables to test on, and a player who uses them only through injected input.

const SCENE := preload("res://games/grid_trumps/grid_trumps.tscn")
const INVENTED := ["3JR8-YHK8", "1SJE-RHVJ", "3PRX-8HTH"]
const KEYS := {
	Vector2.LEFT: KEY_LEFT, Vector2.RIGHT: KEY_RIGHT, Vector2.UP: KEY_UP, Vector2.DOWN: KEY_DOWN
}
const PAD := {
	Vector2.LEFT: JOY_BUTTON_DPAD_LEFT,
	Vector2.RIGHT: JOY_BUTTON_DPAD_RIGHT,
	Vector2.UP: JOY_BUTTON_DPAD_UP,
	Vector2.DOWN: JOY_BUTTON_DPAD_DOWN,
}

var table
var manager: Manager
var opponent: AiPlayer
var moves_made := 0


## The presets, and three games from the generator.
func games() -> Array:
	var presets = Array(TrickRules.get_preset_names()).map(TrickRules.from_preset)
	return presets + INVENTED.map(func(code): return TrickRules.from_code(code))


## The game's own scene.
func open_table(rules: TrickRules = null, deal_seed := 1, rounds := 0):
	table = SCENE.instantiate()
	table.rules = rules
	table.rounds = rounds
	manager = table.get_node("%Manager")
	manager.deal_seed = deal_seed
	manager.wait_scale = 0.2
	opponent = add(table).opponent


## A table as a designer would make it: nodes and properties, and no script.
func bare_table(deal_seed := 1):
	table = add(Control.new())
	manager = Manager.new()
	manager.deal_seed = deal_seed
	manager.wait_scale = 0.0
	var zones = {
		"far_bottom_grid": [Grid, Rect2(204, 24, 480, 240)],
		"far_grid": [Grid, Rect2(200, 20, 480, 240)],
		"near_bottom_grid": [Grid, Rect2(204, 424, 480, 240)],
		"near_grid": [Grid, Rect2(200, 420, 480, 240)],
		"far_hand": [Hand, Rect2(800, 40, 440, 120)],
		"near_hand": [Hand, Rect2(800, 540, 440, 120)],
		"far_tricks": [Pile, Rect2(30, 60, 80, 112)],
		"near_tricks": [Pile, Rect2(30, 520, 80, 112)],
		"trump_zone": [Pile, Rect2(30, 290, 80, 112)],
		"deck": [Pile, Rect2(720, 290, 80, 112)],
		"play_zone": [Hand, Rect2(820, 280, 440, 140)],
	}
	for zone in zones:
		var pool = zones[zone][0].new()
		pool.name = zone
		pool.position = zones[zone][1].position
		pool.size = zones[zone][1].size / 0.8
		pool.scale = Vector2(0.8, 0.8)
		pool.accepts_flings = zone == "play_zone"
		table.add_child(pool)
		manager.set(zone, pool)
	table.add_child(manager)
	opponent = seat_ai(1)


func seat_ai(seat: int, level := AiPlayer.LEVEL_CLASSIC) -> AiPlayer:
	var player = AiPlayer.new()
	player.manager = manager
	player.seat = seat
	player.level = level
	table.add_child(player)
	return player


func cards() -> Array:
	return manager.deck.get_parent().find_children("*", "Card", true, false).filter(
		func(card): return card.owner_pool
	)


func glowing() -> Array:
	return cards().filter(func(card): return card.highlighted)


func notation(card: Card) -> String:
	return "23456789TJQKA"[card.rank - 2] + "CDHS"[card.suit - Card.SUIT_CLUBS]


func is_over() -> bool:
	return manager.state in [Manager.STATE_ROUND_OVER, Manager.STATE_MATCH_OVER]


## Waits until the player is to move and the cards lie still, or the round is over.
func my_turn() -> bool:
	var ready = func(): return manager.get_awaited_seat() == manager.viewing_seat or is_over()
	if not await until(ready, 200_000, "for the player's turn") or is_over():
		return false
	return await until(func(): return glowing().all(func(card): return card.is_settled()))


## Makes the first legal move from code until `condition` holds on the player's turn.
func play_until(condition: Callable) -> bool:
	while await my_turn():
		if condition.call():
			return true
		manager.play(manager.get_legal_moves()[0])
	return false


## Plays the round on the table with "mouse", "touch", "keyboard" or "gamepad".
func play_round(device: String) -> bool:
	while await my_turn():
		if not await make_move(device):
			return false
	return is_over()


## Plays every round, going on from each result with the same device.
func play_match(device: String) -> bool:
	while await play_round(device):
		# A tap at once, where the last card lay, would be half of a double tap.
		await seconds(0.5)
		if manager.state == Manager.STATE_MATCH_OVER:
			return true
		await press(table.get_node("%ResultSheet/%Onward"), device)
		if not await until(func(): return not is_over()):
			break
	return false


func press(button: Button, device: String):
	match device:
		"mouse":
			await mouse.tap(button)
		"touch":
			await finger().tap(button)
		_:
			assert_true(button.has_focus(), "%s has the focus" % button.name)
			await accept(device)


func accept(device: String):
	if device == "keyboard":
		await key(KEY_ENTER)
	else:
		await pad(JOY_BUTTON_A)


## Plays one of the glowing cards, in each of the device's ways by turns.
func make_move(device: String) -> bool:
	var choices = glowing()
	var card = choices[moves_made % choices.size()]
	var changes = record(manager.match_changed)
	moves_made += 1
	if device in ["keyboard", "gamepad"]:
		await walk_to(card, device)
		await accept(device)
		await accept(device)
	else:
		var pointer = mouse if device == "mouse" else finger()
		var grip = grip_of(card)
		var way = centre_of(manager.play_zone) - centre_of(card)
		if manager.state == Manager.STATE_CHOOSING_TRUMP:
			await pointer.tap(grip)
		elif moves_made % 3 == 0:
			await pointer.double_tap(grip)
		elif moves_made % 3 == 1:
			await pointer.drag(grip, grip + way)
		else:
			await pointer.fling(grip, way.normalized() * 700.0)
	return await until(func(): return changes.size() > 0, 120, "for move %d" % moves_made)


## A point of a card that its neighbour in a hand does not cover.
func grip_of(card: Card) -> Vector2:
	return card.get_global_transform_with_canvas() * (card.size * Vector2(0.1, 0.3))


func walk_to(card: Card, device: String):
	for step in 40:
		var focused = get_viewport().gui_get_focus_owner()
		if focused == card or (step > 20 and focused in glowing()):
			return
		var way = centre_of(card) - centre_of(focused) if focused else Vector2.RIGHT
		var across = absf(way.x) > absf(way.y)
		if focused is Card and focused.owner_pool == card.owner_pool and card.owner_pool is Hand:
			across = true
		var direction = Vector2(signf(way.x), 0) if across else Vector2(0, signf(way.y))
		if device == "keyboard":
			await key(KEYS[direction])
		else:
			await pad(PAD[direction])
