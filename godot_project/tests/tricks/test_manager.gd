extends "table_case.gd"


func before_each():
	bare_table()


func must_follow():
	return manager.state == Manager.STATE_RESPONDING and unplayable().size() > 0


func unplayable():
	return manager.near_grid.get_cards().filter(func(card): return not card.highlighted)


func test_a_table_with_no_script_is_playable():
	assert_true(await play_round("mouse"))
	assert_true(await my_turn() or await until(func(): return not is_over()), "round 2 is dealt")
	await my_turn()
	assert_eq(manager.get_view().round, 1)


func test_the_deal_fills_every_zone():
	await my_turn()
	for zone in ["near_grid", "near_bottom_grid", "far_grid", "far_bottom_grid"]:
		assert_eq(manager.get(zone).get_item_count(), 10, zone)
	assert_eq(manager.near_hand.get_item_count(), 6)
	assert_eq(manager.state, Manager.STATE_CHOOSING_TRUMP)
	var front_row = range(5).map(func(column): return manager.near_grid.get_item_at(0, column))
	assert_true(glowing().size() == 5 and glowing().all(func(card): return card in front_row))
	var far_front = manager.get_view().sides[1].grid[0]
	assert_eq(notation(manager.far_grid.get_item_at(1, 0)), far_front, "front rows face each other")


func test_a_hidden_card_has_no_suit_or_rank():
	var seen = {}
	while await my_turn():
		var view = manager.get_view()
		var known = view.played + view.sides[0].hand + view.sides[0].grid + view.sides[1].grid
		for card in cards():
			if card.rank != 0:
				assert_has(known, notation(card))
				seen[notation(card)] = true
			elif card.owner_pool != manager.trump_zone:
				assert_eq([card.suit, card.face_up], [Card.SUIT_NONE, false])
		assert_true(manager.far_hand.get_cards().all(func(card): return card.rank == 0))
		manager.play(manager.get_legal_moves()[0])
	assert_gt(seen.size(), 40)


func test_a_round_passes_through_every_state_and_signal():
	var states = record(manager.state_changed)
	var played = record(manager.card_played)
	var won = record(manager.trick_won)
	var trumps = record(manager.trump_chosen)
	var rounds = record(manager.round_over)
	var matches = record(manager.match_over)
	seat_ai(0)
	await until(func(): return matches.size() > 0, 2000)
	var visited = {}
	for change in states:
		visited[change[0]] = true
		visited[change[1]] = true
	assert_eq(visited.size(), 12)
	assert_eq([played.size(), won.size(), trumps.size(), rounds.size()], [104, 52, 2, 2])
	assert_eq(matches[0][0][0], won.count([0]))
	assert_eq(rounds[0][0][1] + rounds[1][0][1], won.count([1]))


func test_a_refused_card_goes_back_with_the_reason():
	await play_until(must_follow)
	var refusals = record(manager.move_refused)
	var card = unplayable()[0]
	var home = centre_of(card)
	await mouse.drag(card, manager.play_zone)
	await mouse.move(Vector2.ZERO)
	await seconds(1.0)
	assert_eq(refusals.size(), 1)
	assert_eq(refusals[0][0], card)
	assert_true(refusals[0][1].begins_with("You must "), refusals[0][1])
	assert_near(centre_of(card), home, 0.5)


func test_cards_that_are_not_the_players_stay_put():
	await play_until(must_follow)
	for card in [manager.far_grid.get_top_item(), manager.play_zone.get_top_item()]:
		var pool = card.owner_pool
		await mouse.drag(card, manager.near_hand)
		assert_eq(card.owner_pool, pool)
	var own = glowing()[0]
	var from = own.owner_pool
	await mouse.drag(grip_of(own), manager.near_tricks)
	assert_eq(own.owner_pool, from)


func test_bad_moves_from_code_change_nothing():
	await my_turn()
	var before = manager.get_view()
	var refusals = record(manager.move_refused)
	expect_error("banana")
	assert_false(manager.play("banana"))
	assert_false(manager.play("AS"))
	await frames(2)
	assert_eq(refusals.size(), 1)
	assert_eq(refusals[0][1], "You must choose trump first")
	assert_eq(manager.get_view(), before)


func test_without_an_ai_the_far_seat_is_a_persons():
	opponent.free()
	await my_turn()
	manager.play(manager.get_legal_moves()[0])
	await my_turn()
	await make_move("mouse")
	await until(func(): return manager.get_awaited_seat() == 1)
	await seconds(1.0)
	assert_true(glowing().all(func(card): return card.owner_pool == manager.far_grid))
	assert_true(await make_move("mouse"))


func test_the_viewing_seat_sits_near():
	manager.viewing_seat = 1
	opponent.seat = 0
	await my_turn()
	var view = manager.get_view()
	assert_eq(view.seat, 1)
	assert_eq(notation(manager.near_grid.get_item_at(0, 0)), view.sides[1].grid[0])


func test_undo_goes_back_to_the_players_last_decision():
	await my_turn()
	assert_false(manager.undo())
	await play_until(func(): return manager.get_view().played.size() >= 6)
	var before = manager.get_view()
	var card = glowing()[0]
	var home = centre_of(card)
	manager.play(notation(card))
	await my_turn()
	assert_true(manager.undo())
	await my_turn()
	assert_eq(manager.get_view(), before)
	assert_near(centre_of(card), home, 0.5)


func test_a_hint_leaves_one_legal_card_glowing():
	await play_until(func(): return manager.state == Manager.STATE_LEADING)
	var hints = record(manager.hint_ready)
	assert_true(manager.request_hint())
	await until(func(): return hints.size() > 0, 10_000_000)
	assert_has(manager.get_legal_moves(), hints[0][0])
	assert_true(hints[0][1] >= 0.0 and hints[0][1] <= 1.0)
	assert_eq(glowing().map(notation), [hints[0][0]])


func test_the_designers_accept_rule_is_left_alone():
	var rule = func(_items): return true
	manager.play_zone.accept_rule = rule
	await my_turn()
	assert_eq(manager.play_zone.accept_rule, rule)


func test_a_paused_table_stands_still():
	manager.wait_scale = 1.0
	await until(func(): return manager.near_bottom_grid.get_item_count() > 2)
	get_tree().paused = true
	var count = manager.deck.get_item_count()
	await seconds(1.0)
	assert_eq(manager.deck.get_item_count(), count)
