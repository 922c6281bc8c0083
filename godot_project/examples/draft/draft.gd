extends BaizeGame
## Pick of the Pack: all seats pick a card at once, and pass the rest of their hands on.
##
## After seven picks each seat scores every rank that it has twice or more, its longest run and its
## longest suit. A card counts in all three ways, and a joker joins the one set where it earns most.

const PICKS := 7
## Points for a set, by its size.
const KIND_POINTS: Array[int] = [0, 0, 2, 6, 12, 18, 24]
const RUN_POINTS: Array[int] = [0, 0, 0, 2, 4, 7, 11, 16]
const SUIT_POINTS: Array[int] = [0, 0, 0, 2, 5, 9, 14, 20]


func _init() -> void:
	game_id = "draft"
	title = "Pick of the Pack"
	min_seats = 2
	max_seats = 5
	match_rounds = 3
	thread_safe = true


func _setup(table: BaizeState) -> void:
	table.add_zone("stock", BaizeState.SEEN_BY_NONE)
	table.add_seat_zone("hand", BaizeState.SEEN_BY_OWNER)
	table.add_seat_zone("pick", BaizeState.SEEN_BY_NONE, BaizeState.LAYOUT_PILE)
	table.add_seat_zone("kept", BaizeState.SEEN_BY_ALL)
	# Two more ranks for each seat, so that six cards always stay in the stock.
	table.add_standard_deck("stock", range(14 - 2 * table.seats, 15), 2)
	table.shuffle("stock")
	table.deal("stock", "hand", PICKS + 1, BaizeState.ALL_SEATS)
	table.turn = BaizeState.ALL_SEATS


func _offer_moves(table: BaizeState, seat: int) -> void:
	if table.get_card_count("pick", seat) == 0:
		for card in table.get_cards("hand", seat):
			table.offer_card("pick", card, "pick", seat)


func _play(table: BaizeState, seat: int, move: BaizeMove) -> void:
	table.move_card(move.card, "pick", seat)
	for other in table.seats:
		if table.get_card_count("pick", other) == 0:
			return
	for other in table.seats:
		table.turn_card(table.get_top_card("pick", other), true)
	table.announce("picks")
	for other in table.seats:
		table.move_card(table.get_top_card("pick", other), "kept", other)
	if table.get_card_count("kept", seat) < PICKS:
		table.pass_zones("hand", _get_step(table))
		return
	table.values.tallies = []
	for other in table.seats:
		var points := _tally(table, other)
		table.values.tallies.append([points.x, points.y, points.z])
		table.add_score(other, points.x + points.y + points.z)
	table.announce("scored")
	table.end_round()


func _get_prompt(table: BaizeState, seat: int) -> String:
	var pick := table.get_card_count("kept", seat) + 1
	if pick == PICKS:
		return "Last pick: keep one of the two"
	var side := "left" if _get_step(table) == 1 else "right"
	return "Pick %d of %d: keep a card, and the rest pass %s" % [pick, PICKS, side]


func _get_refusal(table: BaizeState, _seat: int, card: int) -> String:
	return "Pick a card from your hand" if table.get_zone(card) != "hand" else "You have picked"


func _score_move(table: BaizeState, seat: int, move: BaizeMove) -> float:
	var rank := table.get_rank(move.card)
	if rank == 0:
		return 8.0
	var suit := table.get_suit(move.card)
	var twins := 0
	var suited := 0
	var near := 0
	for card in table.get_cards("kept", seat):
		var gap := absi(table.get_rank(card) - rank)
		twins += int(gap == 0)
		near += int(gap == 1)
		suited += int(table.get_suit(card) == suit)
	return twins * (twins + 1.5) + suited * (0.2 * suited + 1.2) + (0.0 if twins else near * 0.8)


## Hands go left in the first round, right in the second, and so on.
func _get_step(table: BaizeState) -> int:
	return 1 if table.round_index % 2 == 0 else -1


## A seat's points for kinds, its run and its suit, with its jokers where they earn most.
func _tally(table: BaizeState, seat: int) -> Vector3i:
	var ranks: Array[int] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
	var suits: Array[int] = [0, 0, 0, 0, 0]
	for card in table.get_cards("kept", seat):
		ranks[table.get_rank(card)] += 1
		suits[table.get_suit(card)] += 1
	var jokers := ranks[0]
	ranks[0] = 0
	var most_alike: int = ranks.max()
	var most_suited: int = suits.slice(1).max()
	var other_kinds := -KIND_POINTS[most_alike]
	for count in ranks:
		other_kinds += KIND_POINTS[count]
	var best := Vector3i.ZERO
	for in_run in jokers + 1:
		var run := RUN_POINTS[_get_longest_run(ranks, in_run)]
		for in_kind in jokers - in_run + 1:
			var kinds := other_kinds + KIND_POINTS[most_alike + in_kind]
			var suit := SUIT_POINTS[most_suited + jokers - in_run - in_kind]
			if kinds + run + suit > best.x + best.y + best.z:
				best = Vector3i(kinds, run, suit)
	return best


## The most ranks in a row, of which `jokers` may be missing.
func _get_longest_run(ranks: Array[int], jokers: int) -> int:
	var longest := 0
	var low := 2
	var missing := 0
	for high in range(2, 15):
		missing += int(ranks[high] == 0)
		while missing > jokers:
			missing -= int(ranks[low] == 0)
			low += 1
		longest = maxi(longest, high - low + 1)
	return longest
