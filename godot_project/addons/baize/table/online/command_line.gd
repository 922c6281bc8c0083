extends "flags.gd"
## Hosts, serves or joins as the command line says, and prints what happens. It passes over flags
## that it does not know.

const BaizeAddress := preload("address.gd")
const BaizeHealth := preload("health.gd")
const ROLES: Array[String] = ["--host", "--serve", "--join"]
## Each is a whole number: its NetworkTable property, its least and its most.
const NUMBERS: Dictionary[String, Array] = {
	"--bots": [&"table_bot_count", 0, 7],
	"--bot-delay": [&"table_bot_delay", 0, 60],
	"--turn-clock": [&"turn_clock_seconds", 0, 86_400],
	"--grace": [&"reconnect_grace_seconds", 0, 86_400],
	"--keep": [&"server_keep_seconds", 1, 10_000_000],
	"--max-tables": [&"server_table_limit", 1, 100_000],
	"--max-connections": [&"server_connection_limit", 1, 100_000],
	"--max-per-address": [&"server_address_limit", 1, 100_000],
}
## In the order of `NetworkTable.Status`.
const STATUSES: Array[String] = [
	"offline",
	"connecting",
	"waiting",
	"playing",
	"reconnecting",
	"opponent away",
	"opponent left",
	"against the AI",
]
const FAILURE := 1
## How long a finished host stays for a player who has yet to hear the result.
const LAST_CALL_MSEC := 20_000
const FAREWELL_SECONDS := 1.0

## One of ROLES, or "".
var role := ""
## The host that `--join` names, and its port or the one to listen on.
var host := ""
var port := 0

var _network: NetworkTable
var _health_port := 0
var _record_path := ""
var _level := AiPlayer.LEVEL_CLASSIC
var _result := PackedInt32Array()
var _autoplayer: AiPlayer
var _is_ending := false


func _init() -> void:
	name = &"CommandLine"
	process_mode = PROCESS_MODE_ALWAYS


## Sets the network's properties. Returns what is wrong with the flags, or "".
func apply(network: NetworkTable) -> String:
	_network = network
	var problems: Array = ROLES.map(
		func(each: String) -> String: return with_value(each, _take_role.bind(each))
	)
	if "--websocket" in flags:
		network.transport = NetworkTable.TRANSPORT_WEBSOCKET
	if not role:
		return list_problems(problems)
	network.join_code = ""
	network.server_behind_proxy = "--behind-proxy" in flags
	network.server_quits_on_signal = role == "--serve"
	if is_autoplay() and DisplayServer.get_name() == "headless":
		network.table_bot_delay = 0.0
	for flag in NUMBERS:
		problems.append(with_value(flag, _take_number.bindv(NUMBERS[flag])))
	problems += [
		with_value("--bind", _take_bind_address),
		with_value("--code", _take_text.bind(network, &"join_code")),
		with_value("--code-prefix", _take_code_prefix),
		with_value("--health", _take_port.bind(&"_health_port")),
		with_value("--level", take_level.bind(self, &"_level")),
		with_value("--name", _take_text.bind(network, &"player_name")),
		with_value("--record", _take_path.bind(self, &"_record_path")),
		with_value("--save-folder", _take_path.bind(network, &"save_folder")),
		with_value("--trust", _take_certificate),
	]
	if names_any(flags, ["--level"]):
		network.table_bot_level = _level
	return list_problems(problems)


## A server has the manager's game, and then `more_games`, each for about so many `seats`.
func open(more_games: Array = [], seats := 4) -> void:
	var manager := _network.manager
	_network.failed.connect(_on_failed)
	_network.status_changed.connect(_on_status_changed)
	_network.match_started.connect(func() -> void: _result = [])
	_network.match_decided.connect(_on_match_decided)
	_network.table_opened.connect(_log_opening)
	_network.table_closed.connect(_log_closing)
	_network.server_stopping.connect(func() -> void: print("stopping"))
	_network.peer_refused.connect(func(reason: String) -> void: print("refused: ", reason))
	if manager.deal_seed >= 0:
		printerr(
			"--seed: a network match is shuffled from the system's entropy; it seeds only the AI"
		)
	if is_autoplay():
		_start_autoplay(manager)
	if role == "--join":
		_join()
	elif _network.host(port) if role == "--host" else _serve(manager, more_games, seats):
		_announce()


func _join() -> void:
	if "--watch" in flags:
		_network.join_as_spectator(host, port)
	elif "--new-table" in flags:
		_network.join_new_table(host, port)
	else:
		_network.join(host, port)


func _serve(manager: Manager, more_games: Array, seats: int) -> bool:
	_network.manager = null
	if not manager.game and not _network.uses_waiting_room:
		return _network.serve(port, manager.rules)
	var game: Resource = manager.rules
	if manager.game:
		game = manager.game
	if _network.join_code:
		return _network.serve_one_table(port, game, seats)
	return _network.serve_many_tables(port, [game] + more_games, seats)


func _announce() -> void:
	if _health_port:
		var health := BaizeHealth.new()
		add_child(health)
		if health.listen(_network, _health_port) != OK:
			printerr("--health %d: The port is in use, or may not be opened" % _health_port)
			get_tree().quit(FAILURE)
			return
	print("address: ", ", ".join(BaizeAddress.to_pass_on(_network, port)))
	print("code: ", _network.join_code if _network.join_code else "none, so anyone may join")


func _take_role(value: String, flag: String) -> String:
	if role:
		return "cannot go with %s" % role
	role = flag
	if role != "--join":
		return _take_port(value, &"port")
	var address := BaizeAddress.new(value)
	host = address.host
	port = address.port
	return "" if port else '"%s" does not end in a port from 1 to 65535' % value


func _take_port(value: String, property: StringName) -> String:
	set(property, BaizeAddress.to_port(value))
	return "" if get(property) else '"%s" is not a port from 1 to 65535' % value


func _take_number(value: String, property: StringName, least: int, most: int) -> String:
	var number := value.to_int() if value.is_valid_int() and value.length() < 10 else -1
	if number < least or number > most:
		return '"%s" is not a whole number from %d to %d' % [value, least, most]
	_network.set(property, number)
	return ""


func _take_bind_address(value: String) -> String:
	_network.bind_address = value
	var is_address := value == "*" or value.is_valid_ip_address()
	return "" if is_address else '"%s" is not an IP address' % value


func _take_code_prefix(value: String) -> String:
	_network.server_code_prefix = value
	# A slim engine may have no RegEx, and the table would then not load.
	var fits := (
		value.length() <= 8 and "_" not in value and ("a" + value).is_valid_ascii_identifier()
	)
	return "" if fits else '"%s" is not 1 to 8 letters or digits' % value


func _take_certificate(value: String) -> String:
	var certificate := X509Certificate.new()
	if not FileAccess.file_exists(as_typed(value)) or certificate.load(as_typed(value)) != OK:
		return '"%s" is not a file of certificates' % value
	_network.trusted_tls_certificate = certificate
	return ""


func _take_text(value: String, object: Object, property: StringName) -> String:
	object.set(property, value)
	return ""


func _take_path(value: String, object: Object, property: StringName) -> String:
	return _take_text(as_typed_for_writing(value), object, property)


func _start_autoplay(manager: Manager) -> void:
	manager.auto_advance = true
	manager.match_over.connect(_report.unbind(1), CONNECT_DEFERRED)
	_network.players_changed.connect(_seat_autoplayer)
	if DisplayServer.get_name() == "headless":
		manager.wait_scale = 0.0


func _seat_autoplayer() -> void:
	if _network.seat < 0:
		return
	if not _autoplayer:
		_autoplayer = AiPlayer.new()
		_autoplayer.name = &"Autoplayer"
		_autoplayer.manager = _network.manager
		_autoplayer.level = _level
		add_child(_autoplayer)
	_autoplayer.seat = _network.seat


func _on_failed(message: String) -> void:
	var place := str(port)
	if role == "--join":
		place = host if "://" in host else "%s:%d" % [host, port]
	# Whoever has the host's game too may put its table in place of this one.
	if _network.host_game_id:
		await get_tree().process_frame
	printerr("%s %s: %s" % [role, place, message])
	if is_autoplay() or DisplayServer.get_name() == "headless":
		get_tree().quit(FAILURE)


func _on_status_changed(status: NetworkTable.Status) -> void:
	print("status: ", STATUSES[status])
	if status == NetworkTable.STATUS_WAITING and role == "--join" and _network.join_code:
		print("code: ", _network.join_code)
	if status == NetworkTable.STATUS_OPPONENT_LEFT and is_autoplay() and role != "--serve":
		_give_up_unless_decided.call_deferred()


func _log_opening(code: String, game_id: String, is_resumed: bool) -> void:
	print("table %s %s: %s" % [code, "resumed" if is_resumed else "opened", game_id])


func _log_closing(code: String, reason: String, details: String) -> void:
	print("table %s closed: %s" % [code, reason + (", " + details if details else "")])


func _give_up_unless_decided() -> void:
	if _result.is_empty():
		printerr("The other player left before the end of the match")
		_network.leave()
		get_tree().quit(FAILURE)


func _on_match_decided(scores: PackedInt32Array, tricks: PackedInt32Array) -> void:
	if _is_ending and _result:
		return
	_result = tricks if tricks else scores
	if _record_path:
		_network.save_match(_record_path)
	if role == "--serve" and is_autoplay():
		_report()
	elif role == "--serve":
		print_result(_result)


func _report() -> void:
	var last_call := Time.get_ticks_msec() + LAST_CALL_MSEC
	_is_ending = true
	while role != "--join" and not _have_guests_left() and Time.get_ticks_msec() < last_call:
		await get_tree().process_frame
		# A finished match that was taken up from its save has made way for a new one.
		if _result.is_empty():
			_is_ending = false
			return
	print_result(_result)
	_network.leave()
	if role == "--join":
		await get_tree().create_timer(FAREWELL_SECONDS).timeout
	get_tree().quit()


func _have_guests_left() -> bool:
	var counts := _network.get_server_counts()
	if not counts:
		var gone := [NetworkTable.STATUS_OPPONENT_LEFT, NetworkTable.STATUS_AGAINST_AI]
		return _network.status in gone and _network.get_latency() < 0.0
	var expected := [NetworkTable.SEAT_PRESENCE_AWAY, NetworkTable.SEAT_PRESENCE_STAND_IN]
	for seat in _network.get_seat_count():
		if _network.get_seat_presence(seat) in expected:
			return false
	return counts.connections <= int(role == "--host")
