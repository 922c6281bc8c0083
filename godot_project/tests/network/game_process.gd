extends RefCounted
## The game in a headless process of its own.

## It ends by itself after about two minutes, should the test that started it never stop it.
const LAST_FRAME := 15000

var output := ""

var _id: int
var _pipes: Array
var _killed := false


func _init(flags: Array) -> void:
	var project := ProjectSettings.globalize_path("res://")
	var arguments := ["--headless", "--path", project, "--quit-after", LAST_FRAME, "--"] + flags
	var child := OS.execute_with_pipe(OS.get_executable_path(), arguments.map(str), false)
	_id = child.pid
	_pipes = [child.stdio, child.stderr]


func has_said(text: String) -> bool:
	for pipe in _pipes:
		while pipe.get_length() > 0:
			output += pipe.get_buffer(pipe.get_length()).get_string_from_utf8()
	return text in output


func has_ended() -> bool:
	var ended := _killed or not OS.is_process_running(_id)
	has_said("")
	return ended


func exit_code() -> int:
	return OS.get_process_exit_code(_id)


## Its `result: A-B` line, or "".
func result() -> String:
	return output.substr(output.find("result: ")).get_slice("\n", 0) if has_said("result: ") else ""


func terminate() -> void:
	OS.execute("sh", ["-c", "kill -TERM %d" % _id])


## Stops it dead, as a crash would.
func kill() -> void:
	if not has_ended():
		_killed = true
		OS.kill(_id)
