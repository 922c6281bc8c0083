extends "network_case.gd"
## Whole matches between real processes, as the command line starts them.


func test_a_whole_match_over_enet():
	var port = free_port()
	var host = await launch_host("--host", port, ["--rounds", 1])
	await assert_agree([host, launch_guest(port)], 26)


func test_a_whole_match_over_websocket():
	var port = free_port()
	var host = await launch_host("--host", port, ["--websocket", "--rules", SHORT_RULES])
	await assert_agree([host, launch_guest(port, ["--websocket"])], 6)


func test_a_whole_match_through_a_server_with_both_guests_on_one_machine():
	var port = free_port()
	var server = await launch_host("--serve", port, ["--rules", SHORT_RULES, "--rounds", 2])
	await assert_agree([server, launch_guest(port), launch_guest(port)], 12)


func test_a_match_through_a_relay_with_loss_and_delay():
	var port = free_port()
	var host = await launch_host("--host", port, ["--rules", SHORT_RULES])
	var relay = add(Relay.new(port))
	await assert_agree([host, launch_guest(relay.port)], 6, 100.0)
	assert_gt(relay.lost, 0)
	assert_gt(relay.carried, 30)


func test_a_guest_killed_mid_trick_gets_its_seat_back():
	var port = free_port()
	var network = network_table()
	manager.rules = TrickRules.from_preset("grid-trumps")
	manager.rules.rounds = 1
	network.host(port)
	var guest = launch_guest(port)
	await play_at([network], _is_mid_trick.bind(network))
	var before = manager.get_view()
	guest.kill()

	# The token alone holds the seat.
	guest = launch(["--join", "%s:%d" % [LOOPBACK, port], "--autoplay"])
	await within(30.0, guest.has_said.bind("status: playing"))
	assert_eq(manager.get_view(), before)
	await play_at([network], is_over_at.bind(network))
	await assert_agree([guest], 26)
	assert_eq(guest.result(), result_at(network))


func test_a_host_killed_mid_trick_resumes_from_its_save():
	var port = free_port()
	var host = await launch_host("--host", port, ["--rounds", 1])
	var network = network_table()
	var statuses = record(network.status_changed)
	network.join(LOOPBACK, port)
	await play_at([network], _is_mid_trick.bind(network))
	var before = manager.get_view()
	host.kill()

	host = await launch_host("--host", port, ["--rounds", 1])
	await within(30.0, func(): return statuses.size() == 4)
	assert_eq(
		statuses.slice(2), [[NetworkTable.STATUS_RECONNECTING], [NetworkTable.STATUS_PLAYING]]
	)
	assert_eq(manager.get_view(), before)
	await play_at([network], is_over_at.bind(network))
	var result = result_at(network)
	network.leave()
	await assert_agree([host], 26)
	assert_eq(host.result(), result)


func test_a_taken_port_an_unreachable_host_and_bad_flags_get_clear_messages():
	var taken = free_port()
	var squatters = [PacketPeerUDP.new(), TCPServer.new()]
	squatters[0].bind(taken, LOOPBACK)
	squatters[1].listen(taken, LOOPBACK)
	var closed = "%s:%d" % [LOOPBACK, free_port()]
	var cases = [
		[["--join", closed], 1, "No host answers at that address"],
		[["--join", closed, "--websocket"], 1, "No host answers at that address"],
		[["--host", taken, "--bind", LOOPBACK], 1, "--host %d: The port is in use" % taken],
		[["--serve", taken, "--bind", LOOPBACK, "--websocket"], 1, "The port is in use"],
		[["--host", "70000", "--bind", LOOPBACK], 2, '"70000" is not a port'],
	]
	var processes = cases.map(func(each): return launch(each[0]))
	await within(30.0, func(): return processes.all(func(each): return each.has_ended()))
	for index in cases.size():
		assert_eq(processes[index].exit_code(), cases[index][1])
		assert_has(processes[index].output, cases[index][2])


## Whether the other side has led to a trick well into the round.
func _is_mid_trick(network: NetworkTable) -> bool:
	var view = network.manager.get_view()
	var my_turn = network.seat >= 0 and network.manager.get_awaited_seat() == network.seat
	return my_turn and view.led != "" and view.played.size() > 6
