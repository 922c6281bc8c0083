extends Control
## Covers a slider or a text field in a scroll area, and holds a finger back until it shows what it
## means: a tap or a slide sideways is for the control, and a swipe up or down is for the area.

enum BaizeGesture { NONE, UNDECIDED, SLIDING }

## How far a finger moves before it is no longer a tap.
const SLOP := 8

var _gesture := BaizeGesture.NONE
var _travel := Vector2.ZERO
## Whether the text field was being edited, so that it keeps the finger for its caret.
var _is_editing := false

@onready var _control: Control = get_parent()


func _init() -> void:
	name = &"FingerGrip"
	mouse_filter = MOUSE_FILTER_PASS
	set_anchors_preset(PRESET_FULL_RECT)


## A press moves the focus before any `_gui_input`, and on a text field that raises the keyboard.
func _input(event: InputEvent) -> void:
	if _control is LineEdit and event is InputEventMouseButton and event.is_pressed():
		_is_editing = _control.is_editing()
		if _is_finger(event) and not _is_editing:
			_control.focus_mode = FOCUS_NONE
			_control.set_focus_mode.call_deferred(FOCUS_ALL)


func _gui_input(event: InputEvent) -> void:
	if event is not InputEventMouse:
		return
	# What this passes on skips a parent that ignores the mouse, and so reaches the scroll area.
	var holds_back := _is_finger(event) and not _is_editing
	_control.mouse_filter = MOUSE_FILTER_IGNORE if holds_back else MOUSE_FILTER_STOP
	if not holds_back:
		return
	if event is InputEventMouseMotion:
		_move(event)
	elif event.is_pressed():
		_gesture = BaizeGesture.UNDECIDED
		_travel = Vector2.ZERO
	else:
		if _gesture == BaizeGesture.UNDECIDED and not event.is_canceled():
			_use(event.position)
		_gesture = BaizeGesture.NONE


func _is_finger(event: InputEvent) -> bool:
	return event.device == InputEvent.DEVICE_ID_EMULATION


func _move(event: InputEventMouseMotion) -> void:
	_travel += event.relative
	if _gesture == BaizeGesture.UNDECIDED and _travel.length() > SLOP:
		var slides := _control is HSlider and absf(_travel.x) > absf(_travel.y)
		_gesture = BaizeGesture.SLIDING if slides else BaizeGesture.NONE
	if _gesture == BaizeGesture.SLIDING:
		_use(event.position)
		accept_event()


func _use(point: Vector2) -> void:
	if _control is LineEdit:
		_control.focus_mode = FOCUS_ALL
		_control.edit()
		_control.caret_column = _control.text.length()
	else:
		var grabber := _control.get_theme_icon(&"grabber").get_width()
		_control.ratio = (point.x - grabber / 2.0) / (size.x - grabber)
