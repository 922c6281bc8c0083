extends "game_case.gd"

const AT_ONCE := {
	"after_deal": "\ttable.turn = BaizeState.ALL_SEATS",
	"offer":
	"""
	if table.get_card_count("hand") == 4:
		table.offer_cards("pass", table.get_cards("hand"), 2, 2)
""",
	"play":
	"""
	for card in move.cards:
		table.move_card(card, "stock")
		table.add_score(seat, table.get_rank(card))
	if range(table.seats).all(func(other): return table.get_card_count("hand", other) == 2):
		table.end_round()
""",
}


func played_out(game, seats, level, change := func(): pass):
	open(game, seats, range(seats), level)
	change.call()
	await until(is_over, 10_000_000)
	var moves = moves_of(manager)
	manager.free()
	return moves


func test_every_level_plays_and_a_seed_gives_one_match_on_any_thread():
	for level in 4:
		var first = await played_out(Eights.new(), 3, level)
		assert_gt(first.size(), 9)
		var game = Eights.new()
		game.thread_safe = true
		assert_eq(await played_out(game, 3, level), first)


func test_a_safe_game_is_searched_on_a_worker_and_no_other_is():
	for is_safe in [false, true]:
		var game = rules(
			{
				"members": "var threads = {}",
				"after_play": "\tthreads[OS.get_thread_caller_id()] = 1"
			}
		)
		game.thread_safe = is_safe
		await played_out(game, 2, AiPlayer.LEVEL_EXPERT)
		assert_eq(game.threads.size() > 1, is_safe)


func test_effort_multiplies_the_work():
	var work = []
	for effort in [0.01, 0.04]:
		var game = rules({"members": "var calls = [0]", "after_play": "\tcalls[0] += 1"})
		open(game, 2, [0], AiPlayer.LEVEL_EXPERT)
		bots[0].effort = effort
		await until(func(): return manager.get_awaited_seat() == 1)
		work.append(game.calls[0])
		manager.free()
	assert_near(work[1] / float(work[0]), 4.0, 0.5)


func test_a_manager_with_no_pools_makes_no_cards():
	open(Eights.new(), 8, range(8))
	await until(is_over, 5000)
	assert_eq(manager.find_children("*", "Card", true, false), [])
	assert_eq(manager.get_view().match_scores.size(), 8)


func test_the_view_shows_only_the_viewers_cards():
	open(Eights.new(), 4, [0, 1, 3])
	manager.viewing_seat = 2
	await my_turn()
	var view = manager.get_view()
	assert_eq([view.seat, view.seats, view.to_move, view.round], [2, 4, 2, 0])
	assert_eq(view.zones.keys(), ["stock", "discard", "hand/0", "hand/1", "hand/2", "hand/3"])
	for zone in view.zones:
		var hidden = view.zones[zone].count("?")
		assert_eq(hidden, 0 if zone in ["discard", "hand/2"] else view.zones[zone].size(), zone)
	assert_eq(view.layouts["hand/0"], BaizeState.LAYOUT_FAN)
	assert_eq(view.values.naming, false)


func test_a_script_can_be_the_brain():
	open(Eights.new(), 2, [0, 1])
	var script = GDScript.new()
	script.source_code = "extends AiPlayer\nvar seen = []\nfunc _choose_move(view, moves):\n"
	script.source_code += "\tseen.append([view, moves[-1]])\n\treturn moves[-1]\n"
	script.reload()
	bots[1].set_script(script)
	await until(is_over, 5000)
	var own = moves_of(manager).filter(func(move): return move.begins_with("1"))
	assert_eq(own, bots[1].seen.map(func(turn): return "1 " + turn[1]))
	var hand = bots[1].seen[0][0].zones["hand/0"]
	assert_eq(hand.count("?"), hand.size())


func test_classic_follows_the_games_policy_and_a_hint_is_its_best_move():
	var parts = AT_ONCE.duplicate()
	parts.members = """
func _score_move(table: BaizeState, seat: int, move: BaizeMove) -> float:
	return table.get_rank(move.cards[0]) + table.get_rank(move.cards[1])
"""
	open(rules(parts), 1)
	await my_turn()
	var ranks = Array(manager.get_view().zones["hand/0"]).map(
		func(card): return "23456789TJQKA".find(card[0]) + 2
	)
	ranks.sort()
	var hints = record(manager.hint_ready)
	assert_true(manager.request_hint())
	await until(func(): return hints.size() > 0, 5000)
	manager.play(hints[0][0])
	await until(is_over)
	assert_eq([manager.get_view().scores[0], hints[0][1]], [ranks[2] + ranks[3], 1.0])
	open(rules(parts), 1, [0], AiPlayer.LEVEL_CLASSIC)
	await until(is_over)
	assert_eq(manager.get_view().scores[0], ranks[2] + ranks[3])


func test_several_seats_move_at_once_in_any_order():
	open(rules(AT_ONCE), 4, [1])
	var turns = record(manager.turn_started)
	await until(func(): return manager.get_awaited_seats() == PackedInt32Array([0, 2, 3]))
	assert_eq(turns, [[0], [1], [2], [3]])
	assert_eq([manager.get_seat_moves(1).size(), manager.get_seat_moves(3).size()], [0, 6])
	assert_false(manager.play_for_seat(3, manager.get_seat_moves(0)[0]))
	assert_true(manager.play_for_seat(3, manager.get_seat_moves(3)[0]))
	assert_true(manager.play(manager.get_legal_moves()[0]))
	await until(func(): return manager.get_view().seat == 2, 60, "the next person's hand shows")
	assert_true(manager.play(manager.get_legal_moves()[0]))
	await until(is_over)
	assert_eq(moves_of(manager).map(func(move): return move[0]), ["1", "3", "0", "2"])
	expect_error("no seat 4")
	assert_false(manager.play_for_seat(4, "pass"))


func test_teams_play_to_a_target_and_values_can_carry_over():
	var game = rules(
		{
			"after_deal":
			"""
	table.values.bags = table.get_previous_values().get("bags", 0) + 1
	table.values.before = [table.round_index, table.get_total(1)]
	table.add_score(1, 2)
	table.add_score(3, 2)
	table.add_score(0, 3)
"""
		}
	)
	game.team_count = 2
	game.target_score = 10
	open(game, 4, range(4))
	var rounds = record(manager.round_over)
	await until(is_over, 5000)
	var view = manager.get_view()
	assert_eq([rounds.size(), view.values], [3, {"bags": 3, "before": [2, 4]}])
	assert_eq([view.match_scores, view.winners], [[9, 6, 0, 6], [1, 3]].map(packed))


func packed(numbers):
	return PackedInt32Array(numbers)


func test_undo_takes_back_draws_and_the_bots_answers():
	open(Eights.new(), 4, [1, 2, 3])
	manager.deal_seed = -1
	var views = []
	while views.size() < 4:
		if not await my_turn():
			views.clear()
			manager.start_match()
			await frames(2)
			continue
		views.append(manager.get_view())
		if views.size() < 4:
			manager.play(manager.get_legal_moves()[0])
	for turn in [2, 1, 0]:
		assert_true(manager.undo())
		await my_turn()
		assert_eq(manager.get_view(), views[turn])
	assert_false(manager.can_undo())


func test_values_may_be_assigned_a_constant_or_a_typed_dictionary():
	var parts = {
		"members": 'const START: Dictionary[String, int] = {"plays": 0}',
		"after_deal": "\ttable.values = START",
		"after_play": "\ttable.values.plays += 1\n\ttable.get_values().last = move.get_verb()",
	}
	open(rules(parts), 2, [0, 1], AiPlayer.LEVEL_COUNTER)
	await until(is_over, 5000)
	assert_eq(manager.get_view().values, {"plays": 8, "last": "play"})


func test_shared_and_constant_lists_behave_alike_in_play_trials_and_undo():
	var parts = {
		"members": "const NO_BIDS = [0, 0]",
		"after_play":
		"""
	var own = table.get_card_values(0)
	if table.get_card_count("discard") == 1:
		table.values.bids = NO_BIDS
		table.values.first = table.values.bids
		own.marks = NO_BIDS
	else:
		table.values.bids[seat] += 1
		own.marks[seat] += 1
""",
	}
	open(rules(parts), 2, [0], AiPlayer.LEVEL_EXPERT)
	manager.viewing_seat = 1
	await play_on(2)
	var view = manager.get_view()
	assert_eq(view.values, {"bids": [2, 2], "first": [0, 0]})
	await play_on(1)
	assert_true(manager.undo())
	await my_turn()
	assert_eq(manager.get_view(), view)


func test_other_trick_rules_start_cleanly_on_a_full_table():
	open(null)
	for zone in ["deck", "play_zone", "near_hand", "far_hand", "near_tricks", "far_tricks"]:
		manager.set(zone, add(Pile.new()))
	for zone in ["near_grid", "near_bottom_grid", "far_grid", "far_bottom_grid"]:
		manager.set(zone, add(Grid.new()))
	await my_turn()
	manager.rules = TrickRules.from_preset("saat-aath")
	assert_true(manager.start_match())
	await my_turn()
	assert_eq(manager.near_grid.get_item_count(), 5)


func test_a_rating_has_the_shares_the_length_skill_and_the_cards():
	var sheet = CardSet.new()
	sheet.parse_sheet("id,name,rank,count\nant,Ant,1,4\nbull,Bull,9,4\n".to_utf8_buffer())
	var game = rules(
		{
			"members": "@export var sheet: CardSet",
			"deal": DEAL.replace('add_standard_deck("stock")', 'add_card_set("stock", sheet)'),
			"play":
			"""
	table.add_score(seat, 2 * table.get_data(move.card).rank + seat)
	table.next_turn()
	if seat == 1:
		table.end_round()
""",
		}
	)
	game.sheet = sheet
	var rating = game.rate(2, 24)
	assert_eq([rating.moves, rating.rounds, rating.ties, rating.fair_share], [2.0, 1.0, 0.0, 0.5])
	assert_near(rating.win_shares[0] + rating.win_shares[1], 1.0, 0.001)
	assert_gt(rating.win_shares[1], 0.55, "seat 1 wins every tie")
	assert_gt(rating.skill, 0.55)
	assert_gt(rating.cards.bull.win_share, rating.cards.ant.win_share + 0.2)


func test_the_view_is_announced_after_every_move_even_one_with_nothing_to_see():
	open(rules(AT_ONCE), 3)
	await my_turn()
	var waiting = []
	manager.game_view_changed.connect(func(): waiting.append(manager.get_view().seats_to_move))
	for seat in [1, 2]:
		manager.play_for_seat(seat, manager.get_seat_moves(seat)[0])
		await frames(5)
	assert_eq(waiting, [[0, 2], [0]].map(packed))


func test_a_hook_sorts_the_hand():
	var by_rank = "func _get_sort_key(table, seat, card):\n\treturn -table.get_rank(card)"
	open(rules({"members": by_rank, "deal": DEAL.replace("4", "13")}))
	await my_turn()
	var hand = Array(manager.get_view().zones["hand/0"])
	var places = hand.map(func(card): return "AKQJT98765432".find(card[0]))
	var sorted = places.duplicate()
	sorted.sort()
	assert_eq([places, places.size()], [sorted, 13])


func test_the_inspector_wins_over_a_scripts_init():
	var game = rules({"members": "func _init():\n\ttarget_score = 100\n\tmax_seats = 2"})
	game.target_score = 50
	var copy = game.duplicate()
	assert_eq([copy.target_score, copy.max_seats], [50, 2])


func test_the_script_template_is_a_sound_game():
	var script = GDScript.new()
	script.source_code = FileAccess.get_file_as_string(
		"res://script_templates/BaizeGame/card_game.gd"
	)
	assert_eq(script.reload(), OK)
	for seats in [1, 4, 8]:
		assert_eq(script.new().check(seats, 2), PackedStringArray())


func test_a_scripted_game_that_was_never_online_has_no_table_to_resume():
	open(Eights.new())
	var network = add(NetworkTable.new())
	network.manager = manager
	expect_error("There is no match to take up")
	assert_false(network.resume())


func test_all_seats_are_awaited_at_once_and_a_hint_outlasts_the_bots_moves():
	var game = rules(
		{
			"after_deal": "\ttable.turn = BaizeState.ALL_SEATS",
			"offer": '\tif table.get_card_count("hand") < 4:\n\t\treturn' + OFFER,
			"play":
			"""
	table.move_card(move.card, "discard")
	if table.get_card_count("discard") == 3:
		table.end_round()
""",
		}
	)
	open(game, 3, [1, 2])
	var hints = record(manager.hint_ready)
	var turns = record(manager.turn_started)
	await manager.turn_started
	assert_eq(Array(manager.get_awaited_seats()), [0, 1, 2])
	assert_true(manager.request_hint())
	await until(func(): return hints.size() == 1 and manager.get_awaited_seats().size() == 1, 2000)
	assert_eq(turns, [[0], [1], [2]])
	assert_true(manager.play(hints[0][0]))
