extends "scene_case.gd"
## Hearts, Spades, Euchre and Oh Hell on the addon's table.

const NAMES := ["hearts", "spades", "euchre", "oh_hell"]


func classic(game_name, options := {}) -> BaizeGame:
	var game: BaizeGame = load("res://addons/baize/games/%s.tres" % game_name).duplicate()
	for option in options:
		game.set(option, options[option])
	return game


func values() -> Dictionary:
	return manager.get_view().values


func hand() -> Array:
	return table.board.hand.pool.get_cards()


func choices() -> Array:
	return part("Choices").get_children().filter(func(it): return it.visible)


func notes() -> Array:
	return table.board.plates.map(func(plate): return plate.get_node("%Note").text)


## Plays from code until the person is to move in this phase with so many cards in the trick.
func play_until(phase, trick_size := -1, tricks := 0) -> bool:
	for move in 300:
		if not await my_turn():
			manager.next_round()
			await frames(3)
			continue
		var taken: int = values().tricks.reduce(func(sum, it): return sum + it)
		if values().phase == phase and taken >= tricks:
			if trick_size in [-1, values().trick_seats.size()]:
				return true
		var moves := manager.get_legal_moves()
		manager.play(moves[mini(3, moves.size() - 1)] if values().phase == "bidding" else moves[0])
	return assert_true(false, "it never came to " + phase)


## Makes a move as a player would: selects cards and confirms, presses a button or taps a card.
func make_move(pointer) -> bool:
	var changes = record(manager.match_changed)
	var before: int = manager.get_view().zones["hand/0"].size()
	var count: int = {"passing": 3, "discarding": 1}.get(values().phase, 0)
	for index in count:
		await pointer.tap(grip_of(hand()[-1 - index]))
		await mouse.move(Vector2.ZERO)
		await seconds(0.3)
	if choices():
		await seconds(0.5)
		await pointer.tap(choices()[mini(2, choices().size() - 1)])
	else:
		await pointer.tap(grip_of(glowing()[0]))
	await mouse.move(Vector2.ZERO)
	var phase = values().phase
	return await until(
		func(): return changes.size() > 0, 120, "for a move in %s with %d cards" % [phase, before]
	)
