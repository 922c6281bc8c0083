extends "room_case.gd"
## Any game between NetworkTables in this process.

const Duel := preload("res://examples/duel/duel.gd")
const Draft := preload("res://examples/draft/draft.gd")


## One card that only the rules make, and a second move that breaks.
class Conjuring:
	extends BaizeGame

	@export var breaks := false

	func _init():
		game_id = "conjuring"

	func _setup(on):
		on.add_zone("stage", BaizeState.SEEN_BY_ALL, BaizeState.LAYOUT_ROW)

	func _offer_moves(on, _seat):
		on.offer_choice("conjure")

	func _play(on, _seat, _move):
		var rabbit := CardData.new()
		rabbit.id = "rabbit"
		rabbit.name = "[b]Rabbit"
		rabbit.properties = {"ears": 2}
		on.add_card("nowhere" if breaks else "stage", rabbit)
		on.end_round()


func test_a_guest_takes_the_hosts_options_picks_a_seat_and_plays_beside_bots():
	var host = seat_for(one_round("spades"))
	var guest = seat_for(List.make("spades"), "Ben")
	var watcher = seat_for(List.make("spades"), "Cy")
	var decided = [host, guest, watcher].map(func(each): return record(each.match_decided))
	host.host(port)
	guest.join("localhost", port)
	watcher.join_as_spectator(LOOPBACK, port)
	await until_waiting([host, guest, watcher])
	assert_eq([guest.seat, watcher.seat, guest.manager.game.target_score], [1, -1, 0])
	assert_true(guest.choose_seat(2))
	await within(5.0, func(): return host.get_seat_name(2) == "Ben")
	assert_eq([host.get_seat_count(), host.get_spectator_count()], [4, 1])

	await begin_at([host, guest])
	assert_eq(guest.get_seat_presence(1), NetworkTable.SEAT_PRESENCE_BOT)
	var zones = guest.manager.get_view().zones
	assert_eq([zones["hand/0"].count("?"), zones["hand/2"].count("?")], [13, 0])
	assert_false(guest.manager.can_save() or host.manager.can_undo())
	var emotes = record(watcher.emote_shown)
	guest.send_emote(NetworkTable.TABLE_EMOTE_THANKS)
	await finish_at([host, guest, watcher])
	assert_eq(emotes, [[2, NetworkTable.TABLE_EMOTE_THANKS]])
	assert_eq(decided.map(func(each): return each.size()), [1, 1, 1])

	assert_false(guest.save_match("user://online_match.json"))
	assert_true(host.save_match("user://online_match.json"))
	var probe = seat_for(List.make("spades"))
	assert_true(probe.manager.load_match("user://online_match.json"))
	assert_eq(scores_at(probe), scores_at(guest))


func test_the_examples_play_through_a_server_of_many_tables():
	var server = seat_for(null)
	var lines = record(server.table_opened)
	assert_true(server.serve_many_tables(port, [Duel.new(), Draft.new(), one_round("gin-rummy")]))
	for game in [Duel.new(), Draft.new(), List.make("gin-rummy")]:
		var maker = seat_for(game, "Ada", game.min_seats if game.min_seats > 2 else 2)
		maker.join_new_table(LOOPBACK, port)
		await until_waiting([maker])
		assert_eq(maker.join_code, lines[-1][0])
		var bot := AiPlayer.new()
		bot.manager = maker.manager
		bot.seat = 0
		maker.manager.auto_advance = true
		maker.add_child(bot)
		maker.declare_ready()
		await within(40.0, is_over_at.bind(maker))
		maker.leave()
	await within(5.0, func(): return server.get_server_counts().tables == 0)
	assert_eq(server.get_server_counts().matches, 3)


func test_a_guest_shows_its_own_resources_and_what_the_host_says_of_other_cards():
	for game in [Duel.new(), Conjuring.new()]:
		var host = seat_for(game, "Ada", 2)
		var pool: Pool = add(Pool.new())
		host.manager.set_zone_pool("hero" if game is Duel else "stage", pool, 0)
		host.host(free_port())
		await begin_at([host])
		await play_at([host], func(): return pool.get_item_count() > 0)
		var data = pool.get_cards()[0].data
		if game is Duel:
			assert_true(data in Duel.CARDS.cards)
		else:
			assert_eq([data.id, data.name, data.properties], ["rabbit", "[b]Rabbit", {"ears": 2}])


func test_another_game_or_version_is_refused_with_both_names():
	seat_for(List.make("crazy-eights")).host(port)
	var trick_port = free_port()
	network_table().host(trick_port)
	var later = List.make("crazy-eights")
	later.game_version = 2
	for case in [
		[seat_for(List.make("hearts")), port, "Crazy Eights, and you have Hearts", "crazy-eights"],
		[seat_for(later), port, "Crazy Eights v1, and you have Crazy Eights v2", "crazy-eights"],
		[network_table(), port, "Crazy Eights, and you have Short", "crazy-eights"],
		[seat_for(List.make("hearts")), trick_port, "Short, and you have Hearts", "baize-tricks"],
	]:
		var failures = record(case[0].failed)
		case[0].join(LOOPBACK, case[1])
		await within(10.0, func(): return not failures.is_empty())
		assert_eq(failures, [["The table plays " + case[2].replace("Short", short_rules().title)]])
		assert_eq(case[0].host_game_id, case[3])


func test_a_scripts_error_closes_only_its_own_table():
	var broken := Conjuring.new()
	broken.breaks = true
	var server = seat_for(null)
	var closed = record(server.table_closed)
	server.serve_many_tables(port, [broken, one_round("hearts")])
	var players = [seat_for(Conjuring.new(), "Ada", 2), seat_for(List.make("hearts"))]
	var failures = record(players[0].failed)
	for player in players:
		player.join_new_table(LOOPBACK, port)
	await begin_at(players)
	await play_at([players[0]], func(): return not failures.is_empty())
	assert_eq(failures, [["The game has stopped, because its rules went wrong"]])
	assert_eq(closed[0][1], "rules_failed")
	assert_has(closed[0][2], "nowhere")
	await finish_at([players[1]])


func test_a_host_and_a_guest_each_continue_after_closing():
	var players = [seat_for(one_round("hearts")), seat_for(List.make("hearts"), "Ben")]
	players[0].host(port)
	players[1].join(LOOPBACK, port)
	await begin_at(players)
	await play_at(players, func(): return players[1].manager.get_view().values.phase == "playing")
	var hand = players[1].manager.get_view().zones["hand/1"]
	for player in players:
		player.free()
	assert_false(seat_for(List.make("spades")).can_resume())
	players = [seat_for(List.make("hearts")), seat_for(List.make("hearts"))]
	for player in players:
		assert_true(player.resume())
	await within(20.0, func(): return players.all(func(each): return each.manager.get_view()))
	players.sort_custom(func(one, other): return one.seat < other.seat)
	assert_true(Array(players[1].manager.get_view().zones["hand/1"]).all(hand.has))
	await finish_at(players)
	for player in players:
		player.leave()
	assert_false(players[0].can_resume())
	assert_false(FileAccess.file_exists("user://network/tables-%d.journal" % port))


func test_a_seat_outlasts_a_mistyped_code_and_a_new_table():
	seat_for(null).serve_many_tables(port, [one_round("hearts")])
	var maker = seat_for(List.make("hearts"))
	var player = seat_for(List.make("hearts"), "Ben")
	record(player.failed)
	maker.join_new_table(LOOPBACK, port)
	await until_waiting([maker])
	player.join_code = maker.join_code
	player.join_as_spectator(LOOPBACK, port)
	await until_waiting([player])
	player.choose_seat(3)
	await within(5.0, func(): return player.seat == 3)
	await begin_at([maker, player])
	for attempt in [
		["TYPO", "join"], ["", "join_new_table"], [maker.join_code, "join"], ["", "join"]
	]:
		player.join_code = attempt[0]
		player.call(attempt[1], LOOPBACK, port)
		await within(10.0, func(): return player.status != NetworkTable.STATUS_CONNECTING)
		assert_eq(player.seat == 3, attempt[0] != "TYPO" and attempt[1] == "join", str(attempt))


func test_a_hosts_own_broken_rules_are_named_and_its_guest_is_told():
	var broken := Conjuring.new()
	broken.breaks = true
	var players = [seat_for(broken, "Ada", 2), seat_for(Conjuring.new(), "Ben", 2)]
	var closed = record(players[0].table_closed)
	var failures = players.map(func(each): return record(each.failed))
	players[0].host(port)
	players[1].join(LOOPBACK, port)
	await begin_at(players)
	await play_at([players[0]], func(): return failures.all(func(each): return each.size() == 1))
	assert_has(closed[0][2], "nowhere")
	assert_eq(failures[0], failures[1])


func test_a_host_whose_socket_fails_listens_again():
	for has_room in [false, true]:
		var peers = []
		var host = network_table()
		var guest = network_table("Ben")
		var is_down = [false]
		host.peer_factory = func(address, on_port, _hosting):
			peers.append(ENetMultiplayerPeer.new())
			peers[-1].set_bind_ip(address)
			return null if is_down[0] or peers[-1].create_server(on_port) != OK else peers[-1]
		for network in [host, guest]:
			network.uses_waiting_room = has_room
		port = free_port()
		host.host(port)
		guest.join(LOOPBACK, port)
		await within(10.0, has_status(guest, NetworkTable.STATUS_PLAYING))
		is_down[0] = true
		peers[0].close()
		await within(10.0, func(): return peers.size() > 1)
		is_down[0] = false
		await play_at([host, guest], func(): return is_over_at(host) and is_over_at(guest))
		assert_eq(result_at(host), result_at(guest))


func test_a_guesser_is_known_by_its_address():
	seat_for(List.make("hearts")).host(port)
	var verdicts = []
	while "too_many_tries" not in verdicts and verdicts.size() < 8:
		var guesser = await raw_peer(port, false, "127.0.0.2")
		guesser.send(greeting(guesser, "hearts", "GUESS%d" % verdicts.size()))
		await within(5.0, func(): return not guesser.refusals.is_empty())
		verdicts += guesser.refusals
	assert_eq(verdicts[-1], "too_many_tries")
	var guest = seat_for(List.make("hearts"))
	guest.join(LOOPBACK, port)
	await until_waiting([guest])


func test_a_script_cannot_swap_the_match_and_a_handler_may_free_either_side():
	for name_of_signal in ["players_changed", "match_started", "table_opened", "emote_shown"]:
		var host = seat_for(one_round("hearts"))
		var id = host.get_instance_id()
		host.connect(name_of_signal, func(..._arguments): instance_from_id(id).queue_free())
		host.host(free_port())
		var act = func():
			var alive = instance_from_id(id)
			return not alive or alive.declare_ready() and alive.send_emote(0) and false
		await within(10.0, act, name_of_signal)
	var player = seat_for(one_round("hearts"))
	player.host(port)
	await begin_at([player])
	var hand = player.manager.get_view().zones["hand/0"]
	player.manager.start_match()
	await frames(5)
	assert_eq([player.manager.get_view().zones["hand/0"], player.manager.can_save()], [hand, false])
