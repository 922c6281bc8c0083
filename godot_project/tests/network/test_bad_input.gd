extends "network_case.gd"
## A real host gets every kind of bad input, and a real guest gets a host that talks nonsense.


func test_every_bad_input_is_refused_with_a_reason_over_enet():
	await _try_bad_input(false)


func test_every_bad_input_is_refused_with_a_reason_over_websocket():
	await _try_bad_input(true)


func test_no_hidden_card_or_seed_is_in_all_that_a_guest_receives():
	var port = free_port()
	var path = ProjectSettings.globalize_path("user://captured-match.json")
	var host = await launch_host("--host", port, ["--record", path, "--seed", 987654321])
	var guest = await raw_peer(port)
	guest.send(guest.hello(CODE))
	await _play_to_the_end([guest])
	await assert_agree([host], 52)

	var rounds = JSON.parse_string(FileAccess.get_file_as_string(path)).rounds
	var steps := {}
	for text in guest.capture:
		assert_false("seed" in text or "987654321" in text)
		var message = JSON.parse_string(text)
		var allowed = []
		if message.get("view"):
			steps[message.step] = true
			# The rules list the whole deck, in the same order for every deal.
			assert_true(message.view.rules.deck.begins_with("2C 3C 4C 5C"))
			message.view.rules.erase("deck")
			allowed = _seen_at(rounds, int(message.step))
		assert_eq(cards_in(JSON.stringify(message)), allowed)
	assert_eq(steps.size(), 2 * 54)

	# The seed did not decide the deal.
	bare_table(987654321)
	await until(func(): return manager.get_awaited_seat() == 0)
	var dealt = Array(rounds[0].deal.split(" ")).slice(0, 10)
	assert_ne(Array(manager.get_view().sides[0].grid), dealt)


func test_a_guest_survives_nonsense_from_its_host():
	var port = free_port()
	var liar = add(RawPeer.new(port, false, true))
	var network = network_table()
	var shown = record(manager.match_changed)
	network.join(LOOPBACK, port)
	await within(10.0, func(): return not liar.capture.is_empty())
	shown.clear()

	var saved = FileAccess.get_file_as_string("res://../rust/net/tests/data/guest-v1.json")
	var honest = '{"type":"state",' + saved.get_slice('"state": {', 1).strip_edges().left(-8)
	for nonsense in [
		var_to_bytes_with_objects(Resource.new()),
		Crypto.new().generate_random_bytes(300),
		"x".repeat(100_000).to_utf8_buffer(),
		{"type": "state", "view": 7},
		{"type": "launch"},
		honest.replace('"stock_count": 0', '"stock_count": 255').to_utf8_buffer(),
		honest.replace('"grid_columns": 5', '"grid_columns": 200').to_utf8_buffer(),
		honest.replace('"round": 0', '"round": 255').to_utf8_buffer(),
	]:
		liar.send(nonsense)
	await pause_for(0.3)
	assert_eq(shown, [])
	assert_eq(network.status, NetworkTable.STATUS_CONNECTING)

	liar.send(honest.replace("Ada", "[b]A\\n\\u0000da").to_utf8_buffer())
	await within(10.0, has_status(network, NetworkTable.STATUS_PLAYING))
	assert_eq(network.get_seat_name(0), "[b]A da")
	assert_eq(shown.size(), 1)


func _try_bad_input(websocket: bool) -> void:
	var port = free_port()
	var flags = ["--rules", SHORT_RULES] + (["--websocket"] if websocket else [])
	var server = await launch_host("--serve", port, flags)
	var players = []
	for seat in 2:
		players.append(await raw_peer(port, websocket))
		players[seat].send(players[seat].hello(CODE))
		await within(10.0, func(): return not players[seat].state.is_empty())
	var mover = players[0]
	var waiter = players[1]
	await within(10.0, mover.is_to_move)

	for case in [
		[mover.hello(CODE), "table_full"],
		[mover.hello(CODE, 2), "wrong_version"],
		[mover.move(mover.legal_move()), "not_seated"],
		[mover.hello("WRONG"), "wrong_code"],
		[mover.hello("WRONG"), "wrong_code"],
	]:
		await assert_refused(await raw_peer(port, websocket), [case[0]], case[1])
	var guessers = [await raw_peer(port, websocket), await raw_peer(port, websocket)]
	for guesser in guessers:
		guesser.send(guesser.hello("WRONG"))
	await within(10.0, func(): return guessers.all(func(each): return not each.refusals.is_empty()))
	var verdicts = guessers[0].refusals + guessers[1].refusals
	assert_true("wrong_code" in verdicts and "too_many_tries" in verdicts)

	var legal = mover.move(mover.legal_move())
	await assert_refused(waiter, [waiter.move(mover.legal_move())], "out_of_turn")
	await assert_refused(waiter, [legal], "other_seat")
	await assert_refused(mover, [mover.move("2C")], "illegal_move")
	await assert_refused(mover, [Crypto.new().generate_random_bytes(200)], "garbage")
	await assert_refused(mover, [var_to_bytes_with_objects(Resource.new())], "garbage")
	await assert_refused(mover, [legal.merged({"padding": " ".repeat(16 * 1024)})], "too_large")
	var flood = range(80).map(func(stamp): return {"type": "ping", "stamp": stamp})
	await assert_refused(waiter, flood, "too_fast")
	# Nothing that one guest sends reaches the other.
	assert_false(mover.capture.any(func(text): return "pong" in text))
	assert_eq([mover.state.step, waiter.state.step], [1.0, 1.0])

	await assert_refused(mover, [legal, legal], "stale")
	assert_eq(mover.state.step, 2.0)
	await _play_to_the_end(players)
	await assert_agree([server], 6)
	assert_eq(server.result(), "result: %d-%d" % waiter.state.view.standing.tricks)
	assert_has(server.output, "refused: The message is over the limit of 16 KB")


func _play_to_the_end(players: Array) -> void:
	var answered = {}
	var play = func():
		for player in players.filter(func(each): return each.state.get("view") != null):
			if answered.get(player) == player.state.step:
				continue
			answered[player] = player.state.step
			if player.state.view.standing.over:
				player.send({"type": "leave"})
			elif player.state.view.to_move == null:
				player.send({"type": "ready", "step": int(player.state.step)})
			elif player.is_to_move():
				player.send(player.move(player.legal_move()))
		return players.all(func(each): return each.is_closed())
	await within(40.0, play)


## The cards that seat 1 has had sight of at a step, by the rules of Grid Trumps.
func _seen_at(rounds: Array, step: int) -> Array:
	@warning_ignore("integer_division")
	var number := (step - 1) / 54
	var deal = Array(rounds[number].deal.split(" "))
	var moves = rounds[number].moves.slice(0, (step - 1) % 54)
	var played = moves.slice(1)
	var seen = deal.slice(0, 10) + deal.slice(26, 36) + played
	var taken = played.slice(0, played.size() - played.size() % 2)
	for slot in range(10) + range(26, 36):
		if deal[slot] in taken:
			seen.append(deal[slot + 10])

	var own = deal.slice(26) if number == 0 else deal.slice(0, 26)
	var unlocked = own.slice(0, 20).all(func(card): return card in taken)
	for index in range(0, taken.size(), 2):
		var led = taken[index]
		var answer = taken[index + 1]
		var higher = "23456789TJQKA".find(answer[0]) > "23456789TJQKA".find(led[0])
		var answer_wins = higher if answer[1] == led[1] else answer[1] == moves[0][-1]
		unlocked = unlocked or (answer if answer_wins else led) in own
	return cards_in(" ".join(seen + (own.slice(20) if unlocked else [])))
