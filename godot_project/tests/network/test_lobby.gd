extends "online_case.gd"
## The screens, used as a player uses them.

const Address := preload("res://addons/baize/table/online/address.gd")


func test_a_host_shows_its_address_and_code_and_a_friend_joins_with_them():
	await open_online()
	await host_by_lobby()
	assert_eq(page_name(), "Waiting")
	assert_eq(part("Address").text, "%s:%d" % [LOOPBACK, port])
	assert_eq(part("Code").text.length(), 5)
	friend.join_code = part("Code").text.to_lower()
	friend.join(LOOPBACK, port)
	await until_dealt()
	assert_eq([online.opponent_name, friend.get_seat_name(0)], ["Benedicta", "Ada"])
	assert_eq(online.get_node("%Network").status, NetworkTable.STATUS_PLAYING)
	await until(online.manager.near_grid.is_settled)
	await mouse.tap(online.manager.near_grid.get_item_at(0, 0))
	await within(5.0, func(): return friend.manager.get_trump() != "")


func test_a_guest_is_told_of_a_wrong_code_then_plays_and_has_a_rematch():
	friend.host(port)
	await open_online()
	await join_by_lobby("WRONG")
	await within(10.0, func(): return page_name() == "Lobby")
	assert_eq(part("Problem").text, "That is not the join code")
	assert_eq(part("Address").text, "%s:%d" % [LOOPBACK, port])
	await join_by_lobby()
	await until_dealt()
	var finished = record(online.finished)
	await play_match_out()
	var tricks = friend.manager.get_view().match_tricks
	assert_eq(finished, [[signi(tricks[1] - tricks[0])]])

	await tap(online.get_node("%ResultSheet/%Onward"))
	await within(5.0, friend.is_seat_ready.bind(1))
	assert_eq(online.get_node("%ReadyNote").text, "Waiting for Benedicta")
	friend.declare_ready()
	await within(5.0, func(): return not online.get_node("%ResultSheet").visible)
	assert_eq(online.manager.get_view().played.size(), 0)


func test_the_player_left_waiting_may_wait_let_the_ai_take_over_or_leave():
	friend.host(port)
	await open_online()
	await join_by_lobby()
	await until_dealt()
	var indicator = online.get_node("%PlayButtons/Indicator")
	assert_gt(indicator.bars, 0)
	friend.close()
	await within(15.0, func(): return page_name() == "Connection")
	assert_eq([indicator.bars, part("Stay").text], [0, "Wait"])
	await tap(part("Stay"))
	assert_eq(page_name(), "")
	await until(func(): return online.get_node("%Status").text == "Reconnecting…")

	await tap(indicator)
	await tap(part("TakeOver"))
	await play_at([online.network], func(): return online.manager.get_view().played.size() > 2)
	assert_eq([page_name(), online.opponent_name], ["", "The AI"])

	var leaves = record(online.leave_requested)
	await tap(online.get_node("%Menu"))
	assert_eq(leaves, [])
	await tap(part("Leave"))
	assert_eq([leaves.size(), online.network.status], [1, NetworkTable.STATUS_OFFLINE])


func test_continue_takes_a_closed_table_back_to_its_seat():
	friend.host(port)
	await open_online()
	await join_by_lobby()
	await until_dealt()
	await play_at(
		[online.network, friend], func(): return online.manager.get_view().played.size() > 2
	)
	online.free()
	assert_true(load("res://app/games.gd").has_save("network"))
	await open_online(true)
	await within(10.0, has_status(online.network, NetworkTable.STATUS_PLAYING))
	await play_match_out()
	assert_eq(result_at(online.network), result_at(friend))


func test_a_gamepad_alone_can_type_and_go_back():
	await open_online()
	var leaves = record(online.leave_requested)
	await pad(JOY_BUTTON_DPAD_DOWN)
	await pad(JOY_BUTTON_DPAD_DOWN)
	assert_true(part("Name").has_focus())
	await pad(JOY_BUTTON_A)
	assert_eq(page_name(), "Keypad")
	await frames(3)
	for button in [
		JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A, JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_A, JOY_BUTTON_B
	]:
		await pad(button)
	assert_eq([page_name(), part("Name").text], ["Lobby", "AB"])
	await pad(JOY_BUTTON_DPAD_DOWN)
	assert_false(part("Name").has_focus())
	await pad(JOY_BUTTON_B)
	assert_eq(leaves.size(), 1)


func test_typing_works_in_a_field_that_the_arrows_stepped_onto():
	await open_online()
	await key(KEY_DOWN)
	await key(KEY_DOWN)
	var letter := InputEventKey.new()
	letter.keycode = KEY_Z
	letter.unicode = ord("z")
	await _push(letter)
	assert_eq(part("Name").text, "z")


func test_addresses_are_read_as_people_write_them():
	for case in [
		[" table.example ", "table.example", Address.DEFAULT_PORT],
		["127.0.0.1:80", "127.0.0.1", 80],
		["[::1]:80", "::1", 80],
		["::1", "::1", Address.DEFAULT_PORT],
		["wss://table.example:8443/x", "wss://table.example:8443/x", Address.DEFAULT_PORT],
		["127.0.0.1:99999", "127.0.0.1", 0],
	]:
		var address = Address.new(case[0])
		assert_eq([address.host, address.port], case.slice(1))
