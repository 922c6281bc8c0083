extends SceneTree
## Runs the tests listed in the file named after `--`, and prints the markers that xtask reads.

const Case := preload("res://tests/support/case.gd")
const ErrorLog := preload("res://tests/support/error_log.gd")
const WINDOW_SIZE := Vector2i(1280, 720)
const MOTION_SETTINGS := {"baize/motion/reduced": false, "baize/motion/speed": 1.0}

var _log := ErrorLog.new()
## What a test may change for the whole engine, as [object, property, value at the start].
var _globals: Array[Array] = []


func _initialize() -> void:
	print("[test] process ", OS.get_process_id())
	# Godot 4.5 cannot exempt a folder from a warning.
	ProjectSettings.set_setting("debug/gdscript/warnings/untyped_declaration", 0)
	await process_frame
	_remember(self, ["paused"])
	_remember(root, ["content_scale_size", "content_scale_factor", "canvas_transform"])
	_remember(Input, ["emulate_mouse_from_touch", "emulate_touch_from_mouse"])
	_remember(Engine, ["time_scale", "max_fps"])
	_remember(OS, ["low_processor_usage_mode"])
	_remember(RenderingServer, ["render_loop_enabled"])
	_remember(TranslationServer, ["pseudolocalization_enabled"])
	OS.add_logger(_log)
	for test in FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]).split("\n"):
		await _run(test)
	OS.remove_logger(_log)
	# The audio thread holds on to stopped sounds for one more mix, and they would count as leaks.
	OS.delay_msec(200)
	await process_frame
	print("[test] finished")
	quit()


func _run(test: String) -> void:
	await _reset()
	print("[test] begin ", test)
	_log.take()
	var started := Time.get_ticks_msec()
	var script: GDScript = load("res://tests/" + test.get_slice("::", 0))
	var problems := PackedStringArray(["the script does not compile, or does not extend case.gd"])
	if script != null and script.can_instantiate():
		var case: Variant = script.new()
		if case is Case:
			problems = await _perform(case, test.get_slice("::", 1))
	for problem in problems:
		print(problem)
	var verdict := "passed" if problems.is_empty() else "failed"
	print("[test] %s (%.1f s)" % [verdict, (Time.get_ticks_msec() - started) / 1000.0])


func _perform(case: Case, method: String) -> PackedStringArray:
	var residents := root.get_children()
	var orphans := Node.get_orphan_node_ids()
	orphans.erase(case.get_instance_id())
	case.mouse = Case.Pointer.new(self, Case.Pointer.MOUSE)
	case.stage = Control.new()
	case.stage.name = "Stage"
	case.stage.mouse_filter = Control.MOUSE_FILTER_IGNORE
	case.stage.set_anchors_preset(Control.PRESET_FULL_RECT)
	root.add_child(case)
	root.add_child(case.stage)

	var reported: Array[Dictionary] = []
	var progress := {"done": false}
	var started := Time.get_ticks_msec()
	_call(case, method, progress)
	while not progress.done and not reported.any(_is_script_error):
		if Time.get_ticks_msec() - started > case.time_limit * 1000.0:
			case.fail("the test did not end within %d s" % case.time_limit)
			break
		await process_frame
		reported.append_array(_log.take())

	case.release_pointers()
	for node in root.get_children():
		if node != case and node not in residents:
			node.queue_free()
	await process_frame
	await process_frame
	for id in Node.get_orphan_node_ids():
		if id not in orphans:
			case.fail("a node was left outside the tree and never freed: %s" % instance_from_id(id))
	reported.append_array(_log.take())
	var problems := case.list_problems(reported)
	case.free()
	return problems


func _call(case: Case, method: String, progress: Dictionary) -> void:
	for step: String in ["before_each", method, "after_each"]:
		await case.call(step)
	progress.done = true


func _is_script_error(entry: Dictionary) -> bool:
	return entry.type == Logger.ERROR_TYPE_SCRIPT


func _remember(object: Object, properties: Array[String]) -> void:
	for property in properties:
		_globals.append([object, property, object.get(property)])


func _reset() -> void:
	for global in _globals:
		if global[0].get(global[1]) != global[2]:
			global[0].set(global[1], global[2])
	for setting: String in MOTION_SETTINGS:
		ProjectSettings.set_setting(setting, MOTION_SETTINGS[setting])
	root.size = WINDOW_SIZE
	await Case.Pointer.new(self, Case.Pointer.MOUSE).move(Vector2.ZERO)
	await process_frame
