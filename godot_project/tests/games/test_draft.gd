extends "res://tests/support/case.gd"

const Draft := preload("res://examples/draft/draft.gd")


## Seat 0 has kept all but the last of `cards`, which is in its hand, and seat 1 has picked.
class LastPick:
	extends Draft

	@export var cards := ""

	func _setup(table: BaizeState) -> void:
		super(table)
		var names := cards.split(" ")
		for card in table.get_all_cards():
			table.move_card(card, "stock")
		for card in table.get_all_cards():
			if table.get_card_name(card) in names:
				table.move_card(
					card, "hand" if table.get_card_name(card) == names[-1] else "kept", 0
				)
		for seat in range(1, table.seats):
			table.deal("stock", "pick", 1, seat)


func start(game: BaizeGame, seats: int) -> Manager:
	var manager := Manager.new()
	manager.game = game
	manager.seats = seats
	manager.deal_seed = 1
	manager.wait_scale = 0.0
	manager.auto_advance = false
	add(manager).start_match()
	await until(func(): return manager.get_awaited_seat() == 0)
	return manager


func test_check_finds_nothing_at_any_number_of_seats():
	for seats in range(2, 6):
		assert_eq(Draft.new().check(seats, 6), PackedStringArray(), "%d seats" % seats)


func test_sets_score_as_kinds_a_run_and_a_suit():
	var tallies := {
		"8C 8D 8H 8S KC KD AH": [14, 0, 0],
		"8C 9D TH JS QC AD AH": [2, 7, 0],
		"8H 9H TH JH QH KH AH": [0, 16, 20],
		"8C 8D 8H TS QC AD BJ": [12, 0, 0],
		"8C 9D TH QS KC AD RJ": [0, 16, 0],
		"8S TS QS AS KD BJ RJ": [0, 16, 5],
	}
	for cards: String in tallies:
		var game := LastPick.new()
		game.cards = cards
		var manager := await start(game, 3)
		assert_true(manager.play("pick:" + cards.right(2)))
		await until(func(): return manager.state == Manager.STATE_ROUND_OVER)
		var points: Array = tallies[cards]
		assert_eq(manager.get_view().values.tallies[0], points, cards)
		assert_eq(manager.get_view().scores[0], points[0] + points[1] + points[2], cards)


func test_picks_stay_hidden_until_all_are_made_and_then_the_hands_pass_left():
	var manager := await start(Draft.new(), 3)
	var offers := range(3).map(manager.get_seat_moves)
	for seat in [2, 1]:
		assert_true(manager.play_for_seat(seat, offers[seat][0]))
	await until(func(): return not manager.get_view().zones["pick/1"].is_empty())
	assert_eq(Array(manager.get_view().zones["pick/1"]), ["?"])
	assert_true(manager.get_seat_moves(1).is_empty())
	assert_true(manager.play_for_seat(0, offers[0][0]))
	await until(func(): return manager.get_awaited_seats().size() == 3)
	for seat in 3:
		var kept: Array = manager.get_view().zones["kept/%d" % seat]
		assert_eq(kept, [offers[seat][0].trim_prefix("pick:")])
		var passed := manager.get_seat_moves((seat + 1) % 3)
		assert_eq(passed.size(), 7)
		for move in passed:
			assert_has(offers[seat], move)
