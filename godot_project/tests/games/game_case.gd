extends "res://tests/support/case.gd"
## Scripted games to test on, with or without pools.

const Eights := preload("res://examples/crazy_eights/crazy_eights.gd")
const DEAL := """
	table.add_zone("stock", BaizeState.SEEN_BY_NONE)
	table.add_zone("discard", BaizeState.SEEN_BY_ALL)
	table.add_seat_zone("hand", BaizeState.SEEN_BY_OWNER)
	table.add_standard_deck("stock")
	table.shuffle("stock")
	table.deal("stock", "hand", 4, BaizeState.ALL_SEATS)
"""
const OFFER := """
	for card in table.get_cards("hand"):
		table.offer_card("play", card, "discard")
"""
const PLAY := """
	table.move_card(move.card, "discard")
	table.next_turn()
	if table.get_card_count("hand", table.turn) == 0:
		table.end_round()
"""

var manager: Manager
var bots := []


## A small sound game, with some of its parts replaced or added to.
func rules(parts := {}) -> BaizeGame:
	var script = GDScript.new()
	script.source_code = (
		"\n"
		. join(
			[
				"extends BaizeGame",
				parts.get("members", ""),
				"func _setup(table: BaizeState) -> void:",
				parts.get("deal", DEAL),
				parts.get("after_deal", ""),
				"func _offer_moves(table: BaizeState, seat: int) -> void:",
				parts.get("offer", OFFER),
				parts.get("after_offer", ""),
				"func _play(table: BaizeState, seat: int, move: BaizeMove) -> void:",
				parts.get("play", PLAY),
				parts.get("after_play", ""),
			]
		)
	)
	script.reload()
	return script.new()


## A manager with no pools, which starts on its first frame.
func open(game: BaizeGame, seats := 2, bot_seats := [], level := AiPlayer.LEVEL_RANDOM):
	manager = add(Manager.new())
	manager.game = game
	manager.seats = seats
	manager.deal_seed = 1
	manager.wait_scale = 0.0
	bots = []
	for seat in bot_seats:
		var bot = AiPlayer.new()
		bot.manager = manager
		bot.seat = seat
		bot.level = level
		bot.effort = 0.02
		manager.add_child(bot)
		bots.append(bot)


func pool(type, zone: String, rect: Rect2, place := 0):
	var made = add(type.new())
	made.position = rect.position
	made.size = rect.size
	manager.set_zone_pool(zone, made, place)
	return made


## Pools for the small game's zones, and a box for its buttons.
func lay_table():
	pool(Pile, "stock", Rect2(400, 280, 100, 140))
	pool(Pile, "discard", Rect2(700, 280, 100, 140)).accepts_flings = true
	pool(Hand, "hand", Rect2(300, 540, 640, 140))
	pool(Hand, "hand", Rect2(300, 20, 640, 140), 1)
	manager.choice_button_box = add(HBoxContainer.new())
	manager.choice_button_box.position = Vector2(850, 430)


func cards_in(zone: String, place := 0) -> Array:
	return manager.get_zone_pool(zone, place).get_cards()


func all_cards() -> Array:
	return stage.find_children("*", "Card", true, false).filter(func(card): return card.owner_pool)


func buttons() -> Array:
	return manager.choice_button_box.get_children().filter(func(button): return button.visible)


func name_of(card: Card) -> String:
	return "23456789TJQKA"[card.rank - 2] + "CDHS"[card.suit - Card.SUIT_CLUBS]


func is_over() -> bool:
	return manager.state == Manager.STATE_MATCH_OVER


## Waits until the viewer is to move and the cards lie still. False once the match is over.
func my_turn() -> bool:
	var is_ready = func(): return is_over() or manager.viewing_seat in manager.get_awaited_seats()
	if not await until(is_ready, 20_000, "for the player's turn") or is_over():
		return false
	await frames(1)
	return await until(func(): return all_cards().all(func(card): return card.is_settled()))


## Makes the viewer's first legal move so many times, or until the match is over.
func play_on(turns := 10_000):
	for turn in turns:
		if not await my_turn():
			return
		manager.play(manager.get_legal_moves()[0])
	await my_turn()


## Every move of the match so far, as "seat move".
func moves_of(source: Manager) -> Array:
	var replay = MatchReplay.new()
	var spare = Manager.new()
	replay.manager = spare
	replay.open_match(source)
	var steps = range(replay.get_step_count()).map(replay.get_step)
	replay.free()
	spare.free()
	return (
		steps.filter(func(step): return step.move).map(func(s): return "%d %s" % [s.seat, s.move])
	)
