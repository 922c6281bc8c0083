extends Node
## Speaks the protocol by hand, or breaks it, and keeps every byte that it receives.

const LOOPBACK := "127.0.0.1"

var peer: MultiplayerPeer
## Every packet, as text.
var capture := []
## The latest `state` message.
var state := {}
## The `reason` of each refusal.
var refusals := []
var connections := 0
## In protocol 2, the latest message of each type.
var latest := {}


func _init(port: int, websocket := false, hosting := false, from := "") -> void:
	if websocket:
		peer = WebSocketMultiplayerPeer.new()
		peer.create_client("ws://%s:%d" % [LOOPBACK, port])
	elif hosting:
		peer = ENetMultiplayerPeer.new()
		peer.set_bind_ip(LOOPBACK)
		peer.create_server(port)
	else:
		peer = ENetMultiplayerPeer.new()
		if from:
			peer.set_bind_ip(from)
		peer.create_client(LOOPBACK, port, 0, 0, 0, _free_port(from) if from else 0)
	peer.peer_connected.connect(_on_peer_connected)


func _process(_delta: float) -> void:
	if is_closed():
		return
	peer.poll()
	while not is_closed() and peer.get_available_packet_count() > 0:
		capture.append(peer.get_packet().get_string_from_utf8())
		var message = JSON.parse_string(capture[-1])
		latest[message.type] = message
		match message.type:
			"state":
				state = message
			"refused":
				refusals.append(message.reason)
			"ping":
				send({"type": "pong", "stamp": int(message.stamp)})


func _exit_tree() -> void:
	peer.close()


func is_closed() -> bool:
	return peer.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED


func send(message) -> void:
	peer.put_packet(
		message if message is PackedByteArray else JSON.stringify(message).to_utf8_buffer()
	)


func hello(code: String, version := 1) -> Dictionary:
	var token := Crypto.new().generate_random_bytes(16).hex_encode()
	return {"type": "hello", "version": version, "code": code, "name": "Raw", "token": token}


func move(choice: String) -> Dictionary:
	return {"type": "move", "step": int(state.step), "seat": int(state.seat), "move": choice}


func is_to_move() -> bool:
	return state.get("view") != null and state.view.to_move == state.seat


## A legal move under rules where a responder must follow suit, and failing that must trump.
func legal_move() -> String:
	var view = state.view
	var side = view.sides[int(state.seat)]
	var open = side.grid.filter(func(slot): return slot.open is Dictionary)
	var cards = open.map(func(slot): return slot.open.up) + Array(side.hand.split(" ", false))
	if view.trump == null:
		return "trump:" + cards[0][1]
	for suit in [view.led[1], view.trump] if view.led else []:
		for card in cards:
			if card[1] == suit:
				return card
	return cards[0]


func _free_port(address: String) -> int:
	var probe := PacketPeerUDP.new()
	probe.bind(0, address)
	return probe.get_local_port()


func _on_peer_connected(_id: int) -> void:
	connections += 1
