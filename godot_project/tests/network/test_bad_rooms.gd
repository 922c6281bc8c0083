extends "room_case.gd"
## What `test_bad_input.gd` tries, in protocol 2, and what a capture of a scripted game holds.


func test_every_bad_input_is_refused_with_a_reason_over_enet():
	await _try_bad_input(false)


func test_every_bad_input_is_refused_with_a_reason_over_websocket():
	await _try_bad_input(true)


func test_no_hidden_card_is_in_all_that_the_seats_and_a_spectator_receive():
	var server = seat_for(null)
	server.serve_one_table(port, one_round("crazy-eights"), 3)
	var peers = await _seat(3, false, true)
	await _play_to_the_end(peers)
	server.save_match("user://captured.json")
	var moves = (
		JSON.parse_string(FileAccess.get_file_as_string("user://captured.json")).rounds[0].moves
	)
	var sights = []
	for peer in peers:
		var views = peer.capture.filter(func(text): return text.begins_with('{"type":"view"'))
		assert_eq(views.size(), moves.size() + 1)
		assert_eq(cards_in(" ".join(peer.capture)), cards_in(" ".join(views)))
		sights.append(views.map(cards_in))
	for step in moves.size() + 1:
		# A spectator sees the first discard and the cards played, and no two seats share any other.
		var played = cards_in(" ".join(moves.slice(0, step) + sights[0][0]))
		assert_eq([sights[0][0].size(), sights[0][step]], [1, played])
		var held = []
		for seat in 3:
			var own = sights[seat + 1][step].filter(func(card): return card not in played)
			var count = func(verb): return moves.slice(0, step).filter(_is.bind(seat, verb)).size()
			assert_eq(own.size(), 5 + count.call("draw") - count.call("play"))
			assert_false(own.any(held.has))
			held += own


func test_a_guest_survives_nonsense_from_its_host():
	var liar = add(RawPeer.new(port, false, true))
	var guest = seat_for(List.make("hearts"))
	guest.manager.set_zone_pool("hand", add(Hand.new()), 0)
	var shown = record(guest.manager.match_changed)
	guest.join(LOOPBACK, port)
	await within(10.0, func(): return not liar.capture.is_empty())
	var capture = FileAccess.get_file_as_string("res://../rust/net/tests/data/protocol-2.txt")
	var honest = Array(capture.split("\n")).filter(func(line): return line.begins_with("host "))
	honest = honest.map(func(line): return line.trim_prefix("host "))
	var first = honest.find_custom(func(text): return '"type":"view"' in text)
	shown.clear()
	for text in honest.slice(0, first):
		liar.send(text.to_utf8_buffer())
	for nonsense in [
		var_to_bytes_with_objects(Resource.new()),
		Crypto.new().generate_random_bytes(300),
		{"type": "view", "view": 7},
		honest[first].replace('"index":null', '"index":99999999999').to_utf8_buffer(),
		honest[first].replace('"round":0', '"round":99999999').to_utf8_buffer(),
		honest[first].replace('"from":0', '"from":999').to_utf8_buffer(),
	]:
		liar.send(nonsense)
	await pause_for(0.3)
	assert_eq([shown, guest.status], [[], NetworkTable.STATUS_WAITING])

	var odd = honest[first].replace('"rank":14', '"rank":-9,"data":4000000000')
	liar.send(odd.replace('"opening"', '"cards":[[4000000000,7]],"opening"').to_utf8_buffer())
	await within(10.0, func(): return guest.manager.get_awaited_seat() >= 0)


func _is(move: String, seat: int, verb: String) -> bool:
	return move.begins_with("%d %s" % [seat, verb])


func _seat(count: int, websocket: bool, with_spectator := false) -> Array:
	var peers = []
	for want in (
		(["watch"] if with_spectator else []) + range(count).map(func(_seat): return "seat")
	):
		var peer = await raw_peer(port, websocket)
		peer.send(greeting(peer, "crazy-eights", CODE, want))
		await within(10.0, func(): return "players" in peer.latest)
		peers.append(peer)
	for peer in peers.slice(-count):
		peer.send({"type": "ready", "step": 0})
	await within(10.0, func(): return peers.all(func(each): return "view" in each.latest))
	return peers


func _move(peer, choice := "") -> Dictionary:
	var shown = peer.latest.view
	choice = choice if choice else shown.view.offers[0].name
	return {"type": "move", "step": int(shown.step), "seat": int(shown.view.seat), "move": choice}


func _play_to_the_end(peers: Array) -> void:
	var answered = {}
	var play = func():
		for peer in peers:
			if peer.latest.view.turn != null and answered.get(peer) != peer.latest.view.step:
				answered[peer] = peer.latest.view.step
				peer.send(_move(peer))
		return peers.all(func(each): return each.latest.view.view.standing.over)
	await within(40.0, play)


func _try_bad_input(websocket: bool) -> void:
	var server = seat_for(null)
	server.transport = int(websocket)
	server.serve_one_table(port, one_round("crazy-eights"), 2)
	var players = await _seat(2, websocket)
	var mover = players[0]
	var waiter = players[1]
	var legal = _move(mover)
	for case in [
		[greeting(mover, "crazy-eights"), "table_full"],
		[greeting(mover, "hearts"), "other_game"],
		[mover.hello(CODE, 3), "wrong_version"],
		[legal, "not_seated"],
		[greeting(mover, "crazy-eights", "WRONG"), "wrong_code"],
	]:
		await assert_refused(await raw_peer(port, websocket), [case[0]], case[1])

	await assert_refused(waiter, [_move(waiter, legal.move)], "out_of_turn")
	await assert_refused(waiter, [legal], "other_seat")
	await assert_refused(mover, [_move(mover, "play:1X")], "illegal_move")
	await assert_refused(mover, [Crypto.new().generate_random_bytes(200)], "garbage")
	await assert_refused(mover, [var_to_bytes_with_objects(Resource.new())], "garbage")
	await assert_refused(mover, [legal.merged({"padding": " ".repeat(16 * 1024)})], "too_large")
	var flood = range(80).map(func(stamp): return {"type": "ping", "stamp": stamp})
	await assert_refused(waiter, flood, "too_fast")
	assert_false(mover.capture.any(func(text): return "pong" in text))
	assert_eq(server.get_server_counts().moves, 0)

	await assert_refused(mover, [legal, legal], "stale")
	assert_eq(server.get_server_counts().moves, 1)
	await _play_to_the_end(players)
	assert_eq(mover.latest.view.view.standing, waiter.latest.view.view.standing)
