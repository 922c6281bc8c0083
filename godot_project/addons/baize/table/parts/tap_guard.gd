extends Node
## Drops the second half of a double tap, click or Enter if the first changed what it would press.
##
## It watches every button under its parent. One that stays as it is takes taps at any rate.

## How soon after a tap another one belongs to it, unless the system says so itself.
const SECONDS := 0.45
## How far apart the two taps may be.
const REACH := 40.0
## Where a key or a gamepad's button presses: on whatever has the focus.
const FOCUS := Vector2.INF

## Where the last press was, and whether it is still down.
var _point := Vector2.ZERO
var _is_down := false
## The time since that press ended, or INF if it did not end as a tap.
var _age := INF
## The buttons that showed when it began, by id, with their rectangles.
var _shown: Dictionary[int, Rect2] = {}
## The ones that it pressed, and whether any has since been hidden or disabled.
var _pressed: Array[int] = []
var _is_spent := false


func _process(delta: float) -> void:
	_age += delta
	for id in _pressed:
		var button := instance_from_id(id) as BaseButton
		if not button or button.disabled or not button.is_visible_in_tree():
			_is_spent = true


func _input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.button_index == MOUSE_BUTTON_LEFT:
		_follow(event, click.position, click.double_click)
	elif event is InputEventScreenTouch:
		_follow(event, event.position, event.double_tap)
	elif event.is_action(&"ui_accept"):
		if not event.is_echo():
			_follow(event, FOCUS, false)
	elif event.is_pressed():
		_age = INF


## A finger arrives twice, as a click and as a touch. Both get the same answer.
func _follow(event: InputEvent, point: Vector2, is_flagged: bool) -> void:
	if not event.is_pressed():
		if _is_down:
			_age = 0.0 if _is_near(point) else INF
		_is_down = false
		return
	var is_second := _age < (INF if is_flagged else SECONDS) and _is_near(point)
	if is_second and (_is_spent or _has_new_button(point)):
		get_viewport().set_input_as_handled()
	else:
		_begin(point)


func _begin(point: Vector2) -> void:
	_point = point
	_is_down = true
	_age = INF
	_is_spent = false
	_shown = _list_buttons()
	_pressed.clear()
	for id in _shown:
		var button := instance_from_id(id) as BaseButton
		if _aims_at(point, id, _shown[id]) and not button.disabled:
			_pressed.append(id)
			# It may be hidden and shown again, with another meaning, within a frame.
			if not button.hidden.is_connected(_on_hidden):
				button.hidden.connect(_on_hidden.bind(id), CONNECT_ONE_SHOT)


func _is_near(point: Vector2) -> bool:
	return point == _point or point.distance_to(_point) <= REACH


func _has_new_button(point: Vector2) -> bool:
	var now := _list_buttons()
	for id in now:
		var was_there := id in _shown and _aims_at(point, id, _shown[id])
		if _aims_at(point, id, now[id]) and not was_there:
			return true
	return false


func _aims_at(point: Vector2, id: int, rect: Rect2) -> bool:
	return instance_from_id(id).has_focus() if point == FOCUS else rect.has_point(point)


func _list_buttons() -> Dictionary[int, Rect2]:
	var buttons: Dictionary[int, Rect2] = {}
	for button: BaseButton in get_parent().find_children("*", "BaseButton", true, false):
		if button.is_visible_in_tree():
			var rect := Rect2(Vector2.ZERO, button.size)
			buttons[button.get_instance_id()] = button.get_global_transform_with_canvas() * rect
	return buttons


func _on_hidden(id: int) -> void:
	_is_spent = _is_spent or id in _pressed
