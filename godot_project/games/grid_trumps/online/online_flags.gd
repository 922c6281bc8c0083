extends "../launch_flags.gd"
## Adds `--host PORT`, `--serve PORT` and `--join ADDRESS:PORT`, with `--bind ADDRESS`,
## `--code CODE`, `--name NAME` and `--websocket`.

const Address := preload("address.gd")
const ROLES: Array[String] = ["--host", "--serve", "--join"]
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

var port := 0

var _role := ""
var _host := ""
var _record_path := ""
var _usable := false
var _result := PackedInt32Array()
var _autoplayer: AiPlayer

@onready var _network: NetworkTable = %Network


func apply() -> String:
	var problems: Array = [super()]
	for role in ROLES:
		problems.append(with_value(role, _set_role.bind(role)))
	if _role:
		_network.join_code = ""
		problems.append(with_value("--bind", _set_bind_address))
		problems.append(with_value("--code", _set_property.bind(_network, &"join_code")))
		problems.append(with_value("--name", _set_property.bind(_network, &"player_name")))
		problems.append(with_value("--record", _set_property.bind(self, &"_record_path")))
	if "--websocket" in flags:
		_network.transport = NetworkTable.TRANSPORT_WEBSOCKET
	problems = problems.filter(func(problem: String) -> bool: return problem != "")
	_usable = problems.is_empty()
	return "\n".join(problems)


func asks_for_table() -> bool:
	return _role != ""


func open_table(network: NetworkTable) -> void:
	if not _usable:
		return
	network.failed.connect(_on_failed)
	network.status_changed.connect(_on_status_changed)
	network.players_changed.connect(_seat_autoplayer)
	network.peer_refused.connect(func(reason: String) -> void: print("refused: ", reason))
	network.match_started.connect(func() -> void: _result = [])
	network.match_decided.connect(_on_match_decided)
	if _manager.deal_seed >= 0:
		printerr(
			"--seed: a network match is shuffled from the system's entropy; it seeds only the AI"
		)
	if _role == "--join":
		network.join(_host, port)
		return
	if _role == "--serve":
		network.manager = null
	if network.host(port) if _role == "--host" else network.serve(port, _manager.rules):
		print("address: ", ", ".join(Address.to_pass_on(network, port)))
		print("code: ", network.join_code if network.join_code else "none, so anyone may join")


func _set_role(value: String, role: String) -> String:
	if _role:
		return "cannot go with %s" % _role
	_role = role
	if role == "--join":
		var address := Address.new(value)
		_host = address.host
		port = address.port
		return "" if port else '"%s" does not end in a port from 1 to 65535' % value
	port = Address.to_port(value)
	return "" if port else '"%s" is not a port from 1 to 65535' % value


func _set_bind_address(value: String) -> String:
	_network.bind_address = value
	return (
		"" if value == "*" or value.is_valid_ip_address() else '"%s" is not an IP address' % value
	)


func _set_property(value: String, object: Object, property: StringName) -> String:
	object.set(property, value)
	return ""


func _start_autoplay() -> void:
	super()
	_autoplayer = $Autoplayer


func _seat_autoplayer() -> void:
	if _autoplayer:
		_autoplayer.seat = maxi(_network.seat, 0)


func _on_failed(message: String) -> void:
	var place := (
		str(port) if _role != "--join" else _host if "://" in _host else "%s:%d" % [_host, port]
	)
	printerr("%s %s: %s" % [_role, place, message])
	if is_autoplay() or DisplayServer.get_name() == "headless":
		get_tree().quit(FAILURE)


func _on_status_changed(status: NetworkTable.Status) -> void:
	print("status: ", STATUSES[status])
	if status == NetworkTable.STATUS_OPPONENT_LEFT and _autoplayer and _role != "--serve":
		_give_up_unless_decided.call_deferred()


func _give_up_unless_decided() -> void:
	if _result.is_empty():
		printerr("The other player left before the end of the match")
		_network.leave()
		get_tree().quit(FAILURE)


func _on_match_decided(_scores: PackedInt32Array, tricks: PackedInt32Array) -> void:
	_result = tricks
	if _record_path:
		_network.save_match(as_typed(_record_path))
	if _role == "--serve" and is_autoplay():
		_report()
	elif _role == "--serve":
		_print_result()


func _report() -> void:
	var last_call := Time.get_ticks_msec() + LAST_CALL_MSEC
	while _role != "--join" and not _have_guests_left() and Time.get_ticks_msec() < last_call:
		await get_tree().process_frame
		# A finished match that was taken up from its save has made way for a new one.
		if _result.is_empty():
			return
	_print_result()
	_network.leave()
	if _role == "--join":
		await get_tree().create_timer(FAREWELL_SECONDS).timeout
	get_tree().quit()


func _have_guests_left() -> bool:
	var gone := [NetworkTable.STATUS_OPPONENT_LEFT, NetworkTable.STATUS_AGAINST_AI]
	return _network.status in gone and _network.get_latency() < 0.0


func _print_result() -> void:
	print("result: %d-%d" % [_result[0], _result[1]])
