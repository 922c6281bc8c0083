extends Control
## A dialog over the table, which stands still meanwhile.

## What lies behind it, and must take no keys meanwhile.
@export var behind: Control

var _had_focus: Control


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel"):
		accept_event()
		close()


func open(first: Control) -> void:
	_had_focus = get_viewport().gui_get_focus_owner()
	_set_open(true)
	first.grab_focus()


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
