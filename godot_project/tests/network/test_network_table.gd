extends "network_case.gd"
## The node as a designer uses it: two of them in this process.

var port: int
var host: NetworkTable
var guest: NetworkTable


func before_each():
	port = free_port()
	host = network_table("Ada")
	guest = network_table("Ben")
	guest.manager.rules = null


func test_a_guest_takes_the_hosts_rules_and_its_hidden_cards_have_no_identity():
	host.manager.rules = TrickRules.from_preset("german-whist")
	await _seat_both()
	assert_eq([host.seat, guest.seat, guest.manager.viewing_seat], [0, 1, 1])
	assert_eq(
		[guest.get_seat_name(0), host.get_seat_name(1), host.get_seat_name(5)], ["Ada", "Ben", ""]
	)
	assert_eq(guest.manager.rules.title, "German Whist")
	for network in [host, guest]:
		var hidden = (
			network.manager.far_hand.get_cards() + network.manager.deck.get_cards().slice(0, -1)
		)
		assert_eq(hidden.size(), 38)
		assert_true(hidden.all(func(card): return card.rank == 0 and card.suit == Card.SUIT_NONE))
		assert_true(network.manager.near_hand.get_cards().all(func(card): return card.rank > 0))
		assert_false(network.manager.can_save() or network.manager.can_undo())
	assert_false(guest.manager.play(host.manager.get_legal_moves()[0]))
	assert_false(guest.save_match("user://none.json"))


func test_a_rematch_waits_for_both_and_leaving_erases_the_saves():
	var started = record(guest.match_started)
	var decided = record(host.match_decided)
	await _seat_both()
	await play_at([host, guest], func(): return is_over_at(host) and is_over_at(guest))
	var view = guest.manager.get_view()
	assert_eq(decided, [[view.match_scores, view.match_tricks]])
	assert_true(guest.declare_ready())
	await within(5.0, host.is_seat_ready.bind(1))
	assert_true(is_over_at(host))
	assert_true(host.declare_ready())
	await within(5.0, func(): return guest.manager.state == Manager.STATE_CHOOSING_TRUMP)
	assert_eq(started.size(), 2)

	guest.leave()
	await within(5.0, has_status(host, NetworkTable.STATUS_OPPONENT_LEFT))
	host.leave()
	assert_false(guest.can_resume())
	assert_true(host.host(port), "the port is free again at once")


func test_the_ai_takes_over_a_dropped_guest_who_then_resumes():
	await _seat_both()
	assert_false(host.let_ai_take_over() or guest.can_resume())
	guest.close()
	await within(10.0, has_status(host, NetworkTable.STATUS_OPPONENT_AWAY))
	assert_true(host.let_ai_take_over())
	await play_at([host], func(): return host.manager.get_view().played.size() >= 4)
	assert_eq(host.status, NetworkTable.STATUS_AGAINST_AI)

	guest.join_code = ""
	assert_true(guest.can_resume() and guest.resume())
	await within(10.0, has_status(host, NetworkTable.STATUS_PLAYING))
	await play_at([host, guest], func(): return is_over_at(host) and is_over_at(guest))
	assert_eq(result_at(guest), result_at(host))


func test_a_guest_whose_host_left_finishes_against_the_ai():
	await _seat_both()
	await play_at([host, guest], func(): return guest.manager.get_view().played.size() >= 3)
	host.leave()
	await within(5.0, has_status(guest, NetworkTable.STATUS_OPPONENT_LEFT))
	var played = guest.manager.get_view().played
	assert_true(guest.let_ai_take_over())
	await play_at([guest], is_over_at.bind(guest))
	assert_eq(guest.manager.get_view().played.slice(0, played.size()), played)


func test_any_multiplayer_peer_can_carry_a_match():
	var made = []
	var factory = func(_address: String, on_port: int, hosting: bool):
		var peer = WebSocketMultiplayerPeer.new()
		peer.supported_protocols = ["own"]
		made.append([hosting, host.status])
		if hosting:
			peer.create_server(on_port, LOOPBACK)
		else:
			peer.create_client("ws://%s:%d" % [LOOPBACK, on_port])
		return peer
	host.peer_factory = factory
	guest.peer_factory = factory
	await _seat_both()
	await play_at([host, guest], func(): return is_over_at(host) and is_over_at(guest))
	assert_eq(made, [[true, NetworkTable.STATUS_OFFLINE], [false, NetworkTable.STATUS_WAITING]])


func test_what_cannot_be_opened_says_why():
	var failures_seen = record(guest.failed)
	assert_false(guest.host(0))
	assert_false(guest.join("no such/address", port))
	assert_false(guest.resume())
	guest.bind_address = "localhost"
	assert_false(guest.host(port))
	host.host(port)
	guest.join_code = "WRONG"
	assert_true(guest.join(LOOPBACK, port))
	await within(10.0, has_status(guest, NetworkTable.STATUS_OFFLINE))
	var expected = [
		"The port must be a number from 1 to 65535",
		"That is not an address",
		"There is no match to take up",
		"The address to listen on must be an IP address",
		"That is not the join code",
	]
	assert_eq(failures_seen.map(func(each): return each[0]), expected)


func test_a_script_cannot_swap_the_match_and_a_handler_may_free_the_node():
	await _seat_both()
	var view = host.manager.get_view()
	host.manager.start_match()
	await frames(5)
	assert_eq(host.manager.get_view(), view)

	host.status_changed.connect(func(_status): host.leave())
	guest.status_changed.connect(func(_status): guest.queue_free())
	guest.close()
	await within(10.0, has_status(host, NetworkTable.STATUS_OFFLINE))


func test_a_folder_that_cannot_be_written_is_reported_once_and_play_goes_on():
	FileAccess.open("user://not-a-folder", FileAccess.WRITE).close()
	host.save_folder = "user://not-a-folder/saves"
	var problems = record(host.save_failed)
	await _seat_both()
	await play_at([host, guest], func(): return is_over_at(host) and is_over_at(guest))
	assert_eq(problems.size(), 1)


func _seat_both() -> void:
	assert_true(host.host(port) and guest.join(LOOPBACK, port))
	var dealt = func(network): return network.seat >= 0 and network.manager.get_awaited_seat() == 0
	await within(10.0, func(): return dealt.call(host) and dealt.call(guest))
