# meta-name: Card game
# meta-description: A whole small game to start from: the highest card wins each turn.
# meta-default: true
extends BaizeGame
## Each seat lays a card face down. They turn up together, and the highest scores a point.

## Exported variables are the game's options. All that changes in play goes on the table.
@export_range(1, 6) var hand_size: int = 5


## Makes the zones and deals a round.
func _setup(table: BaizeState) -> void:
	table.add_zone("stock", BaizeState.SEEN_BY_NONE)
	table.add_zone("discard", BaizeState.SEEN_BY_ALL)
	table.add_seat_zone("hand", BaizeState.SEEN_BY_OWNER)
	table.add_seat_zone("played", BaizeState.SEEN_BY_OWNER, BaizeState.LAYOUT_PILE)
	table.add_standard_deck("stock")
	table.shuffle("stock")
	table.deal("stock", "hand", hand_size, BaizeState.ALL_SEATS)


## Offers the legal moves of the seat whose turn it is, and changes nothing.
func _offer_moves(table: BaizeState, seat: int) -> void:
	for card: int in table.get_cards("hand", seat):
		table.offer_card("play", card, "played", seat)


## Makes a move that was offered.
func _play(table: BaizeState, seat: int, move: BaizeMove) -> void:
	table.move_card(move.card, "played", seat)
	table.next_turn()
	if table.turn != 0:
		return
	var best: int = 0
	for other: int in table.seats:
		table.reveal(table.get_top_card("played", other))
		if _played_rank(table, other) > _played_rank(table, best):
			best = other
	table.add_score(best, 1)
	table.announce("highest", best)
	table.deal("played", "discard", 1, BaizeState.ALL_SEATS)
	if table.get_card_count("hand", seat) == 0:
		table.end_round()


func _played_rank(table: BaizeState, seat: int) -> int:
	return table.get_rank(table.get_top_card("played", seat))
