extends "table_case.gd"
## A drop is judged by the match as it is now, and by the pool's own rules.


func drag_to_play(card: Card, pointer: Pointer):
	await pointer.drag(grip_of(card), centre_of(manager.play_zone))


func test_a_legal_card_that_is_dropped_as_a_trick_is_collected_is_played():
	bare_table()
	opponent.free()
	await play_until(func(): return manager.state == Manager.STATE_LEADING)
	opponent = seat_ai(1)
	manager.wait_scale = 0.2
	var open_cards = func():
		var moves = manager.get_seat_moves(0)
		return manager.near_grid.get_cards().filter(func(card): return notation(card) in moves)
	while not (manager.state == Manager.STATE_COLLECTING and open_cards.call()) and not is_over():
		if manager.get_awaited_seat() == 0:
			manager.play(manager.get_legal_moves()[0])
		await frames()
	manager.wait_scale = 1000.0
	var card: Card = open_cards.call()[0]
	var refusals := [record(manager.move_refused), record(manager.play_zone.drop_refused)]
	var played := record(manager.card_played)
	await drag_to_play(card, mouse)
	assert_eq(manager.state, Manager.STATE_COLLECTING)
	manager.wait_scale = 0.0
	await frames(3)
	assert_eq(refusals, [[], []])
	assert_eq(played[0][0], card)


func test_a_card_that_the_play_zone_refuses_goes_home():
	bare_table()
	await play_until(func(): return manager.state == Manager.STATE_LEADING)
	manager.play_zone.accept_rule = func(_items): return false
	var changes := record(manager.match_changed)
	var refused := record(manager.play_zone.drop_refused)
	var card: Card = glowing()[0]
	var home := card.owner_pool
	for pointer in [mouse, finger()]:
		await drag_to_play(card, pointer)
		await until(card.is_settled)
	await mouse.fling(card, (centre_of(manager.play_zone) - centre_of(card)).normalized() * 700.0)
	await until(card.is_settled)
	assert_eq([changes, refused.size(), card.owner_pool], [[], 3, home])

	manager.play_zone.accept_rule = Callable()
	await drag_to_play(card, mouse)
	assert_ne(changes, [])


func test_a_trump_marker_that_the_play_zone_refuses_is_not_chosen():
	bare_table()
	manager.choice_zone = manager.far_hand
	manager.far_hand = add(Hand.new())
	manager.rules = TrickRules.from_preset("saat-aath")
	manager.play_zone.accepts_drops = false
	await my_turn()
	var changes := record(manager.match_changed)
	var refused := record(manager.play_zone.drop_refused)
	await drag_to_play(manager.choice_zone.get_top_item(), mouse)
	assert_eq([changes, refused.size()], [[], 1])
