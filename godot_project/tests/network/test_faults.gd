extends "network_case.gd"
## Matches between real processes with random losses, delays, blackouts and kills.
##
## `BAIZE_FAULT_MATCHES` says how many, and `BAIZE_FAULT_SEED` where their seeds start.

const AT_ONCE := 5

var _faults := {"kills of the referee": 0, "kills of a guest": 0, "blackouts": 0}
var _finished := 0
var _out_of_step := 0


func test_matches_with_random_faults_stay_in_step():
	var count := maxi(OS.get_environment("BAIZE_FAULT_MATCHES").to_int(), 1)
	var first := OS.get_environment("BAIZE_FAULT_SEED").to_int()
	time_limit = 150.0 * count
	for number in count:
		await within(150.0, func(): return number - _finished < AT_ONCE)
		_play(first + number)
	await within(150.0, func(): return _finished == count)
	print("%d matches, %d out of step, with %s" % [_finished, _out_of_step, _faults])
	assert_gt(_faults.values().reduce(func(sum, each): return sum + each), 0)


func _play(fault_seed: int) -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = hash(fault_seed)
	var port = free_port()
	var relay = add(Relay.new(port, dice.randi()))
	var loss := dice.randf_range(0.0, 0.1)
	relay.loss = loss
	relay.delay_msec = dice.randi_range(60, 200)
	var role = "--serve" if fault_seed % 4 == 3 else "--host"
	var start = func(index):
		if index == 0:
			return await launch_host(role, port, ["--rules", SHORT_RULES])
		return launch_guest(relay.port, ["--name", "Guest %d" % index])
	var processes = []
	for index in 3 if role == "--serve" else 2:
		processes.append(await start.call(index))

	for fault in dice.randi_range(1, 2):
		await within(90.0, func(): return processes.all(_is_playing_or_done))
		await pause_for(dice.randf_range(0.0, 0.6))
		if processes.any(func(each): return each.result() != ""):
			break
		if dice.randf() < 0.25:
			_faults["blackouts"] += 1
			relay.loss = 1.0
			await pause_for(dice.randf_range(1.0, 7.0))
			relay.loss = loss
			continue
		var victim := dice.randi_range(0, processes.size() - 1)
		_faults["kills of a guest" if victim else "kills of the referee"] += 1
		processes[victim].kill()
		processes[victim] = await start.call(victim)

	var failed_before := failures.size()
	await assert_agree(processes, 6, 90.0)
	_out_of_step += int(failures.size() > failed_before)
	_finished += 1
	print("seed %d, %s: %s" % [fault_seed, role, processes.map(func(each): return each.result())])
	relay.queue_free()


func _is_playing_or_done(process) -> bool:
	return process.result() != "" or process.output.rsplit("status: ")[-1].begins_with("playing")
