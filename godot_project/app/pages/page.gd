extends "screen.gd"
## A panel with a title, a way back, a scrolling body and a row of actions. Inherit `page.tscn`.

const SCROLL_STEP := 80

@export var title := ""
## The widest that the panel gets with its columns stacked, and with them side by side.
@export var upright_width := 440.0
@export var wide_width := 440.0
## For a body with nothing to focus: up and down scroll it before they move the focus.
@export var scrolls_by_keys := false

@onready var _actions: BoxContainer = %Actions


func _ready() -> void:
	%Title.text = title
	%Back.pressed.connect(close_requested.emit)
	_actions.visible = _actions.get_child_count() > 0
	super()


func _input(event: InputEvent) -> void:
	var step := int(event.is_action_pressed(&"ui_down", true))
	step -= int(event.is_action_pressed(&"ui_up", true))
	if step == 0 or not scrolls_by_keys or not is_visible_in_tree():
		return
	var before: int = %Scroll.scroll_vertical
	%Scroll.scroll_vertical += step * SCROLL_STEP
	if %Scroll.scroll_vertical != before:
		accept_event()


func get_first_focus() -> Control:
	return %Back


func _arrange() -> void:
	%Sheet.max_width = upright_width if is_upright() else wide_width
	%Sheet.queue_sort()
	%Body.vertical = is_upright()
	# A phone on its side has no room for a row of actions, so they go beside the title.
	var row: Control = %Header if size.y < SHORT and not is_upright() else %Frame
	if _actions.get_parent() != row:
		_actions.reparent(row, false)
	if _actions.get_child_count() > 0:
		var first: Control = _actions.get_child(0)
		first.focus_neighbor_left = first.get_path_to(%Back) if row == %Header else ^""
