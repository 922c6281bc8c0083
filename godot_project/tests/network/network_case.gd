extends "res://tests/tricks/table_case.gd"
## Hosts and guests on 127.0.0.1, in this process and in others. Connections run on real time.

const GameProcess := preload("game_process.gd")
const RawPeer := preload("raw_peer.gd")
const Relay := preload("relay.gd")
const LOOPBACK := "127.0.0.1"
const CODE := "K7M2Q"
## Grid Trumps with 12 cards.
const SHORT_RULES := "res://tests/network/short.rules.json"

var _processes := []


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for process in _processes:
			process.kill()


func after_each() -> void:
	await super()
	for process in _processes:
		process.kill()
	for node in stage.find_children("*", "NetworkTable", true, false):
		node.close()
	# Or the app would offer to continue one of these matches.
	add(NetworkTable.new()).can_resume()
	if DirAccess.dir_exists_absolute("user://network"):
		for file in DirAccess.get_files_at("user://network"):
			DirAccess.remove_absolute("user://network".path_join(file))


## A port of 127.0.0.1 on which nothing listens.
func free_port() -> int:
	var tcp := TCPServer.new()
	tcp.listen(0, LOOPBACK)
	var port := tcp.get_local_port()
	return port if PacketPeerUDP.new().bind(port, LOOPBACK) == OK else free_port()


func short_rules() -> TrickRules:
	return TrickRules.from_json(FileAccess.get_file_as_string(SHORT_RULES))


func launch(flags: Array) -> GameProcess:
	_processes.append(GameProcess.new(flags))
	return _processes[-1]


## Starts `--host` or `--serve` with an AI in any local seat, and waits until it listens.
func launch_host(role: String, port: int, more := []) -> GameProcess:
	var host := launch([role, port, "--bind", LOOPBACK, "--code", CODE, "--autoplay"] + more)
	if not await within(30.0, host.has_said.bind("code: ")):
		fail(host.output)
	return host


func launch_guest(port: int, more := []) -> GameProcess:
	return launch(["--join", "%s:%d" % [LOOPBACK, port], "--code", CODE, "--autoplay"] + more)


## A NetworkTable in this process, with a Manager and pools of its own.
func network_table(player_name := "Ada") -> NetworkTable:
	bare_table()
	manager.rules = short_rules()
	var network := NetworkTable.new()
	network.manager = manager
	network.player_name = player_name
	network.bind_address = LOOPBACK
	network.join_code = CODE
	table.add_child(network)
	return network


func raw_peer(port: int, websocket := false, from := "") -> RawPeer:
	var raw = add(RawPeer.new(port, websocket, false, from))
	await within(10.0, func(): return raw.connections > 0)
	return raw


## Like `until`, in real seconds, and leaving the processor to the other processes.
func within(limit: float, condition: Callable, message := "") -> bool:
	var deadline := Time.get_ticks_msec() + limit * 1000.0
	check_count += 1
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			var said = _processes.map(func(process): return process.output)
			return fail("still waiting after %d s %s\n%s" % [limit, message, "---\n".join(said)])
		OS.delay_msec(4)
		await get_tree().process_frame
	return true


func pause_for(real_seconds: float) -> void:
	var end := Time.get_ticks_msec() + real_seconds * 1000.0
	await within(real_seconds + 5.0, func(): return Time.get_ticks_msec() >= end)


func has_status(network: NetworkTable, status: NetworkTable.Status) -> Callable:
	return func(): return network.status == status


## Makes the first legal move at these tables until `done`.
func play_at(networks: Array, done: Callable) -> bool:
	var play = func():
		if done.call():
			return true
		for network in networks:
			if network.seat >= 0 and network.manager.get_awaited_seat() == network.seat:
				network.manager.play(network.manager.get_legal_moves()[0])
		return false
	return await within(40.0, play)


func is_over_at(network: NetworkTable) -> bool:
	return network.manager.state == Manager.STATE_MATCH_OVER


func result_at(network: NetworkTable) -> String:
	return "result: %d-%d" % Array(network.manager.get_view().match_tricks)


## Waits for the processes to end, and checks that all did so cleanly with one result.
func assert_agree(processes: Array, tricks: int, limit := 60.0) -> void:
	if not await within(limit, func(): return processes.all(func(each): return each.has_ended())):
		return
	for process in processes:
		assert_eq(process.exit_code(), 0, process.output)
		assert_eq(process.result(), processes[0].result(), process.output)
		assert_false(process.has_said("ERROR") or process.has_said("WARNING"), process.output)
	var shares = processes[0].result().trim_prefix("result: ").split("-")
	assert_eq(shares[0].to_int() + shares[-1].to_int(), tricks)


func assert_refused(sender, messages: Array, reason: String) -> void:
	sender.refusals.clear()
	for message in messages:
		sender.send(message)
	await within(10.0, func(): return not sender.refusals.is_empty(), reason)
	assert_eq(sender.refusals, [reason])


func cards_in(text: String) -> Array:
	var cards = {}
	for found in RegEx.create_from_string(r"\b[2-9TJQKA][CDHS]\b").search_all(text):
		cards[found.get_string()] = true
	cards.sort()
	return cards.keys()
