extends RefCounted
## A host's address as people write it: `NAME`, `NAME:PORT`, `[IPV6]:PORT` or a WebSocket URL.

const DEFAULT_PORT := 27814

var host := ""
## 0 if what stood for the port is not one.
var port := DEFAULT_PORT


func _init(text: String, usual_port := DEFAULT_PORT) -> void:
	port = usual_port
	host = text.strip_edges()
	if "://" in host:
		return
	if host.count(":") == 1 or "]:" in host:
		var colon := host.rfind(":")
		port = to_port(host.substr(colon + 1))
		host = host.left(colon)
	host = host.trim_prefix("[").trim_suffix("]")


## 0 unless the text is a number from 1 to 65535.
static func to_port(text: String) -> int:
	var number := text.to_int() if text.is_valid_int() and text.length() <= 5 else 0
	return number if number >= 1 and number <= 65535 else 0


## What a friend can type to reach this host, the likeliest first.
static func to_pass_on(network: NetworkTable, on_port: int) -> PackedStringArray:
	var hosts: Array = [network.bind_address]
	if network.bind_address in ["*", "0.0.0.0", "::"]:
		hosts = Array(IP.get_local_addresses()).filter(_is_shareable)
		hosts.sort_custom(func(a: String, b: String) -> bool: return _rank(a) < _rank(b))
	var addresses := PackedStringArray()
	for ip: String in hosts if hosts else ["127.0.0.1"]:
		var named := "[%s]" % ip if ":" in ip else ip
		if network.transport == NetworkTable.TRANSPORT_WEBSOCKET:
			addresses.append("ws://%s:%d" % [named, on_port])
		else:
			addresses.append(named if on_port == DEFAULT_PORT else "%s:%d" % [named, on_port])
	return addresses


static func _is_shareable(ip: String) -> bool:
	return not (":" in ip or ip.begins_with("127.") or ip.begins_with("169.254."))


## Home networks come before those of containers and tunnels.
static func _rank(ip: String) -> int:
	return 0 if ip.begins_with("192.168.") else 1 if ip.begins_with("10.") else 2
