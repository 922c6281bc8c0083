extends Node
## Answers any HTTP request on a port of its own with a server's counts, as JSON. One for
## `/room` fails while the server is at a limit.

const MOST_CALLERS := 16
const PATIENCE_MSEC := 2000
const LONGEST_REQUEST := 4096
const ROOM := "GET /room "
const HEADER := (
	"HTTP/1.1 %s\r\nContent-Type: application/json\r\n"
	+ "Content-Length: %d\r\nConnection: close\r\n\r\n"
)

var _network: NetworkTable
var _listener := TCPServer.new()
## When each stops being waited for, and what it has said so far.
var _callers: Dictionary[StreamPeerTCP, Array] = {}


func _process(_delta: float) -> void:
	if _listener.is_connection_available():
		if _callers.size() >= MOST_CALLERS:
			_callers.erase(_callers.keys()[0])
		var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
		_callers[_listener.take_connection()] = [deadline, PackedByteArray()]
	for caller: StreamPeerTCP in _callers.keys():
		if not caller or _attend(caller) or Time.get_ticks_msec() > _callers[caller][0]:
			_callers.erase(caller)


## It listens on the network's `bind_address`.
func listen(network: NetworkTable, port: int) -> Error:
	_network = network
	return _listener.listen(port, network.bind_address)


## Whether the caller is done with.
func _attend(caller: StreamPeerTCP) -> bool:
	if caller.poll() != OK or caller.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return true
	var request: PackedByteArray = _callers[caller][1]
	request.append_array(caller.get_partial_data(LONGEST_REQUEST)[1])
	if request.slice(-4) != "\r\n\r\n".to_ascii_buffer():
		return request.size() > LONGEST_REQUEST
	var is_open := _network.status != NetworkTable.STATUS_OFFLINE
	var counts := _network.get_server_counts()
	if counts and request.slice(0, ROOM.length()) == ROOM.to_ascii_buffer():
		is_open = counts.tables < _network.server_table_limit
		is_open = is_open and counts.connections < _network.server_connection_limit
	var body := JSON.stringify(counts) + "\n"
	var header := HEADER % ["200 OK" if is_open else "503 Service Unavailable", body.length()]
	caller.put_partial_data((header + body).to_ascii_buffer())
	return true
