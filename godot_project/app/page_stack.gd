extends Control
## The open screens. Only the top one shows, and has the focus if keys or a gamepad are in use.

signal emptied

const Screen := preload("pages/screen.gd")
const NAVIGATION: Array[StringName] = [
	&"ui_up", &"ui_down", &"ui_left", &"ui_right", &"ui_accept", &"ui_focus_next", &"ui_focus_prev"
]
const FADE_SECONDS := 0.12

## Whether the last thing pressed was a key or a gamepad. A finger should not see a focus ring.
var _keys_in_use := false
var _screens: Array[Screen] = []
## What had the focus when each screen was opened.
var _openers: Array[WeakRef] = []


## Closes a screen or a dialog from one of its own buttons. It stays in the tree until the frame
## ends, because the touch that pressed the button arrives after its click, and needs it there.
static func discard(screen: Control) -> void:
	screen.hide()
	screen.name = &"Closed"
	screen.queue_free()


func _input(event: InputEvent) -> void:
	if not event.is_pressed() or event is InputEventAction:
		return
	_keys_in_use = not (event is InputEventMouseButton or event is InputEventScreenTouch)
	if get_top() and not get_viewport().gui_get_focus_owner():
		if NAVIGATION.any(func(action: StringName) -> bool: return event.is_action(action)):
			get_top().get_first_focus().grab_focus()
			accept_event()


func get_top() -> Screen:
	return _screens.back() if _screens else null


func get_depth() -> int:
	return _screens.size()


func push(screen: Screen) -> void:
	_openers.append(weakref(get_viewport().gui_get_focus_owner()))
	get_viewport().gui_release_focus()
	if get_top():
		get_top().hide()
	screen.close_requested.connect(pop)
	_screens.append(screen)
	add_child(screen)
	_reveal(null)
	if not Preferences.reduced_motion:
		screen.create_tween().tween_property(screen, "modulate:a", 1.0, FADE_SECONDS).from(0.0)


func pop() -> void:
	discard(_screens.pop_back())
	var opener: Control = _openers.pop_back().get_ref()
	if not get_top():
		emptied.emit()
	_reveal(opener)


func clear() -> void:
	_openers.clear()
	while _screens:
		discard(_screens.pop_back())


func _reveal(focus: Control) -> void:
	var top := get_top()
	if top:
		top.show()
		top.refresh()
	if not _keys_in_use:
		return
	if focus and focus.is_visible_in_tree() and focus.focus_mode != FOCUS_NONE:
		focus.grab_focus()
	elif top:
		top.get_first_focus().grab_focus()
