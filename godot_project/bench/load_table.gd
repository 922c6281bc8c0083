extends RefCounted
## One table's guests in the load benchmark. They speak protocol 2 by hand, and read no more of a
## view than they need, so that one process can be thousands of them.

const LOOPBACK := "127.0.0.1"
const PING_USEC := 1_000_000

## The microseconds from each move's sending until the last guest had it.
var delays := PackedInt32Array()
## Views that were skipped or that differed between guests, refusals, and lost connections.
var faults := 0
var is_dealt := false
var is_over := false

var _port: int
var _is_websocket: bool
var _size: int
var _code := ""
var _guests: Array[Guest] = []
var _seated := 0
## What was public in the latest view, its step, and how many guests have had it.
var _public := ""
var _step := 0
var _told := 0
var _sent_at := 0


class Guest:
	var peer: MultiplayerPeer
	var has_greeted := false
	var next_ping := 0
	var step := 0
	var view := ""

	func send(message: Dictionary) -> void:
		peer.put_packet(JSON.stringify(message).to_utf8_buffer())


func _init(port: int, is_websocket: bool, people: int) -> void:
	_port = port
	_is_websocket = is_websocket
	_size = people
	_call()


func poll() -> void:
	for guest in _guests:
		if guest.peer.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED:
			faults += int(guest.next_ping >= 0)
			guest.next_ping = -1
			continue
		guest.peer.poll()
		if guest.peer.get_connection_status() != MultiplayerPeer.CONNECTION_CONNECTED:
			continue
		if not guest.has_greeted:
			_greet(guest)
		while guest.peer.get_available_packet_count() > 0:
			_hear(guest, guest.peer.get_packet().get_string_from_ascii())
		if Time.get_ticks_usec() >= guest.next_ping:
			guest.next_ping = Time.get_ticks_usec() + PING_USEC
			guest.send({"type": "ping", "stamp": 0})


## Makes a move or asks for the next deal, unless a guest has yet to hear of the last.
func move() -> void:
	if _told < _size or _sent_at > 0:
		return
	for seat in _size:
		var guest := _guests[seat]
		if '"turn":null' not in guest.view.left(60):
			var shown: Dictionary = JSON.parse_string(guest.view)
			var request := {"type": "move", "step": _step, "seat": int(shown.view.seat)}
			request.move = _choose(shown.view)
			_sent_at = Time.get_ticks_usec()
			guest.send(request)
			return
	if '"to_move":0,' in _guests[0].view:
		_told = 0
		_send_all({"type": "ready", "step": _step})


func leave() -> void:
	_send_all({"type": "leave"})


func _send_all(message: Dictionary) -> void:
	for guest in _guests:
		guest.send(message)


func _choose(view: Dictionary) -> String:
	var offers: Array = view.offers
	if "selection" not in offers[0].offer:
		return offers.pick_random().name
	var singles := offers.slice(1, 4).map(func(it: Dictionary) -> String: return it.name.right(2))
	return "pass:" + ",".join(singles)


func _call() -> void:
	var guest := Guest.new()
	if _is_websocket:
		guest.peer = WebSocketMultiplayerPeer.new()
		guest.peer.create_client("ws://%s:%d" % [LOOPBACK, _port])
	else:
		guest.peer = ENetMultiplayerPeer.new()
		guest.peer.create_client(LOOPBACK, _port)
	_guests.append(guest)


func _greet(guest: Guest) -> void:
	var token := Crypto.new().generate_random_bytes(16).hex_encode()
	var hello := {"type": "hello", "version": 2, "code": _code, "name": "Load", "token": token}
	hello.merge({"game": {"id": "hearts", "version": 1}, "want": "seat" if _code else "new"})
	if not _is_websocket:
		# As a NetworkTable does.
		guest.peer.get_peer(1).ping_interval(3000)
	guest.has_greeted = true
	guest.send(hello)


func _hear(guest: Guest, text: String) -> void:
	match text.substr(9, 4):
		"view":
			_see(guest, text)
		"tabl":
			_code = JSON.parse_string(text).code
			_seated += 1
			if _seated < _size:
				_call.call_deferred()
			else:
				_send_all({"type": "ready", "step": 0})
		"refu":
			faults += 1


func _see(guest: Guest, text: String) -> void:
	var step := text.substr(22, 8).get_slice(",", 0).to_int()
	var start := text.find('"values":{"dealer"')
	var public := text.substr(start, text.find('"awaited"', start) - start)
	if step > _step:
		_step = step
		_public = public
		_told = 0
	faults += int(step != guest.step + 1 or start < 0 or (_size > 1 and public != _public))
	guest.step = step
	guest.view = text
	is_dealt = true
	is_over = '"over":true' in text.right(200)
	_told += 1
	if _told == _size and _sent_at > 0:
		delays.append(Time.get_ticks_usec() - _sent_at)
		_sent_at = 0
