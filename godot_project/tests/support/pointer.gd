extends RefCounted
## The mouse or one finger, as injected input. Await each action: it takes at least a frame.
##
## A place is a point in the viewport, or a Control for its centre.

const MOUSE := -1
## Long enough at rest that a release is not a fling.
const REST_FRAMES := 6

var position := Vector2.ZERO
var is_down := false

var _tree: SceneTree
var _index: int


func _init(tree: SceneTree, index: int) -> void:
	_tree = tree
	_index = index


## Hands an event to the engine at once, as if it came from the system.
static func send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()


static func point_of(place: Variant) -> Vector2:
	if place is Control:
		return place.get_global_transform_with_canvas() * (place.size / 2.0)
	return place


## Moves in a straight line, one step a frame.
func move(to: Variant, frames := 1) -> void:
	var from := position
	var target := point_of(to)
	for frame in frames:
		_step(from.lerp(target, (frame + 1.0) / frames))
		await _tree.process_frame


func press(at: Variant) -> void:
	_step(point_of(at))
	set_down(true)
	await _tree.process_frame


func release() -> void:
	set_down(false)
	await _tree.process_frame


## Ends a touch the way the system does when it takes the gesture over.
func cancel() -> void:
	set_down(false, true)
	await _tree.process_frame


func tap(at: Variant) -> void:
	await press(at)
	await release()


func double_tap(at: Variant) -> void:
	var point := point_of(at)
	await tap(point)
	set_down(true, false, true)
	await _tree.process_frame
	await release()


## Presses, moves and comes to rest, still holding.
func carry(from: Variant, to: Variant, frames := 6) -> void:
	await press(from)
	await move(to, frames)
	for frame in REST_FRAMES:
		await _tree.process_frame


func drag(from: Variant, to: Variant, frames := 6) -> void:
	await carry(from, to, frames)
	await release()


## Swipes at `velocity`, in pixels a second, and lets go while moving.
func fling(from: Variant, velocity: Vector2, frames := 5) -> void:
	await press(from)
	await move(position + velocity * frames / 60.0, frames)
	await release()


## Presses or releases without waiting for a frame.
func set_down(down: bool, canceled := false, second := false) -> void:
	is_down = down
	var event: InputEvent
	if _index == MOUSE:
		event = _mouse_event(InputEventMouseButton.new())
		event.button_index = MOUSE_BUTTON_LEFT
		event.double_click = second
	else:
		event = _touch_event(InputEventScreenTouch.new())
		event.double_tap = second
	event.pressed = down
	event.canceled = canceled
	send(event)


func _step(to: Vector2) -> void:
	var relative := _tree.root.get_final_transform().basis_xform(to - position)
	position = to
	var event: InputEvent
	if _index == MOUSE:
		event = _mouse_event(InputEventMouseMotion.new())
	elif is_down:
		event = _touch_event(InputEventScreenDrag.new())
	else:
		return
	event.relative = relative
	event.screen_relative = relative
	send(event)


func _mouse_event(event: InputEventMouse) -> InputEventMouse:
	event.position = _tree.root.get_final_transform() * position
	event.global_position = event.position
	event.button_mask = MOUSE_BUTTON_MASK_LEFT if is_down else 0
	return event


func _touch_event(event: InputEvent) -> InputEvent:
	event.position = _tree.root.get_final_transform() * position
	event.index = _index
	return event
