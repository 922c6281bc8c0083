extends "game_case.gd"

const SPREAD := """
	table.add_zone("out", BaizeState.SEEN_BY_ALL)
	table.add_seat_zone("grid", BaizeState.SEEN_BY_NONE, BaizeState.LAYOUT_GRID)
	table.add_standard_deck("out", [12, 13, 14])
	table.shuffle("out")
	table.deal("out", "grid", 6, BaizeState.ALL_SEATS)
"""
const USES := """
	for verb in ["refill", "shuffle", "swap"]:
		table.offer_choice(verb)
	for card in table.get_cards("grid"):
		for verb in ["take", "flip", "shift"]:
			table.offer_slot(verb, "grid", table.get_slot(card))
"""
const USE := """
	match move.verb:
		"refill":
			table.deal("out", "grid", 1)
		"shuffle":
			table.shuffle("grid")
		"swap":
			table.swap_zones("grid", 0, 1)
		"take":
			table.move_card(table.get_card_at(move.zone, move.slot), "out")
		"flip":
			table.turn_card(table.get_card_at(move.zone, move.slot), true)
		"shift" when table.get_card_at("grid", 7) == BaizeState.NO_CARD:
			table.move_card(table.get_card_at(move.zone, move.slot), "grid", seat, 7)
	if table.get_card_count("grid") == 0:
		table.end_round()
"""

var grids := []


func before_each():
	open(rules({"deal": SPREAD, "offer": USES, "play": USE}))
	pool(Pile, "out", Rect2(700, 280, 100, 140))
	grids = [0, 1].map(func(place): return pool(Grid, "grid", Rect2(20, 320 * place, 0, 0), place))
	for grid in grids:
		grid.rows = 1
		grid.columns = 4
	await my_turn()


func drawn(place := 0) -> Array:
	var names = range(grids[place].rows * 4).map(grids[place].get_item).map(
		func(card): return "" if not card else name_of(card) if card.face_up else "?"
	)
	while names and names[-1] == "":
		names.pop_back()
	return names


func make(move):
	assert_true(manager.play(move), move)
	await my_turn()


func test_the_card_that_is_chosen_leaves_and_its_gap_outlasts_undo_and_loading():
	assert_eq(grids[0].rows, 2, "a grid grows to hold the deal")
	var nodes = grids[0].get_cards()
	await make("take:grid/0@1")
	assert_eq(cards_in("out"), [nodes[1]])
	await make("flip:grid/0@4")
	var expected = ["?", "", "?", "?", name_of(nodes[4]), "?"]
	assert_eq([drawn(), Array(manager.get_view().zones["grid/0"])], [expected, expected])
	await make("take:grid/0@3")
	manager.undo()
	await my_turn()
	assert_eq([drawn(), grids[0].get_item(3)], [expected, nodes[3]])
	assert_true(manager.save_match("user://grid.json"))
	manager.stop_match()
	assert_true(manager.load_match("user://grid.json"))
	await my_turn()
	assert_eq(drawn(), expected)
	await make("refill")
	assert_eq(drawn()[1], "?")


func test_the_events_alone_keep_both_grids_true_through_any_moves():
	var resets = record(manager.table_reset)
	var luck = RandomNumberGenerator.new()
	luck.seed = 3
	for step in 120:
		var moves = Array(manager.get_legal_moves())
		var is_rich = grids[0].get_cards().size() > 2 and luck.randf() < 0.6
		await make(moves[luck.randi() % (moves.size() if is_rich else 3)])
		for place in 2:
			assert_eq(drawn(place), Array(manager.get_view().zones["grid/%d" % place]))
		if is_over():
			break
	assert_eq(resets, [])
	assert_gt(moves_of(manager).size(), 30)


func test_a_slot_that_is_taken_or_empty_is_a_mistake():
	var taken = '\ttable.move_card(table.get_card_at("grid", 0), "grid", seat, 1)'
	var game = rules({"deal": SPREAD, "offer": USES, "play": taken})
	assert_has(game.check(2, 1)[0], "move_card: slot 1 of grid/0 is taken")
	game = rules({"deal": SPREAD, "offer": '\ttable.offer_slot("flip", "grid", 6)'})
	assert_has(game.check(2, 1)[0], "offer_slot: slot 6 of grid/0 is empty")
	assert_eq(manager.game.check(2, 3), PackedStringArray())
