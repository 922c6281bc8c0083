extends Control
## Asks which deal to play next.

signal deal_chosen(number: int)
signal restart_chosen

const Deals := preload("deals.gd")

## What lies behind it, and must take no keys meanwhile.
@export var behind: Control

var _had_focus: Control


func _ready() -> void:
	if OS.has_feature("mobile"):
		# Clear of the on-screen keyboard.
		%Dialog.size_flags_vertical = SIZE_SHRINK_BEGIN


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel"):
		accept_event()
		close()


func open(current: int, can_restart: bool) -> void:
	_had_focus = get_viewport().gui_get_focus_owner()
	%Restart.text = tr("Restart deal %d") % current
	%Restart.visible = can_restart
	_roll()
	_set_open(true)
	%Play.grab_focus()


func close() -> void:
	_set_open(false)
	if is_instance_valid(_had_focus):
		_had_focus.grab_focus()


func _set_open(is_open: bool) -> void:
	visible = is_open
	behind.process_mode = PROCESS_MODE_DISABLED if is_open else PROCESS_MODE_INHERIT
	behind.focus_behavior_recursive = (
		FOCUS_BEHAVIOR_DISABLED if is_open else FOCUS_BEHAVIOR_INHERITED
	)


## The number that is typed in, or 0 if it is no deal.
func _get_number() -> int:
	var text: String = %Number.text.strip_edges()
	return text.to_int() if text.is_valid_int() and Deals.exists(text.to_int()) else 0


func _set_number(number: int) -> void:
	%Number.text = str(number)
	_check()


func _check() -> void:
	%Play.disabled = _get_number() == 0
	%Range.theme_type_variation = &"ErrorLabel" if %Play.disabled else &"MutedLabel"


func _roll() -> void:
	_set_number(Deals.pick())


func _step(by: int) -> void:
	_set_number(wrapi(_get_number() + by, 1, Deals.LAST + 1))


func _play() -> void:
	if _get_number() > 0:
		close()
		deal_chosen.emit(_get_number())


func _restart() -> void:
	close()
	restart_chosen.emit()
