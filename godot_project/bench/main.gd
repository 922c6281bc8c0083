extends SceneTree
## Runs the benchmark named after `--`: cpu, matches or render. `cargo xtask bench` runs all three.


func _initialize() -> void:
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
	quit()
