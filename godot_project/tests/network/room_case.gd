extends "network_case.gd"
## Tables with a waiting room, at managers that draw nothing.

const List := preload("res://games/table_games/list.gd")

var port: int


func before_each():
	await super()
	port = free_port()


func one_round(game_name: String) -> BaizeGame:
	var game := List.make(game_name)
	game.target_score = 0
	game.match_rounds = 1
	return game


## A NetworkTable with a Manager of its own, unless there is no `game`.
func seat_for(game: BaizeGame, player_name := "Ada", seats := 4) -> NetworkTable:
	var network := NetworkTable.new()
	network.player_name = player_name
	network.bind_address = LOOPBACK
	network.join_code = CODE
	network.table_bot_delay = 0.0
	if game:
		network.manager = Manager.new()
		network.manager.game = game
		network.manager.seats = seats
		network.manager.auto_start = false
		network.manager.auto_advance = false
		network.manager.wait_scale = 0.0
		network.add_child(network.manager)
	return add(network)


func until_waiting(networks: Array) -> bool:
	var waits = func(each): return each.status == NetworkTable.STATUS_WAITING
	return await within(15.0, func(): return networks.all(waits))


func begin_at(networks: Array) -> bool:
	await until_waiting(networks)
	for network in networks:
		assert_true(network.declare_ready())
	return await within(
		15.0, func(): return networks.all(func(each): return each.manager.get_view())
	)


func finish_at(networks: Array) -> void:
	await play_at(networks, func(): return networks.all(is_over_at))
	for network in networks:
		assert_eq(scores_at(network), scores_at(networks[0]))


func scores_at(network: NetworkTable) -> String:
	var scores = PackedStringArray(Array(network.manager.get_view().match_scores))
	return "result: " + (" " if scores.size() > 2 else "-").join(scores)


## Makes so many of this player's moves.
func play_some(network: NetworkTable, count: int) -> bool:
	var turns = record(network.manager.turn_started)
	var is_done = func(): return turns.count([network.seat]) > count or is_over_at(network)
	return await play_at([network], is_done)


func greeting(raw: RawPeer, game_id: String, code := CODE, want := "seat") -> Dictionary:
	return raw.hello(code, 2).merged({"game": {"id": game_id, "version": 1}, "want": want})


## The counts that a server's health check gives, or nothing.
func ask_health(health_port: int, path := "") -> Dictionary:
	var request: HTTPRequest = add(HTTPRequest.new())
	var answers = record(request.request_completed)
	request.request("http://%s:%d/%s" % [LOOPBACK, health_port, path])
	await within(10.0, func(): return not answers.is_empty())
	return JSON.parse_string(answers[0][3].get_string_from_utf8()) if answers[0][1] == 200 else {}
