extends "online_table_case.gd"
## The lobby and the waiting room of the addon's table.

const Eights := preload("res://examples/crazy_eights/crazy_eights.gd")


func test_a_ticked_box_hosts_a_scripted_game_with_seats_emotes_and_a_rematch():
	await open_ticked(Eights.new(), 3)
	field("Name").text = "Ada"
	await tap_button("Open the table")
	await until_waiting([network])
	assert_has(texts(), network.join_code)
	assert_has(texts(), "%s:%d" % [LOOPBACK, port])
	var friend = await add_friend(Eights.new(), "[b]Ben")
	await tap_button("Sit here")
	await within(5.0, func(): return network.seat == 2)
	await tap_button("Ready")
	friend.declare_ready()
	await within(10.0, func(): return online_table.manager.get_awaited_seat() >= 0)
	assert_true(["You", "[b]Ben", "Maple"].all(texts().has), str(texts()))
	assert_eq([button("Hint"), button("Undo")], [null, null])

	var heard = record(friend.emote_shown)
	await tap_button("Say")
	await tap_button("Well played")
	await within(5.0, func(): return "Well played" in texts() and heard)
	await _play_by_mouse(friend)
	assert_eq(scores_at(network), scores_at(friend))
	await tap_button("Rematch")
	assert_true(button("Waiting for the others").disabled)
	friend.declare_ready()
	await within(10.0, func(): return not online_table.get_node("%ResultSheet").visible)

	await seconds(0.5)
	await mouse.tap(online_table.get_node("%PlayButtons").get_child(-1))
	await tap_button("Leave")
	assert_has(texts(), "You are the host, so the match ends for everyone.")
	await tap_button("Leave")
	await within(5.0, has_status(friend, NetworkTable.STATUS_OPPONENT_LEFT))
	await tap_button("Play offline")
	await until(func(): return online_table.manager.get_awaited_seat() == 0)
	assert_true(online_table.manager.can_save() and button("Hint") != null)
	assert_eq(online_table.players.list_people(), [0])


func test_a_guest_is_told_what_is_wrong_and_gets_the_hosts_seats():
	var host = seat_for(one_round("oh-hell"), "Ada", 5)
	host.host(port)
	await open_ticked(List.make("oh-hell"), 3)
	await tap_button("Join")
	field("Address").text = LOOPBACK
	await tap_button("Any open table")
	await within(10.0, func(): return "That is not the join code" in texts())
	online_table.online.lobby.join_with("Ben", LOOPBACK, CODE)
	await begin_at([host, network])
	assert_eq([online_table.board.seats, online_table.manager.viewing_seat], [5, 1])
	host.leave()
	await within(10.0, func(): return "The table has closed" in texts())
	await tap_button("Leave")
	assert_eq([button("Continue"), button("Play offline") != null], [null, true])


func test_a_server_gives_a_new_table_and_the_clock_can_be_answered():
	var server = seat_for(null)
	server.transport = NetworkTable.TRANSPORT_WEBSOCKET
	server.turn_clock_seconds = 1.0
	server.table_bot_delay = 30.0
	server.serve_many_tables(port, [short_rules()])
	await open_ticked(null, 2, {"online_server": "ws://%s:%d" % [LOOPBACK, port]})
	assert_false(field("Address").is_visible_in_tree())
	await tap_button("New table")
	await until_waiting([network])
	await tap_button("Deal")
	await within(10.0, func(): return network.get_turn_time_left() > 0.0)
	assert_eq(online_table.manager.rules.to_json(), short_rules().to_json())
	await within(10.0, func(): return button("I am back") != null)
	await tap_button("I am back")
	await within(5.0, func(): return network.get_turn_time_left() > 0.0)


func test_a_spectator_sees_no_hand_to_the_end():
	for game in [one_round("hearts"), short_rules()]:
		port = free_port()
		var host = seat_for(game) if game is BaizeGame else network_table()
		host.uses_waiting_room = true
		host.table_bot_delay = 0.0
		host.host(port)
		await open_ticked(game)
		online_table.online.join(LOOPBACK, CODE, &"join_as_spectator")
		await until_waiting([network])
		await begin_at([host])
		await within(10.0, func(): return online_table.manager.get_awaited_seat() >= 0)
		var cards = online_table.board.list_cards()
		assert_false(cards.any(func(card): return card.interactive))
		assert_false(game is BaizeGame and cards.any(func(card): return card.face_up))
		await finish_at([host, network])
		online_table.free()


func test_an_offline_match_waits_behind_the_lobby_and_a_gamepad_can_type():
	await open_ticked(Eights.new(), 2)
	await pad(JOY_BUTTON_B)
	await until(func(): return online_table.manager.get_awaited_seat() == 0)
	var before = online_table.manager.get_view()
	await tap_button("Play online")
	field("Name").grab_focus()
	for pressed in [JOY_BUTTON_A, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A, JOY_BUTTON_B]:
		await pad(pressed)
		await frames(3)
	assert_eq([field("Name").text, field("Name").has_focus()], ["A", true])
	await tap_button("Back to the game")
	assert_eq(online_table.manager.get_view(), before)


func test_the_lobby_remembers_version_1_of_its_save():
	var fixture := "res://tests/network/table_online-v1.json"
	DirAccess.copy_absolute(fixture, "user://table_online.json")
	await open_ticked(Eights.new())
	assert_eq([field("Name").text, field("Address").text], ["Ada", "table.example:9"])


func test_the_app_opens_the_game_that_a_friends_table_plays():
	var host = seat_for(one_round("spades"))
	host.host(port)
	var app = load("res://app/app.tscn").instantiate()
	app.flags = PackedStringArray()
	add(app)
	app.play("network", false)
	await frames(5)
	var lobby = app.table.pages.get_top()
	lobby.get_node("%Mode").select("join")
	lobby.get_node("%Address").text = "%s:%d" % [LOOPBACK, port]
	lobby.get_node("%Code").text = CODE
	lobby.get_node("%Go").pressed.emit()
	await within(10.0, func(): return host.get_seat_presence(1) == NetworkTable.SEAT_PRESENCE_HERE)
	assert_eq(app.table.game.title, "Spades")

	var trick_host = network_table()
	var trick_port = free_port()
	trick_host.host(trick_port)
	app.table.online.lobby.join_with("Ben", "%s:%d" % [LOOPBACK, trick_port], CODE)
	await within(10.0, has_status(trick_host, NetworkTable.STATUS_PLAYING))
	app.free()
	Preferences.choose("host_address", Preferences.DEFAULTS.host_address)


func _play_by_mouse(friend: NetworkTable) -> void:
	var manager_here: Manager = online_table.manager
	var is_mine = func(): return manager_here.get_awaited_seat() == network.seat
	while await play_at([friend], func(): return is_mine.call() or is_over_at(network)):
		if is_over_at(network):
			break
		await mouse.move(Vector2.ZERO)
		await seconds(0.7)
		var choices = online_table.get_node("%Choices").get_children().filter(
			func(it): return it.visible
		)
		var cards = online_table.board.list_cards().filter(func(card): return card.highlighted)
		var changes = record(manager_here.match_changed)
		if choices:
			await mouse.tap(choices[0])
		else:
			await mouse.tap(
				cards[0].get_global_transform_with_canvas() * (cards[0].size * Vector2(0.12, 0.2))
			)
		await until(func(): return not changes.is_empty())
	await within(5.0, is_over_at.bind(friend))
