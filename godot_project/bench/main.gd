extends SceneTree
## Runs the benchmark named after `--`, for `cargo xtask bench`.

var _failure := Failure.new()


## After a script error a suite would wait for ever, or measure work that was not done.
class Failure:
	extends Logger

	var happened := false

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		_code: String,
		_rationale: String,
		_editor_notify: bool,
		error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		if error_type == ERROR_TYPE_SCRIPT:
			happened = true
			(Engine.get_main_loop() as SceneTree).quit(1)


func _initialize() -> void:
	OS.add_logger(_failure)
	await process_frame
	root.size = Vector2i(1280, 720)
	OS.low_processor_usage_mode = false
	var suite: Node = load("res://bench/%s.gd" % OS.get_cmdline_user_args()[0]).new()
	root.add_child(suite)
	await suite.run()
	print("[bench] finished")
	# The audio thread holds on to stopped sounds for one more mix, and they would count as leaks.
	OS.delay_msec(200)
	await process_frame
	quit(1 if _failure.happened else 0)


func _finalize() -> void:
	OS.remove_logger(_failure)
