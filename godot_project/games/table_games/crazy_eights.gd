extends "res://examples/crazy_eights/crazy_eights.gd"
## The example's Crazy Eights as a match, with words for the table and habits for the bots.

# TRANSLATE
const SUITS: Array[String] = ["", "Clubs", "Diamonds", "Hearts", "Spades"]
# TRANSLATE
const PROMPTS: Dictionary[String, String] = {
	"suit": "Name the suit to follow",
	"play": "Match the suit or the rank, or play an eight",
	"draw": "Nothing fits, so draw from the stock",
	"pass": "Nothing fits and the stock is empty",
	"refusal": "That card matches neither the suit nor the rank",
}


func _init() -> void:
	game_id = "crazy-eights"
	title = "Crazy Eights"
	min_seats = 2
	max_seats = 6
	target_score = 3
	thread_safe = true


func _setup(table: BaizeState) -> void:
	super(table)
	table.turn = table.round_index % table.seats


func _get_prompt(table: BaizeState, seat: int) -> String:
	if table.values.naming:
		return PROMPTS.suit
	var top_rank := table.get_rank(table.get_top_card("discard"))
	for card in table.get_cards("hand", seat):
		if table.get_rank(card) in [8, top_rank] or table.get_suit(card) == table.values.suit:
			return PROMPTS.play
	return PROMPTS.draw if table.get_card_count("stock") > 0 else PROMPTS.pass


func _get_label(_table: BaizeState, _seat: int, offered: BaizeMove) -> String:
	return SUITS[offered.value] if offered.verb == "suit" else ""


func _get_refusal(table: BaizeState, _seat: int, _card: int) -> String:
	return PROMPTS.suit if table.values.naming else PROMPTS.refusal


## Keep to the longest suit, and hold the eights back.
func _score_move(table: BaizeState, seat: int, offered: BaizeMove) -> float:
	if offered.verb != "suit" and (offered.verb != "play" or _is_wild(table, offered.card)):
		return -1.0
	var suit: int = offered.value if offered.verb == "suit" else table.get_suit(offered.card)
	var length := 0
	for card in table.get_cards("hand", seat):
		length += int(table.get_suit(card) == suit and not _is_wild(table, card))
	return length


func _get_marker_suit(view: Dictionary) -> Card.Suit:
	return Card.SUIT_NONE if view.values.naming else view.values.suit


func _get_table_note(view: Dictionary) -> String:
	return "" if view.values.naming else tr(SUITS[view.values.suit])


func _get_seat_note(view: Dictionary, seat: int) -> String:
	var count: int = view.zones["hand/%d" % seat].size()
	return tr_n("%d card", "%d cards", count) % count


func _get_help() -> Dictionary:
	return {
		tr("The aim"): tr("Be the first to play all your cards, for 1 point. The most points win."),
		tr("The play"):
		tr(
			(
				"Play a card of the same suit or rank as the top one. An eight may be played on "
				+ "anything, and you then name the suit to follow."
			)
		),
		tr("When nothing fits"):
		tr(
			(
				"Draw until you can play, or pass if the stock is empty. When everyone has to pass, "
				+ "nobody scores."
			)
		),
	}


func _is_wild(table: BaizeState, card: int) -> bool:
	return table.get_rank(card) == 8
