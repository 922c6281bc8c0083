extends "../network/room_case.gd"
## Two servers behind the addon's HAProxy configuration, over `wss://`.

const CONFIGURATION := "res://addons/baize/server/haproxy.cfg"
const FOLDER := "user://proxy"

var certificate: X509Certificate
var ports := {}
var proxy_id := -1


func after_each():
	if proxy_id > 0:
		OS.execute("sh", ["-c", "kill %d" % proxy_id])
	await super()


func test_each_code_finds_its_server_and_one_server_may_be_killed():
	time_limit = 240.0
	var servers = {"A": await _serve("A"), "B": await _serve("B")}
	await _start_proxy()
	var players = [_player(), _player()]
	for player in players:
		player.join_new_table(_url(), 443)
		await until_waiting([player])
	players.sort_custom(func(one, other): return one.join_code < other.join_code)
	assert_eq(players.map(func(each): return each.join_code[0]), ["A", "B"])

	var flags = ["--join", _url(), "--trust", _path("certificate.crt"), "--autoplay", "--code"]
	var guests = players.map(func(each): return launch(flags + [each.join_code]))
	await within(30.0, func(): return players.all(func(each): return each.is_seat_ready(1)))
	await begin_at(players)
	for player in players:
		await play_some(player, 3)

	# Godot logs the proxy's answer while a table's server is down.
	expect_error("Got: '503'")
	expect_error("Invalid response headers")
	servers.B.kill()
	await within(10.0, has_status(players[1], NetworkTable.STATUS_RECONNECTING))
	await finish_at([players[0]])
	await pause_for(3.0)
	var newcomers = [_player(), _player()]
	for newcomer in newcomers:
		newcomer.join_code = ""
		newcomer.join(_url(), 443)
	await until_waiting(newcomers)
	assert_eq([newcomers[0].join_code[0], newcomers[0].join_code], ["A", newcomers[1].join_code])

	servers.B = await _serve("B")
	await finish_at([players[1]])
	await within(30.0, func(): return guests.all(func(each): return each.has_ended()))
	for at in 2:
		assert_eq([guests[at].exit_code(), guests[at].result()], [0, scores_at(players[at])])
	assert_true(servers.B.has_said("table %s resumed: hearts" % players[1].join_code))


func test_a_guesser_behind_the_proxy_slows_only_itself():
	await _serve("A")
	await _start_proxy()
	var maker = _player()
	maker.join_new_table(_url(), 443)
	await until_waiting([maker])
	var verdicts = []
	for guess in 5:
		verdicts.append(await _guess_from("127.0.0.2", "AGUESS%d" % guess))
	assert_has(verdicts, "too_many_tries")
	assert_eq(await _guess_from("127.0.0.3", maker.join_code), "")


func _path(file: String) -> String:
	return ProjectSettings.globalize_path(FOLDER.path_join(file))


func _url() -> String:
	return "wss://localhost:%d" % port


func _player() -> NetworkTable:
	var player = seat_for(List.make("hearts"))
	player.trusted_tls_certificate = certificate
	return player


func _serve(letter: String) -> GameProcess:
	var own = ports.get_or_add(letter, [free_port(), free_port()])
	var flags = ["--serve", own[0], "--health", own[1], "--code-prefix", letter, "--bind", LOOPBACK]
	var game = ["--rules", "hearts,spades", "--rounds", 1, "--bots", 2, "--bot-delay", 0]
	var server = launch(flags + game + ["--websocket", "--behind-proxy"])
	await within(30.0, server.has_said.bind("code: "))
	return server


func _start_proxy() -> void:
	var crypto := Crypto.new()
	var secret := crypto.generate_rsa(2048)
	certificate = crypto.generate_self_signed_certificate(
		secret, "CN=localhost,O=Test,C=GB", "20200101000000", "20990101000000"
	)
	DirAccess.make_dir_recursive_absolute(FOLDER)
	certificate.save(_path("certificate.crt"))
	var both := FileAccess.get_file_as_string(_path("certificate.crt")) + secret.save_to_string()
	FileAccess.open(_path("both.pem"), FileAccess.WRITE).store_string(both)
	var words = ["BAIZE_CERTIFICATE=" + _path("both.pem"), "BAIZE_LISTEN=%s:%d" % [LOOPBACK, port]]
	for letter in ["A", "B"]:
		var own = ports.get_or_add(letter, [free_port(), free_port()])
		words.append("BAIZE_%s=%s:%d" % [letter, LOOPBACK, own[0]])
		words.append("BAIZE_%s_HEALTH=%d" % [letter, own[1]])
	words += [
		"timeout", "200", "haproxy", "-q", "-f", ProjectSettings.globalize_path(CONFIGURATION)
	]
	proxy_id = OS.create_process("env", words)
	await pause_for(1.5)
	assert_true(OS.is_process_running(proxy_id))


## The reason that a hello with this code is refused, or "". Its URL claims another address.
func _guess_from(address: String, code: String) -> String:
	var tcp := StreamPeerTCP.new()
	var probe := TCPServer.new()
	probe.listen(0, address)
	var own_port := probe.get_local_port()
	probe.stop()
	tcp.bind(own_port, address)
	tcp.connect_to_host(LOOPBACK, port)
	await within(5.0, func(): return tcp.poll() == OK and tcp.get_status() == tcp.STATUS_CONNECTED)
	var tls := StreamPeerTLS.new()
	tls.connect_to_stream(tcp, "localhost", TLSOptions.client(certificate))
	await within(5.0, _has_shaken_hands.bind(tls))
	var request = [
		"GET /?table=%s&from=192.0.2.%d HTTP/1.1" % [code, own_port % 250],
		"Host: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade",
		"Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\nSec-WebSocket-Version: 13\r\n\r\n",
	]
	tls.put_data("\r\n".join(request).to_ascii_buffer())
	var heard = [""]
	var hears = func(words):
		tls.poll()
		for byte in tls.get_partial_data(4096)[1]:
			heard[0] += char(byte) if byte >= 32 and byte < 127 else ""
		return words in heard[0]
	await within(5.0, hears.bind("101"))
	var hello = {
		"type": "hello", "version": 2, "code": code, "name": "", "token": "%032d" % own_port
	}
	var text = JSON.stringify(hello.merged({"game": {"id": "hearts", "version": 1}}))
	# One binary frame with a 16-bit length, masked with zeros.
	var frame = PackedByteArray([0x82, 0xFE, 0, text.length(), 0, 0, 0, 0]) + text.to_ascii_buffer()
	tls.put_data(frame)
	await within(5.0, hears.bind("}"))
	return heard[0].get_slice('"reason":"', 1).get_slice('"', 0) if "reason" in heard[0] else ""


func _has_shaken_hands(tls: StreamPeerTLS) -> bool:
	tls.poll()
	return tls.get_status() == StreamPeerTLS.STATUS_CONNECTED
