extends BaizeGame
## Gin Rummy for two. Draw and discard until your cards make sets and runs, and then knock.
##
## A group of cards is a bit mask with one hexadecimal digit for each rank, from the ace up, and
## one bit of that digit for each suit. So the next card of a run is four bits to the left.

enum Phase { UPCARD, STOCK_ONLY, DRAW, DISCARD, KNOCK, MELD }

## Ten cards make three melds at most, and each meld has a zone.
const MELD_ZONES: Array[String] = ["meld_1", "meld_2", "meld_3"]
## One bit of every rank.
const ONES := 0x1111111111111

## The most deadwood that a player may knock with.
@export_range(0, 10) var knock_limit := 10
@export var gin_bonus := 25
@export var undercut_bonus := 25


func _init() -> void:
	game_id = "gin_rummy"
	title = "Gin Rummy"
	min_seats = 2
	max_seats = 2
	thread_safe = true
	target_score = 100


func _setup(table: BaizeState) -> void:
	table.add_zone("stock", BaizeState.SEEN_BY_NONE)
	table.add_zone("discard", BaizeState.SEEN_BY_ALL)
	table.add_seat_zone("hand", BaizeState.SEEN_BY_OWNER)
	for zone in MELD_ZONES:
		table.add_seat_zone(zone, BaizeState.SEEN_BY_ALL, BaizeState.LAYOUT_ROW)
	table.add_standard_deck("stock")
	table.shuffle("stock")
	table.deal("stock", "hand", 10, BaizeState.ALL_SEATS)
	table.deal("stock", "discard", 1)
	table.turn = table.round_index % 2
	table.values.phase = Phase.UPCARD
	table.values.taken = BaizeState.NO_CARD
	table.values.knocker = -1


func _offer_moves(table: BaizeState, seat: int) -> void:
	match table.values.phase:
		Phase.UPCARD:
			table.offer_card("take", table.get_top_card("discard"), "hand", seat)
			table.offer_choice("pass")
		Phase.STOCK_ONLY:
			table.offer_zone("draw", "stock")
		Phase.DRAW:
			table.offer_zone("draw", "stock")
			table.offer_card("take", table.get_top_card("discard"), "hand", seat)
		Phase.DISCARD:
			var taken: int = table.values.taken
			for card in table.get_cards("hand", seat):
				if card != taken:
					table.offer_card("discard", card, "discard")
			if not _find_knock_discards(table, seat).is_empty():
				table.offer_choice("knock")
		Phase.KNOCK:
			for card in _find_knock_discards(table, seat):
				table.offer_card("discard", card, "discard")
		Phase.MELD:
			_offer_melds(table, seat)


func _play(table: BaizeState, seat: int, made: BaizeMove) -> void:
	match made.verb:
		"pass":
			if seat != table.round_index % 2:
				table.values.phase = Phase.STOCK_ONLY
			table.next_turn()
		"draw":
			table.deal("stock", "hand", 1, seat)
			table.values.phase = Phase.DISCARD
		"take":
			table.move_card(made.card, "hand", seat)
			table.values.taken = made.card
			table.values.phase = Phase.DISCARD
		"knock":
			table.values.knocker = seat
			table.values.phase = Phase.KNOCK
			table.announce("knock", {"seat": seat})
		"discard":
			_discard(table, made.card)
		"meld":
			for zone in MELD_ZONES:
				if table.get_card_count(zone, seat) == 0:
					for card in made.cards:
						_add_to_meld(table, card, zone, seat)
					break
		"lay_off":
			_add_to_meld(table, made.card, made.zone, made.zone_seat)
		"show":
			for card in table.get_cards("hand", seat):
				table.reveal(card)
			if seat == table.values.knocker:
				table.next_turn()
			else:
				_score_hand(table, 1 - seat)


func _get_prompt(table: BaizeState, seat: int) -> String:
	var phase: Phase = table.values.phase
	if phase == Phase.MELD:
		if seat == table.values.knocker or table.get_card_count("hand", 1 - seat) == 0:
			return "Select each set or run and meld it, then show what is left"
		return "Meld your sets and runs, lay off on the knocker's, then show what is left"
	if phase == Phase.DISCARD and not _find_knock_discards(table, seat).is_empty():
		return "Knock, or discard and play on"
	return {
		Phase.UPCARD: "Take the face-up card, or pass",
		Phase.STOCK_ONLY: "You both passed, so draw from the stock",
		Phase.DRAW: "Draw from the stock, or take the discard",
		Phase.DISCARD: "Discard a card",
		Phase.KNOCK: "Discard a card to finish your knock",
	}[phase]


func _get_refusal(table: BaizeState, _seat: int, card: int) -> String:
	match table.values.phase:
		Phase.UPCARD:
			return "First take the face-up card, or pass"
		Phase.STOCK_ONLY, Phase.DRAW:
			return "Draw a card first"
		Phase.MELD:
			return "That card fits no meld that you may lay"
	if card == table.values.taken:
		return "You cannot discard the card that you just took"
	if table.values.phase == Phase.KNOCK:
		return tr("That would leave more than %d deadwood") % knock_limit
	return ""


func _get_label(table: BaizeState, seat: int, offered: BaizeMove) -> String:
	if offered.verb != "show":
		return ""
	var left := count_points(_get_hand(table, seat))
	return "Gin!" if left == 0 and seat == table.values.knocker else tr("Show %d deadwood") % left


## The ace is low.
func _get_sort_key(table: BaizeState, _seat: int, card: int) -> int:
	var suit_order := [Card.SUIT_DIAMONDS, Card.SUIT_CLUBS, Card.SUIT_HEARTS, Card.SUIT_SPADES]
	return suit_order.find(table.get_suit(card)) * 13 + (table.get_rank(card) - 1) % 13


func _score_move(table: BaizeState, seat: int, offered: BaizeMove) -> float:
	var verb := offered.verb
	if verb == "draw" or verb == "pass":
		return 0.0
	if verb == "knock":
		return 1.0
	var hand := _get_hand(table, seat)
	if verb == "show":
		return -count_points(hand) - 0.5
	var moved := _get_mask(table, offered.cards if verb == "meld" else [offered.card])
	if verb == "take":
		return count_deadwood(hand) - count_deadwood(hand | moved) - 0.5
	var loose := _find_deadwood(hand & ~moved)
	if table.values.phase != Phase.DISCARD:
		return -count_points(loose)
	# A pair, or two neighbours in a suit, is one card short of a meld and worth a few points.
	var pairs := ((_count_ranks(loose) + ONES * 6) >> 3 & ONES) * 15
	var hopeful := loose & (pairs | loose << 4 | loose >> 4)
	return -count_points(loose) - 3.0 * (_count_ranks(loose & ~hopeful) % 15)


func _score_position(table: BaizeState, seat: int) -> float:
	var own := count_deadwood(_get_hand(table, seat))
	var other := count_deadwood(_get_hand(table, 1 - seat))
	if table.values.knocker == seat:
		return maxi(_count_knock(own, other), 0)
	if table.values.knocker == 1 - seat:
		return maxi(-_count_knock(other, own), 0)
	var chance := 1.0 / (1.0 + exp((own - other) / 14.0))
	return chance * (10.0 + other * 0.4)


## The bit that stands for a card. The ace may be 1 or 14.
static func get_bit(rank: int, suit: int) -> int:
	return 1 << ((rank - 1) % 13 * 4 + suit - 1)


## What up to fourteen cards are worth: an ace 1, a court card 10, and the others their rank.
static func count_points(cards: int) -> int:
	var counts := _count_ranks(cards)
	var points := 0
	# Modulo 15 adds up the digits. Each of ten steps gives a point to every card of that rank or up.
	for step in 10:
		points += counts % 15
		counts >>= 4
	return points


## The points that are left when a hand is melded as well as it can be.
static func count_deadwood(hand: int) -> int:
	return count_points(_find_deadwood(hand))


## Each digit becomes the number of cards of its rank.
static func _count_ranks(cards: int) -> int:
	return (cards & ONES) + (cards >> 1 & ONES) + (cards >> 2 & ONES) + (cards >> 3 & ONES)


## The cards that share their rank with two others or more.
static func _find_sets(cards: int) -> int:
	return cards & ((_count_ranks(cards) + ONES * 5) >> 3 & ONES) * 15


## The cards that lie in a run of three or more.
static func _find_runs(cards: int) -> int:
	var starts := cards & cards >> 4 & cards >> 8
	return starts | starts << 4 | starts << 8


## The cheapest cards to leave unmelded. Only a card that fits both a set and a run needs a search.
static func _find_deadwood(hand: int, kept_from_sets: int = 0) -> int:
	var runs := _find_runs(hand)
	var sets := _find_sets(hand & ~kept_from_sets)
	var both := runs & sets
	if both == 0:
		return hand & ~(runs | sets)
	var card := both & -both
	var rank := sets & _count_ranks(card) * 15
	var best := _find_deadwood(hand & ~rank, kept_from_sets)
	while both & rank:
		var other := _find_deadwood(hand, kept_from_sets | card)
		if count_points(other) < count_points(best):
			best = other
		both &= ~card
		card = both & -both
	return best


## Every set and run that these cards can make, overlapping or not.
static func _list_melds(cards: int) -> Array[int]:
	var melds: Array[int] = []
	var sets := _find_sets(cards)
	for index in 52:
		var card := cards & 1 << index
		if card == 0:
			continue
		var run := card | card << 4 | card << 8
		while cards & run == run:
			melds.append(run)
			run |= run << 4
		var rank := sets & _count_ranks(card) * 15
		if card == rank & -rank:
			melds.append(rank)
		if _find_sets(rank & ~card):
			melds.append(rank & ~card)
	return melds


func _get_mask(table: BaizeState, cards: PackedInt32Array) -> int:
	var mask := 0
	for card in cards:
		mask |= get_bit(table.get_rank(card), table.get_suit(card))
	return mask


func _get_hand(table: BaizeState, seat: int) -> int:
	return _get_mask(table, table.get_cards("hand", seat))


func _find_knock_discards(table: BaizeState, seat: int) -> PackedInt32Array:
	var discards := PackedInt32Array()
	var hand := _get_hand(table, seat)
	# No discard sheds more than ten points.
	if count_deadwood(hand) > knock_limit + 10:
		return discards
	for card in table.get_cards("hand", seat):
		var left := count_deadwood(hand & ~_get_mask(table, [card]))
		if left <= knock_limit and card != table.values.taken:
			discards.append(card)
	return discards


func _offer_melds(table: BaizeState, seat: int) -> void:
	var cards := table.get_cards("hand", seat)
	var hand := _get_mask(table, cards)
	var knocked: bool = seat == table.values.knocker
	for meld in _list_melds(hand):
		if knocked and count_deadwood(hand & ~meld) > knock_limit:
			continue
		var selection := PackedInt32Array()
		for card in cards:
			if meld & _get_mask(table, [card]):
				selection.append(card)
		table.offer_cards("meld", selection, selection.size(), selection.size())
	if not knocked and table.get_card_count("hand", 1 - seat) > 0:
		_offer_lay_offs(table, cards, 1 - seat)
	if not knocked or count_points(hand) <= knock_limit:
		table.offer_choice("show")


func _offer_lay_offs(table: BaizeState, cards: PackedInt32Array, knocker: int) -> void:
	for zone in MELD_ZONES:
		var meld := _get_mask(table, table.get_cards(zone, knocker))
		for card in cards:
			var longer := meld | _get_mask(table, [card])
			if _find_runs(longer) == longer or _find_sets(longer) == longer:
				table.offer_card("lay_off", card, zone, knocker)


func _discard(table: BaizeState, card: int) -> void:
	table.move_card(card, "discard")
	table.values.taken = BaizeState.NO_CARD
	if table.values.phase == Phase.KNOCK:
		table.values.phase = Phase.MELD
	elif table.get_card_count("stock") <= 2:
		table.announce("dead_hand")
		table.end_round()
	else:
		table.values.phase = Phase.DRAW
		table.next_turn()


## Keeps a meld in order, with the ace low.
func _add_to_meld(table: BaizeState, card: int, zone: String, seat: int) -> void:
	var lower := _get_mask(table, table.get_cards(zone, seat)) & (_get_mask(table, [card]) - 1)
	table.move_card(card, zone, seat, _count_ranks(lower) % 15)


## The knocker's points, or below 0 the points of the player who undercuts.
func _count_knock(knocker_left: int, other_left: int) -> int:
	var lead := other_left - knocker_left
	if knocker_left == 0:
		return lead + gin_bonus
	return lead if lead > 0 else lead - undercut_bonus


func _score_hand(table: BaizeState, knocker: int) -> void:
	var left := count_points(_get_hand(table, knocker))
	var other_left := count_points(_get_hand(table, 1 - knocker))
	var points := absi(_count_knock(left, other_left))
	var ending := "gin" if left == 0 else "won" if left < other_left else "undercut"
	var winner := 1 - knocker if ending == "undercut" else knocker
	table.add_score(winner, points)
	table.announce(ending, {"seat": winner, "points": points})
	table.end_round()
