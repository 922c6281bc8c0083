extends "classics_case.gd"


func after_each():
	await super()
	for file in DirAccess.get_files_at("user://"):
		if file.begins_with("classic"):
			DirAccess.remove_absolute("user://" + file)


func play_match(game_name, pointer):
	open(classic(game_name), 4)
	manager.wait_scale = 0.02
	var results = record(table.finished)
	while not manager.get_view().get("match_over"):
		if await my_turn():
			if not await make_move(pointer):
				return
			continue
		await until(func(): return part("ResultSheet").visible)
		await seconds(0.6)
		if not manager.get_view().match_over:
			await pointer.tap(button("Next round"))
			await until(func(): return not is_over())
	await until(func(): return part("ResultSheet").visible)
	assert_eq(results.size(), 1, game_name)
	var totals = manager.get_view().match_scores
	var sides := [0, 1] if game_name in ["spades", "euchre"] else [0, 1, 2, 3]
	var tiles = part("ResultSheet").get_node("%Totals").get_children()
	assert_eq(
		tiles.map(func(tile): return tile.get_node("%Total").text),
		sides.map(func(side): return str(totals[side]))
	)


func test_a_whole_match_of_each_by_mouse_on_a_desktop():
	for game_name in NAMES:
		await play_match(game_name, mouse)


func test_a_whole_match_of_each_by_finger_on_a_phone():
	for index in NAMES.size():
		await resize(SHAPES.upright if index % 3 == 0 else SHAPES.sideways)
		await play_match(NAMES[index], finger())


func test_a_pass_is_three_cards_and_what_arrives_is_named():
	open(classic("hearts"), 4)
	await my_turn()
	for index in 3:
		assert_true(button("Pass").disabled)
		await mouse.tap(grip_of(hand()[index * 4]))
		await mouse.move(Vector2.ZERO)
		await seconds(0.5)
	await mouse.tap(button("Pass"))
	await until(func(): return part("Status").text.begins_with("You get the "))
	assert_false("{" in part("Status").text)
	await my_turn()
	assert_eq(hand().size(), 13)
	await mouse.tap(button("Undo"))
	await my_turn()
	assert_eq(values().phase, "passing")
	assert_eq(manager.get_legal_moves().size(), 13 + 286)


func test_a_refused_card_says_why():
	open(classic("spades"), 4)
	await my_turn()
	await mouse.tap(grip_of(hand()[0]))
	await until(func(): return part("Status").text == "Make your bid first")
	await play_until("playing", 0)
	await mouse.tap(grip_of(hand()[-1]))
	await until(func(): return part("Status").text == "Spades have not been broken")
	assert_eq(hand().size(), 13)


func test_the_plates_show_bids_tricks_bags_the_dealer_and_who_is_alone():
	open(classic("spades"), 4)
	await play_until("playing")
	assert_eq(notes()[0], "0/3 · 0 bags")
	assert_eq(table.board.plates.map(func(it): return it.is_dealer), [false, false, false, true])
	open(classic("euchre"), 4)
	await play_until("going_alone")
	manager.play("alone")
	await my_turn()
	assert_eq([notes()[0], notes()[2]], ["Alone: 0", "Sits out"])


func test_after_an_undo_each_card_lies_before_its_seat_and_the_last_trick_is_known():
	open(classic("euchre"), 4)
	await play_until("going_alone")
	manager.play("alone")
	await play_until("playing", 2, 1)
	var ring = table.board.zones.filter(func(zone): return zone.name == "trick")[0].pool
	var look := func():
		var last = table.board.get_last_trick()
		var plays = last.plays.map(func(it): return [it.seat, it.face.suit, it.face.rank])
		return [ring.get_cards().map(func(card): return ring.places[card]), last.winner, plays]
	var before = look.call()
	assert_eq([before[0], before[2].size()], [[1, 3], 3])
	manager.play(manager.get_legal_moves()[0])
	await until(func(): return values().tricks.reduce(func(sum, it): return sum + it) > 1)
	assert_true(manager.undo())
	await my_turn()
	assert_eq(look.call(), before)


func test_house_rules_are_played_saved_and_put_back():
	var options := {"passing": "right", "jack_of_diamonds": true, "target_score": 40}
	var saving := {"keeps_match": true, "save_path": "user://classic.json", "saved_match": 1}
	open(classic("hearts", options), 5, saving)
	await play_until("playing")
	var view := manager.get_view()
	assert_eq([view.values.pass, hand().size()], ["right", 10])
	assert_true(manager.save_match("user://classic_copy.json"))
	saving.save_path = "user://classic_copy.json"
	open(classic("hearts"), 4, saving)
	await my_turn()
	assert_eq(manager.get_view(), view)
	for option in options:
		assert_eq(manager.game.get(option), options[option])
	manager.game = classic("spades")
	assert_false(manager.load_match("user://classic_copy.json"))
	assert_true("hearts" in manager.load_details)


func test_house_rules_that_cannot_be_played_are_named():
	var found = classic("oh_hell", {"hand_size": 9}).check(7)
	assert_eq(found.size(), 1)
	assert_true("with 7 seats, hand_size must be a whole number from 1 to 7" in found[0])
	assert_true("needs 4 seats, not 3" in classic("euchre").check(3)[0])
	for game_name in NAMES:
		assert_eq(classic(game_name).check(4, 3), PackedStringArray())


func test_the_inspector_shows_only_the_house_rules():
	var shown := {}
	for game_name in NAMES:
		var names = classic(game_name).get_property_list().filter(_is_shown)
		shown[game_name] = " ".join(names.map(func(it): return it.name))
	assert_eq(
		shown,
		{
			"hearts": "title target_score passing jack_of_diamonds",
			"spades": "title target_score nil_bonus bag_penalty losing_score",
			"euchre": "title target_score stick_the_dealer",
			"oh_hell": "title hand_size allows_even_bids",
		}
	)


func test_a_hint_lights_three_cards_to_pass_and_names_a_bid():
	open(classic("hearts"), 4)
	await my_turn()
	var hints = record(manager.hint_ready)
	await mouse.tap(button("Hint"))
	await until(func(): return hints.size() == 1, 200_000)
	assert_eq(glowing().size(), 3)
	open(classic("oh_hell"), 4)
	await my_turn()
	hints = record(manager.hint_ready)
	await mouse.tap(button("Hint"))
	await until(func(): return hints.size() == 1, 200_000)
	var lit = choices().filter(func(it): return it.modulate == Color.WHITE)
	assert_eq(lit.map(func(it): return "bid:" + it.text), [hints[0][0]])


func test_a_finished_match_is_replayed_and_reviewed():
	# Taking the first legal move for a whole match makes several clear mistakes.
	open(classic("euchre"), 4)
	manager.auto_advance = true
	while not manager.get_view().get("match_over"):
		if await my_turn():
			var moves := manager.get_legal_moves()
			manager.play(moves[0])
		await frames(1)
	await until(func(): return part("ResultSheet").visible)
	await seconds(0.6)
	await mouse.tap(part("ResultSheet").get_node("%Replay"))
	await until(func(): return "%" not in part("NextMark").text, 400_000)
	var comments := {}
	for step in part("Replay").replay.get_step_count():
		part("Timeline").value = step
		comments[part("Comment").text] = true
		await frames(2)
	var all := "\n".join(comments.keys())
	assert_true("Play ace of " in all and "Trump " in all and "was better" in all, all)


func _is_shown(property) -> bool:
	var is_own = not property.name.begins_with("resource_") and property.name != "script"
	return property.usage & PROPERTY_USAGE_EDITOR and is_own
