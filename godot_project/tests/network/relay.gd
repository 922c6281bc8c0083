extends Node
## Passes UDP between guests and a host on 127.0.0.1, late and with losses.

const LOOPBACK := "127.0.0.1"

## The chance that a datagram is lost, and its delay, in each direction.
var loss := 0.1
var delay_msec := 200
var port: int
var carried := 0
var lost := 0

var _host_port: int
var _front := PacketPeerUDP.new()
## One socket towards the host for each guest, by the guest's port.
var _backs := {}
var _on_the_way := []
var _dice := RandomNumberGenerator.new()


func _init(host_port: int, dice_seed := 1) -> void:
	_host_port = host_port
	_dice.seed = dice_seed
	_front.bind(0, LOOPBACK, 1 << 20)
	port = _front.get_local_port()


func _process(_delta: float) -> void:
	while _front.get_available_packet_count() > 0:
		var datagram := _front.get_packet()
		var guest := _front.get_packet_port()
		if guest not in _backs:
			_backs[guest] = PacketPeerUDP.new()
			_backs[guest].bind(0, LOOPBACK, 1 << 20)
		_take(datagram, _backs[guest], _host_port)
	for guest in _backs:
		while _backs[guest].get_available_packet_count() > 0:
			_take(_backs[guest].get_packet(), _front, guest)
	while _on_the_way and _on_the_way[0].due <= Time.get_ticks_msec():
		var next = _on_the_way.pop_front()
		next.socket.set_dest_address(LOOPBACK, next.to)
		next.socket.put_packet(next.datagram)
		carried += 1


func _take(datagram: PackedByteArray, socket: PacketPeerUDP, to: int) -> void:
	if _dice.randf() < loss:
		lost += 1
		return
	var due := Time.get_ticks_msec() + delay_msec
	_on_the_way.append({"due": due, "datagram": datagram, "socket": socket, "to": to})
