extends "room_case.gd"
## Servers and guests in processes of their own, as the command line starts them.

const GAMES := ["hearts", "crazy-eights"]


func test_a_guest_and_the_server_are_killed_over_enet():
	await _play_through_kills([])


func test_a_guest_and_the_server_are_killed_over_websocket():
	await _play_through_kills(["--websocket"])


func test_the_flags_of_one_table_work_for_any_game_and_a_guest_learns_which():
	var flags = ["--rules", "euchre", "--rounds", 1, "--bots", 2]
	var host = await launch_host("--host", port, flags)
	var processes = [host, launch_guest(port)]
	await within(60.0, func(): return processes.all(func(each): return each.has_ended()))
	for process in processes:
		assert_eq([process.exit_code(), process.result()], [0, host.result()], process.output)
		assert_false(process.has_said("ERROR") or process.has_said("--join"), process.output)
	assert_eq(host.result().split(" ").size(), 5)


func _serve(flags: Array) -> GameProcess:
	var games = ["--rules", ",".join(GAMES), "--rounds", 1, "--bots", 2, "--max-tables", 2]
	var server = launch(["--serve", port, "--bind", LOOPBACK, "--bot-delay", 0] + games + flags)
	await within(30.0, server.has_said.bind("code: "))
	return server


func _join(player: NetworkTable, game: String, flags: Array) -> GameProcess:
	var place = ["--join", "%s:%d" % [LOOPBACK, port], "--code", player.join_code]
	return launch(place + ["--rules", game, "--autoplay", "--level", "random"] + flags)


## At each of two tables sit a player in this process, one in another, and two bots.
func _play_through_kills(flags: Array) -> void:
	var health = free_port()
	var server = await _serve(flags + ["--health", health])
	var players = GAMES.map(func(game): return seat_for(List.make(game)))
	var late = seat_for(List.make("hearts"))
	var failures = record(late.failed)
	for player in players + [late]:
		player.transport = flags.size()
		player.join_new_table(LOOPBACK, port)
		await within(15.0, func(): return player.status != NetworkTable.STATUS_CONNECTING)
	assert_eq(failures, [["The server has no room for another table"]])
	var guests = [0, 1].map(func(at): return _join(players[at], GAMES[at], flags))
	await within(30.0, func(): return players.all(func(each): return each.is_seat_ready(1)))
	await begin_at(players)
	for player in players:
		await play_some(player, 1)

	var views = players.map(func(each): return each.manager.get_view())
	guests[0].kill()
	server.kill()
	server = await _serve(flags + ["--health", health])
	guests[0] = _join(players[0], GAMES[0], flags)
	await within(30.0, guests[0].has_said.bind("status: playing"))
	await within(30.0, func(): return players.all(func(each): return each.get_latency() >= 0.0))
	assert_eq(players.map(func(each): return each.manager.get_view().zones), views.map(_zones))
	assert_eq([(await ask_health(health)).tables, await ask_health(health, "room")], [2.0, {}])

	await play_at(players, func(): return players.all(is_over_at))
	await within(30.0, func(): return guests.all(func(each): return each.has_ended()))
	for at in 2:
		assert_eq([guests[at].exit_code(), guests[at].result()], [0, scores_at(players[at])])
		assert_true(server.has_said("table %s resumed: %s" % [players[at].join_code, GAMES[at]]))
		assert_true(server.has_said(guests[at].result()))
	var code = players[0].join_code
	players[0].leave()
	await within(10.0, server.has_said.bind("table %s closed: finished" % code))
	server.terminate()
	await within(10.0, server.has_ended)
	assert_eq(server.exit_code(), 0)
	assert_true(server.has_said("stopping"))
	for process in guests + [server]:
		assert_false(process.has_said("ERROR") or process.has_said("WARNING"), process.output)


func _zones(view: Dictionary) -> Dictionary:
	return view.zones
