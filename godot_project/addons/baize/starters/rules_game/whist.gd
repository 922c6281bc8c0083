extends BaizeGame
## Whist, for two teams of two. Follow suit, and score for each trick past your team's sixth.

const SUITS: Array[String] = ["", "clubs", "diamonds", "hearts", "spades"]


func _init() -> void:
	game_id = "whist"
	title = "Whist"
	min_seats = 4
	max_seats = 4
	team_count = 2
	target_score = 5
	thread_safe = true


## Makes the zones and deals a round. Each round has another suit for trump.
func _setup(table: BaizeState) -> void:
	table.add_zone("stock", BaizeState.SEEN_BY_NONE)
	table.add_zone("trick", BaizeState.SEEN_BY_ALL, BaizeState.LAYOUT_SEATS)
	table.add_seat_zone("hand", BaizeState.SEEN_BY_OWNER)
	table.add_seat_zone("won", BaizeState.SEEN_BY_NONE, BaizeState.LAYOUT_PILE)
	table.add_standard_deck("stock")
	table.shuffle("stock")
	table.deal("stock", "hand", 13, BaizeState.ALL_SEATS)
	table.values.trump_suit = Card.SUIT_SPADES - table.round_index % 4
	table.turn = table.round_index % 4


## Offers the legal moves of the seat whose turn it is, and changes nothing.
func _offer_moves(table: BaizeState, seat: int) -> void:
	var hand := table.get_cards("hand", seat)
	for card in hand:
		if table.get_suit(card) == _get_led_suit(table):
			table.offer_card("play", card, "trick")
	if table.get_offer_count() == 0:
		for card in hand:
			table.offer_card("play", card, "trick")


## Makes a move that was offered.
func _play(table: BaizeState, seat: int, move: BaizeMove) -> void:
	table.move_card(move.card, "trick")
	table.next_turn()
	var trick := table.get_cards("trick")
	if trick.size() < 4:
		return
	var winner := (table.turn + trick.find(_find_best(table))) % 4
	table.announce("trick", winner)
	for card in trick:
		table.move_card(card, "won", winner)
	table.turn = winner
	if table.get_card_count("won", winner) + table.get_card_count("won", (winner + 2) % 4) > 24:
		table.add_score(winner, 1)
	if table.get_card_count("hand", seat) == 0:
		table.end_round()


## What the Classic bots go by: win the trick cheaply unless the partner has it, or else play low.
func _score_move(table: BaizeState, _seat: int, move: BaizeMove) -> float:
	var trick := table.get_cards("trick")
	var power := _get_power(table, move.card)
	if trick.is_empty():
		return table.get_rank(move.card)
	var best := _find_best(table)
	var is_partners := trick.find(best) == trick.size() - 2
	var wins := power > _get_power(table, best) and not is_partners
	return (100.0 if wins else 0.0) - maxf(power, table.get_rank(move.card))


func _get_prompt(table: BaizeState, _seat: int) -> String:
	return "Your turn" if _get_led_suit(table) else "Your lead"


func _get_refusal(table: BaizeState, _seat: int, _card: int) -> String:
	return "You must follow " + SUITS[_get_led_suit(table)]


## The table asks these four for its words. `view` is what the player sees.
func _get_marker_suit(view: Dictionary) -> Card.Suit:
	return view.values.trump_suit


func _get_table_note(_view: Dictionary) -> String:
	return tr("Trump")


func _get_seat_note(view: Dictionary, seat: int) -> String:
	return tr("Tricks: %d") % floori(view.zones["won/%d" % seat].size() / 4.0)


func _get_announcement(_news: String, winner: int, names: PackedStringArray) -> String:
	return tr("Trick to: %s") % names[winner]


func _get_led_suit(table: BaizeState) -> int:
	var trick := table.get_cards("trick")
	return table.get_suit(trick[0]) if trick else Card.SUIT_NONE


func _get_power(table: BaizeState, card: int) -> int:
	if table.get_suit(card) == table.values.trump_suit:
		return 20 + table.get_rank(card)
	return table.get_rank(card) if table.get_suit(card) == _get_led_suit(table) else 0


func _find_best(table: BaizeState) -> int:
	var trick := table.get_cards("trick")
	var best := trick[0]
	for card in trick:
		if _get_power(table, card) > _get_power(table, best):
			best = card
	return best
