extends "res://tests/support/case.gd"
## Kills a real game at random moments. BAIZE_KILLS says how often.

const Saves := preload("res://games/grid_trumps/saves.gd")
const PLAYER := "res://tests/saves/killed_player.gd"


func test_a_killed_game_resumes_with_at_most_its_last_move_missing() -> void:
	var kills := maxi(OS.get_environment("BAIZE_KILLS").to_int(), 3)
	var dice := RandomNumberGenerator.new()
	dice.seed = 1
	var save := Saves.save_store()
	save.erase()
	save.flush()
	var reached := 0
	var lost := 0
	var mid_write := 0
	for life in kills + 1:
		var lines := _kill_after(
			"resumed" if life % 4 == 3 else "reached", dice.randi_range(0, 60_000)
		)
		if not assert_true(lines.size() > 0 and lines[0].begins_with("resumed"), str(lines)):
			break
		assert_has([reached - 1, reached], lines[0].to_int(), "after kill %d" % life)
		lost += reached - lines[0].to_int()
		reached = lines[-1].to_int()
		mid_write += int(FileAccess.file_exists(save.path + ".new"))
		if life % 25 == 24:
			print("%d kills so far" % (life + 1))
	assert_gt(reached, 1, "the game got somewhere")
	var summary := "%d kills, %d during a write: %d lost their last move; %d positions played"
	print(summary % [kills, mid_write, lost, reached])
	save.erase()
	save.flush()


## Starts the game, kills it this long after it first prints `word`, and returns its reports.
func _kill_after(word: String, microseconds: int) -> PackedStringArray:
	var project := ProjectSettings.globalize_path("res://")
	var arguments := ["--headless", "--fixed-fps", "60", "--path", project, "--script", PLAYER]
	var child := OS.execute_with_pipe(OS.get_executable_path(), arguments, false)
	var output := ""
	while not (word in output or "damaged" in output) and OS.is_process_running(child.pid):
		OS.delay_msec(1)
		output += child.stdio.get_buffer(1 << 16).get_string_from_utf8()
	OS.delay_usec(microseconds)
	if OS.is_process_running(child.pid):
		OS.kill(child.pid)
	output += child.stdio.get_buffer(1 << 16).get_string_from_utf8()
	var reports := RegEx.create_from_string(r"(resumed|reached) \d+\s|damaged").search_all(output)
	return reports.map(func(report): return report.get_string())
