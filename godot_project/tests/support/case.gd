extends "res://tests/support/assertions.gd"
## What every in-engine test script extends. Each `test_*` method gets an instance of its own.

const Pointer := preload("res://tests/support/pointer.gd")

## An empty Control that fills the window and is freed after the test.
var stage: Control
var mouse: Pointer
## Real seconds after which the test counts as hung. A long test may raise it.
var time_limit := 120.0

var _fingers: Dictionary[int, Pointer] = {}


## Runs before each test, and may await.
func before_each() -> void:
	pass


## Runs after each test, while the stage still stands, and may await.
func after_each() -> void:
	pass


## Puts a node on the stage and returns it.
func add(node: Node) -> Variant:
	stage.add_child(node)
	return node


func frames(count := 1) -> void:
	for frame in count:
		await get_tree().process_frame


## Waits for game time, at 60 frames a second.
func seconds(duration: float) -> void:
	await frames(ceili(duration * 60.0))


## Waits until `condition` returns true, and fails if that takes more than `max_frames`. Waiting
## is not a check: a test that only waits asserts nothing.
func until(condition: Callable, max_frames := 600, message := "") -> bool:
	var place := _place()
	for frame in max_frames + 1:
		if condition.call():
			return true
		await get_tree().process_frame
	failures.append("%sstill waiting after %d frames %s" % [place, max_frames, message])
	return false


## Returns a list that gains the arguments, as an Array, of each emission from now on.
func record(emitted: Signal) -> Array:
	var emissions := []
	emitted.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


func finger(index := 0) -> Pointer:
	if index not in _fingers:
		_fingers[index] = Pointer.new(get_tree(), index)
	return _fingers[index]


## Where a Control's centre is in the viewport.
func centre_of(control: Control) -> Vector2:
	return Pointer.point_of(control)


## Presses and releases a key.
func key(code: Key, shift := false) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.shift_pressed = shift
	await _push(event)


## Presses and releases a gamepad button.
func pad(button: JoyButton) -> void:
	var event := InputEventJoypadButton.new()
	event.button_index = button
	await _push(event)


func resize(window_size: Vector2i) -> void:
	get_tree().root.size = window_size
	await frames(3)


## The window's pixels, for tests under `rendered/`. With a `title` they are also saved as
## `target/screenshots/TITLE.png`.
func screenshot(title := "") -> Image:
	if DisplayServer.get_name() == "headless":
		fail("only tests under rendered/ have pixels")
		return Image.create_empty(1, 1, false, Image.FORMAT_RGB8)
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	if title:
		var folder := OS.get_environment("BAIZE_SCREENSHOTS")
		DirAccess.make_dir_recursive_absolute(folder)
		image.save_png(folder.path_join(title + ".png"))
	return image


## Stops drawing until the next screenshot, which makes a long rendered test far quicker.
func skip_drawing() -> void:
	RenderingServer.render_loop_enabled = false


## Lifts the mouse button and the fingers that the test left down.
func release_pointers() -> void:
	for pointer: Pointer in _fingers.values() + [mouse]:
		if pointer.is_down:
			pointer.set_down(false)


func _push(event: InputEvent) -> void:
	for pressed: bool in [true, false]:
		event = event.duplicate()
		event.pressed = pressed
		Pointer.send(event)
		await get_tree().process_frame
