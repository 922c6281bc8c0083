extends "res://tests/support/case.gd"

const GinRummy := preload("res://examples/gin_rummy/gin_rummy.gd")
## With the king of diamonds drawn and discarded, it has three melds and 4 deadwood.
const KNOCKER := "AC 2C 3C 7D 7H 7S 9S TS JS 4H"
const KNOCK := "draw:stock knock discard:KD meld:AC,2C,3C meld:7D,7H,7S meld:9S,TS,JS show"
## Two melds, and 4C, 5C and 7C to lay off.
const DEFENDER := "QC QD QH 2D 3D 4D 4C 5C 7C 8H"

var manager: Manager


## Deals the cards that a test names, and starts at the first draw.
class Stacked:
	extends GinRummy

	@export var hands := PackedStringArray()
	@export var upcard := ""

	func _setup(table: BaizeState) -> void:
		super(table)
		var cards := {}
		for card in table.get_all_cards():
			cards[table.get_card_name(card)] = card
			table.move_card(card, "stock")
		for seat in 2:
			for card_name in hands[seat].split(" "):
				table.move_card(cards[card_name], "hand", seat)
		table.move_card(cards[upcard], "discard")
		table.move_card(cards.KD, "stock")
		table.values.phase = Phase.DRAW


func test_check_finds_nothing():
	assert_eq(GinRummy.new().check(2, 30), PackedStringArray())


func test_deadwood_of_known_hands():
	var hands := {
		KNOCKER: 4,
		"AC 3D 5H 7S 9C JD KH 2S 4C 6D": 57,
		"QS KS AS": 21,
		"KS AS 2S": 13,
		"AS 2S 3S 4S 5S 6S 7S 8S 9S TS": 0,
		"7C 7D 7H 8H 9H": 14,
		"3C 3D 3H AH 2H": 3,
		"7C 7D 7H 7S 8S 9S": 0,
		"7C 7D 7H 7S 8S 9S 5C 6C": 11,
		"4C 5C 6C 7C 8C 6D 6H": 12,
	}
	for hand in hands:
		var mask := 0
		for card in hand.split(" "):
			mask |= GinRummy.get_bit("A23456789TJQK".find(card[0]) + 1, "CDHS".find(card[1]) + 1)
		assert_eq(GinRummy.count_deadwood(mask), hands[hand], hand)


func test_after_two_passes_the_first_player_must_draw():
	start(GinRummy.new())
	play("pass pass")
	assert_eq(manager.get_seat_moves(0), PackedStringArray(["draw:stock"]))


func test_the_card_taken_cannot_be_discarded_in_that_turn():
	deal(KNOCKER, DEFENDER)
	play("take:KH")
	assert_false("discard:KH" in manager.get_legal_moves())
	play("discard:4H draw:stock discard:KD draw:stock")
	assert_has(manager.get_legal_moves(), "discard:KH")


func test_a_knock_needs_ten_deadwood_or_less():
	deal("AC 2C 3C 4C 7D 7H 7S 7C 5H 6D", "QC QD QH 2D 3D 4D 9C 5C TC 8H")
	play("draw:stock")
	assert_false("knock" in manager.get_legal_moves())
	deal("AC 2C 3C 4C 7D 7H 7S 7C 4H 6D", "QC QD QH 2D 3D 4D 9C 5C TC 8H")
	play("draw:stock knock")
	assert_eq(manager.get_legal_moves(), PackedStringArray(["discard:KD"]))
	play("discard:KD")
	assert_eq(manager.get_legal_moves().size(), 2, "only the two melds of four keep it to ten")


func test_a_knock_scores_the_difference():
	deal(KNOCKER, DEFENDER)
	play(KNOCK + " meld:QC,QD,QH meld:2D,3D,4D show")
	await assert_scores(20, 0)


func test_laying_off_extends_runs_and_sets():
	deal(KNOCKER, DEFENDER)
	play(KNOCK + " meld:QC,QD,QH meld:2D,3D,4D")
	assert_eq(manager.get_legal_moves().size(), 3, "4C, 7C or show")
	play("lay_off:4C lay_off:5C lay_off:7C show")
	await assert_scores(4, 0)


func test_equal_or_less_deadwood_undercuts():
	for case in [["4S", 25], ["AH", 28]]:
		deal(KNOCKER, DEFENDER.replace("8H", case[0]))
		play(KNOCK + " meld:QC,QD,QH meld:2D,3D,4D lay_off:4C lay_off:5C lay_off:7C show")
		await assert_scores(0, case[1])


func test_gin_earns_its_bonus_and_allows_no_laying_off():
	deal(KNOCKER.replace("4H", "QS"), DEFENDER)
	play(KNOCK.replace("JS", "JS,QS") + " meld:QC,QD,QH meld:2D,3D,4D")
	assert_eq(manager.get_legal_moves(), PackedStringArray(["show"]))
	play("show")
	await assert_scores(49, 0)


func test_the_hand_is_dead_with_two_cards_in_the_stock():
	deal(KNOCKER, DEFENDER)
	for turn in 29:
		play("draw:stock")
		play(manager.get_legal_moves()[0])
	await assert_scores(0, 0)
	assert_eq(manager.get_view().zones.stock.size(), 2)


func start(game: BaizeGame) -> void:
	manager = Manager.new()
	manager.game = game
	manager.wait_scale = 0.0
	manager.auto_advance = false
	add(manager)
	assert_true(manager.start_match())


func deal(first: String, second: String) -> void:
	var game := Stacked.new()
	game.hands = [first, second]
	game.upcard = "KH"
	start(game)


func play(moves: String) -> void:
	for move in moves.split(" "):
		assert_true(manager.play(move), "%s among %s" % [move, manager.get_legal_moves()])


func assert_scores(first: int, second: int) -> void:
	await until(func(): return manager.state == Manager.STATE_ROUND_OVER)
	assert_eq(Array(manager.get_view().match_scores), [first, second])
