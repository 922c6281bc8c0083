extends "scene_case.gd"
## Whole matches on the addon's table, and what surrounds them.


## Each seat has a row of face-down cards, one of which it may look at.
class Peek:
	extends BaizeGame

	var is_private := true

	func _setup(on):
		on.add_zone("stock", BaizeState.SEEN_BY_NONE)
		on.add_seat_zone("row", BaizeState.SEEN_BY_NONE, BaizeState.LAYOUT_ROW)
		on.add_standard_deck("stock")
		on.deal("stock", "row", 3, BaizeState.ALL_SEATS)
		for seat in on.seats:
			on.reveal(on.get_cards("row", seat)[0], seat if is_private else BaizeState.ALL_SEATS)

	func _offer_moves(on, _seat):
		on.offer_choice("pass")

	func _play(on, _seat, _move):
		on.next_turn()


func result() -> Array:
	return texts(part("ResultSheet"))


func play_round(pointer = mouse):
	while await my_turn():
		if not await tap_move(pointer):
			return
	await until(func(): return part("ResultSheet").visible)
	await seconds(0.5)


func test_with_nothing_set_it_plays_grid_trumps_by_single_taps():
	open(null)
	var outcomes = record(table.finished)
	await play_round(finger())
	assert_eq(manager.rules.title, "Grid Trumps")
	assert_has(result(), "Classic")
	await mouse.tap(button("Next round"))
	await until(func(): return not is_over())
	await play_round()
	assert_eq(outcomes.size(), 1)


func test_one_tap_can_be_turned_off():
	open(TrickRules.from_preset("german-whist"), 2, {"one_tap_plays": false})
	await my_turn()
	var changes = record(manager.match_changed)
	await mouse.tap(grip_of(glowing()[0]))
	await seconds(1.0)
	assert_eq(changes, [])
	await mouse.double_tap(grip_of(glowing()[0]))
	await until(func(): return changes.size() > 0)


func test_a_match_on_a_phone_ends_in_a_result_a_replay_and_a_rematch():
	await resize(SHAPES.upright)
	open(Eights.new(), 4, {"seat_2/name": "[b]Ada"})
	var outcomes = record(table.finished)
	await play_round(finger())
	var last = manager.get_view()
	assert_eq(outcomes, [[1 if 0 in last.winners else -1]])
	assert_has(result(), "[b]Ada")
	assert_has(result()[0], table.players.get_seat_name(last.winners[0]))

	await finger().tap(button("Watch the replay"))
	await seconds(0.5)
	assert_eq(manager.get_view().zones["hand/0"].size(), 5)
	assert_has(part("Comment").text, "Next, You: ")
	await finger().tap(button("One move on"))
	await finger().tap(button("Close the replay"))
	await until(func(): return part("ResultSheet").visible)
	assert_eq([manager.get_view(), outcomes.size()], [last, 1])

	await seconds(0.5)
	await finger().tap(button("Rematch"))
	await until(func(): return not is_over())
	await play_round(finger())
	assert_eq(outcomes.size(), 2)


func test_a_result_names_more_than_two_sides_and_a_game_alone_is_no_match():
	var game := Pairs.new()
	game.match_rounds = 2
	open(game, 3)
	await play_on(4)
	await until(func(): return part("ResultSheet").visible)
	assert_has(result(), "The match stands at You\u00a04, Alder\u00a04, Birch\u00a04")
	open(Pairs.new(), 1)
	await play_on(12)
	await until(func(): return part("ResultSheet").visible)
	assert_eq(result()[0], "You win")


func test_a_gamepad_plays_a_round_and_goes_on():
	open(Eights.new(), 3)
	await my_turn()
	await pad(JOY_BUTTON_DPAD_RIGHT)
	for press in 400:
		if not await my_turn():
			break
		var focused = get_viewport().gui_get_focus_owner()
		var is_ready = focused in glowing() or (focused and focused.get_parent() == part("Choices"))
		await pad(
			(
				JOY_BUTTON_A
				if is_ready
				else [JOY_BUTTON_DPAD_UP, JOY_BUTTON_DPAD_LEFT, JOY_BUTTON_DPAD_DOWN][press % 3]
			)
		)
		if is_ready and focused is Card and focused.state == Card.STATE_HOLDING:
			await pad(JOY_BUTTON_A)
	await until(func(): return part("ResultSheet").visible)
	assert_true(button("Rematch").has_focus())


func test_plates_prompt_refusal_hint_and_undo():
	open(Whist.new(), 4)
	await play_on(1)
	while glowing().size() == table.board.hand.pool.get_item_count():
		await play_on(1)
	assert_eq(
		table.board.plates.map(func(it): return it.theme_type_variation == &"ActiveBadge"),
		[true, false, false, false]
	)
	assert_has(texts(table.board.plates[1]), "Alder")
	var dimmed = table.board.hand.pool.get_cards().filter(func(card): return not card.highlighted)
	await mouse.tap(grip_of(dimmed[0]))
	await until(func(): return "You must follow" in part("Status").text)
	await mouse.tap(button("Hint"))
	await until(func(): return "% chance" in part("Status").text, 10_000_000)
	assert_eq(glowing().size(), 1)
	var view = manager.get_view()
	await tap_move()
	await my_turn()
	await mouse.tap(button("Undo"))
	await my_turn()
	assert_eq(manager.get_view(), view)


func test_each_card_of_a_trick_lies_before_its_seat_also_after_an_undo():
	open(Whist.new(), 4)
	await play_on(1)
	while manager.get_view().zones.trick.size() < 2:
		await play_on(1)
	for is_undone in [false, true]:
		await seconds(1.0)
		var pool = manager.get_zone_pool("trick")
		var ways = pool.get_cards().map(func(it): return centre_of(it) - centre_of(pool))
		assert_near(ways[-1].normalized(), Vector2.RIGHT, 0.1, str(is_undone))
		assert_near(ways[-2].normalized(), Vector2.UP, 0.1)
		await play_on(1)
		manager.undo()
		await my_turn()


func test_the_last_trick_and_the_score_sheet():
	open(Whist.new(), 4)
	await my_turn()
	assert_true(button("Last trick").disabled)
	var tricks = record(manager.game_announced)
	await play_on(1)
	await mouse.tap(button("Last trick"))
	var shown = texts(part("LastTrickSheet"))
	assert_eq(shown.slice(1), ["You", "Alder", "Birch", "Cedar"])
	assert_has(shown[0], table.players.get_seat_name(tricks[0][1]))
	await key(KEY_ESCAPE)
	await play_round()
	var scores = manager.get_view().scores
	var sums = [str(scores[0] + scores[2]), str(scores[1] + scores[3])]
	await mouse.tap(button("Next round"))
	await until(func(): return not is_over())
	await my_turn()
	await mouse.tap(part("Scores"))
	var head = ["Round", "You & Birch", "Alder & Cedar"]
	var rows = head + ["1"] + sums + ["2", "0", "0", "Total"] + sums
	assert_eq(texts(part("ScoreSheet").get_node("%Rows")), rows)


func test_two_people_pass_the_device_and_never_see_the_other_hand():
	open(Eights.new(), 3, {"seat_1/player": Players.PERSON, "seat_1/name": "Bo"})
	var holder = [-1]
	var leaks = []
	var watch = func():
		var seat = manager.get_view().get("seat", -1)
		if manager.state != Manager.STATE_IDLE and part("Area").visible and seat != holder[0]:
			leaks.append(seat)
	RenderingServer.frame_pre_draw.connect(watch)
	get_tree().process_frame.connect(watch)
	var asked := []
	while await my_turn():
		if part("QuestionSheet").visible:
			holder[0] = manager.get_view().seat
			asked.append(texts(part("QuestionSheet"))[0])
			await seconds(0.5)
			await mouse.tap(button("I am " + table.players.get_seat_name(holder[0])))
			await seconds(1.0)
			var held = table.board.hand.pool.get_cards()
			assert_true(held.all(func(card): return card.face_up))
			assert_eq(held.size(), manager.get_view().zones["hand/%d" % holder[0]].size())
			assert_has(texts(table.board.plates[0]), table.players.get_seat_name(holder[0]))
		if not await tap_move():
			break
	RenderingServer.frame_pre_draw.disconnect(watch)
	get_tree().process_frame.disconnect(watch)
	assert_eq(asked.slice(0, 2), ["Pass the device to Player 1", "Pass the device to Bo"])
	assert_eq(leaks, [])


func test_two_people_share_a_trick_game_too():
	open(TrickRules.from_preset("german-whist"), 2, {"seat_1/player": Players.PERSON})
	for seat in 2:
		await until(func(): return button("I am Player %d" % (seat + 1)) != null)
		await seconds(0.5)
		await mouse.tap(button("I am Player %d" % (seat + 1)))
		await my_turn()
		await seconds(1.0)
		assert_true(glowing().all(func(card): return card.owner_pool == manager.near_hand))
		await tap_move()


func test_a_game_with_no_secret_hands_needs_no_passing():
	open(Pairs.new(), 2, {"seat_1/player": Players.PERSON})
	await play_on(1)
	assert_eq([manager.get_awaited_seat(), part("QuestionSheet").visible], [1, false])


func test_a_card_that_one_person_may_look_at_needs_passing():
	open(Peek.new(), 2, {"seat_1/player": Players.PERSON})
	for seat in 2:
		await until(func(): return button("I am Player %d" % (seat + 1)) != null)
		assert_false(part("Area").visible)
		await seconds(0.5)
		await mouse.tap(button("I am Player %d" % (seat + 1)))
		await my_turn()
		await tap_move()


func test_without_secrets_the_table_still_turns_to_the_person_to_move():
	var game := Peek.new()
	game.is_private = false
	open(game, 2, {"seat_1/player": Players.PERSON})
	await play_on(1)
	assert_false(part("QuestionSheet").visible)
	assert_has(texts(table.board.plates[0]), "Player 2")


func test_a_player_that_is_set_in_a_match_sits_down_for_the_next():
	open(Pairs.new(), 2)
	await my_turn()
	table.players.set_player(1, Players.PERSON)
	await play_round()
	assert_has(result(), "You")
	await mouse.tap(button("Rematch"))
	assert_eq([table.players.list_people(), table.players.get_bot(1)], [[0, 1], null])


func test_start_match_takes_up_other_properties():
	open(null)
	await my_turn()
	for each in [[Eights.new(), 6], [Whist.new(), 2], [Gin.new(), 2], [null, 2]]:
		table.game = each[0]
		table.seats = each[1]
		table.start_match()
		await frames(2)
		await my_turn()
		await seconds(1.0)
		assert_eq(table.board.plates.size(), 4 if each[0] is Whist else each[1])
		assert_eq(table.find_children("Hand_*", "Hand", true, false).size(), table.board.seats)
		assert_true(await tap_move())


func test_broken_rules_are_shown():
	var game = Whist.new()
	game.team_count = 5
	expect_error("cannot make 5 teams")
	open(game, 4)
	await seconds(0.5)
	assert_eq(
		texts(part("QuestionSheet")), ["The game has stopped", "4 seats cannot make 5 teams."]
	)
