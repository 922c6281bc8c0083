extends "suite.gd"
## A server of many Hearts tables under load, on Linux. It has core 0, and its guests have core 1.
##
## `BAIZE_LOAD_SHARE=0.1` makes every part a tenth as long.

const LoadTable := preload("load_table.gd")
const LOOPBACK := LoadTable.LOOPBACK
const SECOND := 1_000_000
const TABLES := 500
const FEW_TABLES := 50
const SECONDS := 300.0
const MATCHES := 10_000
const WARMING_MATCHES := 2_000
## KB. Leaking the smallest allocation in each match would come to three times as much.
const NO_GROWTH := 100
const MATCHES_AT_ONCE := 100
## So many tables are being seated at a time.
const ARRIVING := 4
## So many guests that have said goodbye stay connected, for that to get through.
const LEAVING := 20
## No part waits longer than this, and the server ends by itself after twice as long.
const LONGEST_SECONDS := 900

var _share := 1.0
var _server := -1
var _port := 0


func run() -> void:
	if OS.has_environment("BAIZE_LOAD_SHARE"):
		_share = OS.get_environment("BAIZE_LOAD_SHARE").to_float()
	OS.execute("taskset", ["-a", "-p", "-c", "1", str(OS.get_process_id())])
	for transport: String in ["ENet", "WebSocket"]:
		var few := await _play(transport, FEW_TABLES, SECONDS * _share / 5.0)
		var many := await _play(transport, TABLES, SECONDS * _share)
		report_least("%s: tables that kept pace and step" % transport, many.kept, "", TABLES)
		report("%s: a move reaches the others, 99th percentile" % transport, many.late, "ms", 100)
		report("%s: memory for each table" % transport, many.memory, "KB", 200)
		var cost := {"50 tables": few.cpu, "no table": many.idle}
		report("%s: a core's use at 500 tables" % transport, many.cpu, "%", 12, cost)
		report(
			"%s: growth over 10,000 matches" % transport, await _churn(transport), "KB", NO_GROWTH
		)


func _exit_tree() -> void:
	_stop()


func _play(transport: String, count: int, duration: float) -> Dictionary:
	await _start(transport, [])
	var idle := await _measure_use(func() -> void: await _wait(3.0))
	var empty := _read_memory()
	var tables: Array[LoadTable] = []
	var deadline := Time.get_ticks_usec() + LONGEST_SECONDS * SECOND
	var is_arriving := func(table: LoadTable) -> bool:
		return not table.is_dealt and not table.faults
	while (tables.size() < count or tables.any(is_arriving)) and Time.get_ticks_usec() < deadline:
		if tables.size() < count and tables.filter(is_arriving).size() < ARRIVING:
			tables.append(LoadTable.new(_port, transport == "WebSocket", 4))
		await _poll(tables)
	var cpu := await _measure_use(_keep_moving.bind(tables, duration))
	var delays := PackedInt32Array()
	var kept := 0
	for table in tables:
		delays.append_array(table.delays)
		# A deal takes the place of one move in each 57.
		kept += int(
			table.faults == 0 and table.delays.size() >= floorf(duration * 56.0 / 57.0) - 2.0
		)
	delays.sort()
	var late := func(share: float) -> float:
		return delays[int((delays.size() - 1) * share)] / 1000.0
	var facts := [transport, count, delays.size(), late.call(0.5), late.call(1.0)]
	print("[bench] %s, %d tables: %d moves, median %.1f ms, slowest %.1f ms" % facts)
	var memory := (_read_memory() - empty) / count
	_stop()
	return {"kept": kept, "late": late.call(0.99), "memory": memory, "cpu": cpu, "idle": idle}


## Each table moves once a second, at its own part of the second.
func _keep_moving(tables: Array[LoadTable], duration: float) -> void:
	var began := Time.get_ticks_usec()
	var turn := 0
	while Time.get_ticks_usec() < began + duration * SECOND:
		for table in tables:
			table.poll()
			while began + turn * float(SECOND) / tables.size() <= Time.get_ticks_usec():
				tables[turn % tables.size()].move()
				turn += 1
		await _poll([])


## Matches of one round between a guest and three bots, each at a new table on a new connection.
func _churn(transport: String) -> float:
	await _start(transport, ["--bots", "3", "--bot-delay", "0", "--rounds", "1"])
	var tables: Array[LoadTable] = []
	var leaving: Array[LoadTable] = []
	var finished := 0
	var readings: Array[float] = []
	var step := roundi(WARMING_MATCHES * _share)
	var deadline := Time.get_ticks_usec() + LONGEST_SECONDS * SECOND
	while finished < (WARMING_MATCHES + MATCHES) * _share and Time.get_ticks_usec() < deadline:
		var arriving := tables.filter(func(table: LoadTable) -> bool: return not table.is_dealt)
		if tables.size() < MATCHES_AT_ONCE and arriving.size() < ARRIVING:
			tables.append(LoadTable.new(_port, transport == "WebSocket", 1))
		await _poll(tables + leaving)
		for table: LoadTable in tables.duplicate():
			if not table.is_over:
				table.move()
				continue
			table.leave()
			tables.erase(table)
			leaving = leaving.slice(-LEAVING)
			leaving.append(table)
			finished += 1
			if finished % step == 0:
				readings.append(_read_memory())
	_stop()
	print("[bench] %s: KB resident after each %d matches: %s" % [transport, step, readings])
	return readings[-1] - readings[0] if Time.get_ticks_usec() < deadline else NAN


func _poll(tables: Array[LoadTable]) -> void:
	for table in tables:
		table.poll()
	OS.delay_usec(500)
	await get_tree().process_frame


func _start(transport: String, more: Array) -> void:
	var probe := TCPServer.new()
	probe.listen(0, LOOPBACK)
	_port = probe.get_local_port()
	probe.stop()
	var log_path := ProjectSettings.globalize_path("user://server-%d.log" % _port)
	var words := ["-c", 'exec "$@" > "$0" 2>&1', log_path, "taskset", "-c", "0"]
	words += [
		OS.get_executable_path(), "--headless", "--path", ProjectSettings.globalize_path("res://")
	]
	words += ["--quit-after", LONGEST_SECONDS * 2 * 145, "--", "--serve", _port, "--bind", LOOPBACK]
	words += ["--rules", "hearts"] + more + (["--websocket"] if transport == "WebSocket" else [])
	_server = OS.create_process("sh", words.map(str))
	await _wait(1.0)
	while (
		"code: " not in FileAccess.get_file_as_string(log_path) and OS.is_process_running(_server)
	):
		await _wait(0.2)
	await _wait(2.0)


func _stop() -> void:
	if _server > 0:
		OS.kill(_server)
	_server = -1


func _wait(duration: float) -> void:
	var end := Time.get_ticks_usec() + duration * SECOND
	while Time.get_ticks_usec() < end:
		await _poll([])


## The percentage of a core that the server takes, in all its threads, while `work` runs.
func _measure_use(work: Callable) -> float:
	var read_ticks := func() -> int:
		var fields := _read("stat", "%d " % _server).get_slice(") ", 1).split(" ")
		return fields[11].to_int() + fields[12].to_int()
	var before: Array[int] = [read_ticks.call(), Time.get_ticks_usec()]
	await work.call()
	return (read_ticks.call() - before[0]) * float(SECOND) / (Time.get_ticks_usec() - before[1])


## In KB of 1,000 bytes.
func _read_memory() -> float:
	return _read("status", "VmRSS:").to_int() * 1.024


func _read(file_name: String, start: String) -> String:
	var file := FileAccess.open("/proc/%d/%s" % [_server, file_name], FileAccess.READ)
	while not file.eof_reached():
		var line := file.get_line()
		if line.begins_with(start):
			return line
	return ""
