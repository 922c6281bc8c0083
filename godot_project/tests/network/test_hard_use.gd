extends "network_case.gd"
## Tables that are freed from their own handlers, stalled connections and saves that fail.

const Doom := preload("res://tests/support/doom.gd")


func pair() -> Array:
	var port := free_port()
	var both := [network_table("Ada"), network_table("Ben")]
	for network in both:
		network.save_folder = ""
		network.manager.auto_start = false
	for player in stage.find_children("*", "AiPlayer", true, false):
		player.free()
	return both + [port]


## Has `emitted` free `doomed` at once, and returns a condition for that.
func doom(emitted: Signal, doomed: Node) -> Callable:
	var doomed_by := Doom.new(emitted, doomed)
	return func(): return doomed_by.is_done()


func clear_stage():
	await frames(3)
	for child in stage.get_children():
		child.free()


func test_either_side_may_be_freed_from_its_own_or_its_managers_signals():
	expect_error(Doom.COMPLAINT)
	var names := ["status_changed", "players_changed", "match_started", "match_decided"]
	for name in names + ["match_changed", "card_played"]:
		for side in 2:
			for frees_manager in [false, true]:
				var made := pair()
				var network: NetworkTable = made[side]
				var sender = network if name in names else network.manager
				var is_gone := doom(
					Signal(sender, name), network.manager if frees_manager else network
				)
				made[0].host(made[2])
				made[1].join(LOOPBACK, made[2])
				await play_at(made.slice(0, 2), is_gone)
				assert_true(is_gone.call(), name)
				await clear_stage()


func test_a_table_may_be_freed_as_it_fails_refuses_or_closes():
	expect_error(Doom.COMPLAINT)
	var made := pair()
	var is_gone := doom(made[0].failed, made[0])
	assert_false(made[0].host(0))
	assert_true(is_gone.call())

	for name in ["failed", "peer_refused"]:
		made = pair()
		var network: NetworkTable = made[int(name == "failed")]
		is_gone = doom(Signal(network, name), network)
		made[1].join_code = "WRONG"
		made[0].host(made[2])
		made[1].join(LOOPBACK, made[2])
		await within(10.0, is_gone, name)
		assert_true(is_gone.call(), name)
		await clear_stage()

	for method in ["leave", "close"]:
		made = pair()
		made[0].host(made[2])
		is_gone = doom(made[0].status_changed, made[0])
		made[0].call(method)
		assert_true(is_gone.call(), method)


func test_a_table_may_be_freed_when_a_save_fails():
	expect_error(Doom.COMPLAINT)
	var made := pair()
	var network: NetworkTable = made[0]
	network.save_folder = "user://hard_use/%d" % get_instance_id()
	var file := network.save_folder + "/host-%d.json" % made[2]
	DirAccess.make_dir_recursive_absolute(file + ".new/in_the_way")
	var is_gone := doom(network.save_failed, network)
	network.host(made[2])
	made[1].join(LOOPBACK, made[2])
	await within(10.0, is_gone)
	assert_true(is_gone.call())


func test_a_save_that_leaving_cannot_erase_is_reported():
	var made := pair()
	var network: NetworkTable = made[0]
	network.save_folder = "user://hard_use/%d" % get_instance_id()
	var file := network.save_folder + "/host-%d.json" % made[2]
	network.host(made[2])
	made[1].join(LOOPBACK, made[2])
	await within(10.0, has_status(made[1], NetworkTable.STATUS_PLAYING))
	DirAccess.make_dir_recursive_absolute(file + ".new/in_the_way")
	var failed := record(network.save_failed)
	network.leave()
	assert_has(failed[0][1], file.get_file())


func test_stalled_connections_do_not_keep_a_player_out():
	for transport in [NetworkTable.TRANSPORT_ENET, NetworkTable.TRANSPORT_WEBSOCKET]:
		var made := pair()
		made[0].transport = transport
		made[1].transport = transport
		made[0].host(made[2])
		var stalled := []
		for number in 100:
			if transport == NetworkTable.TRANSPORT_ENET:
				stalled.append(ENetMultiplayerPeer.new())
				stalled[-1].create_client(LOOPBACK, made[2])
			else:
				stalled.append(StreamPeerTCP.new())
				stalled[-1].connect_to_host(LOOPBACK, made[2])
			stalled[-1].poll()
			await frames()
		var failed := record(made[1].failed)
		made[1].join(LOOPBACK, made[2])
		await within(20.0, func(): return made[1].seat == 1 or not failed.is_empty())
		assert_eq([made[1].seat, failed], [1, []])
		await clear_stage()
