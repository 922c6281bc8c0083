extends Control
## A dialog over the table. While it shows, whatever lies under it takes neither pointer nor focus.

const MARGIN := 12.0
const SCROLL_STEP := 60

@export var widest := 420.0
## Whether Escape closes it, and up and down scroll it.
@export var is_for_reading := false

var _had_focus: Control
## What it has taken the focus from.
var _covered: Array[Control] = []

@onready var _panel: PanelContainer = $Centre/Panel
@onready var _scroll: ScrollContainer = %Scroll


func _ready() -> void:
	resized.connect(_fit)
	_scroll.get_child(0).minimum_size_changed.connect(_fit)
	_panel.minimum_size_changed.connect(_fit)
	_fit()


func _input(event: InputEvent) -> void:
	if not visible or not is_for_reading:
		return
	if event.is_action_pressed(&"ui_cancel"):
		close()
	elif event.is_action_pressed(&"ui_down", true):
		_scroll.scroll_vertical += SCROLL_STEP
	elif event.is_action_pressed(&"ui_up", true):
		_scroll.scroll_vertical -= SCROLL_STEP
	else:
		return
	accept_event()


func open(first: Control) -> void:
	if not visible:
		_had_focus = get_viewport().gui_get_focus_owner()
		for other: Node in owner.get_children() + get_parent().get_children().slice(0, get_index()):
			if other is Control and other != get_parent():
				_cover(other)
	_scroll.scroll_vertical = 0
	show()
	first.grab_focus()


func close() -> void:
	if not visible:
		return
	hide()
	for other: Variant in _covered.filter(is_instance_valid):
		other.focus_behavior_recursive = FOCUS_BEHAVIOR_INHERITED
		_fade_sheet(other, 1.0)
	_covered.clear()
	if is_instance_valid(_had_focus) and _had_focus.is_visible_in_tree():
		if _had_focus.get_focus_mode_with_override() != FOCUS_NONE:
			_had_focus.grab_focus()


func _cover(other: Control) -> void:
	var is_open := other.visible or other.get_parent() == owner
	if is_open and other.focus_behavior_recursive == FOCUS_BEHAVIOR_INHERITED:
		other.focus_behavior_recursive = FOCUS_BEHAVIOR_DISABLED
		_covered.append(other)
		_fade_sheet(other, 0.0)


## One dialog shows at a time.
func _fade_sheet(other: Control, alpha: float) -> void:
	if other.is_in_group(&"baize_sheets"):
		other.modulate.a = alpha


## Its body scrolls only if there is no room for all of it.
func _fit() -> void:
	_panel.custom_minimum_size.x = minf(widest, size.x - MARGIN * 2.0)
	var others := _panel.get_combined_minimum_size().y - _scroll.get_combined_minimum_size().y
	var wanted: float = _scroll.get_child(0).get_combined_minimum_size().y
	_scroll.custom_minimum_size.y = floorf(
		clampf(size.y - MARGIN * 2.0 - others, 0.0, ceilf(wanted))
	)
