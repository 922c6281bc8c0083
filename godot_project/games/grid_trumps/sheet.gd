extends Control
## A dialog over the table. While it shows, the table takes neither pointer nor focus.

const MARGIN := 12.0

## What the sheet covers.
@export var table: Control
@export var widest := 420.0

var _had_focus: Control

@onready var _panel: PanelContainer = $Centre/Panel


func _ready() -> void:
	resized.connect(_fit)
	_fit()


func open(first: Control) -> void:
	if not visible:
		_had_focus = get_viewport().gui_get_focus_owner()
	table.focus_behavior_recursive = FOCUS_BEHAVIOR_DISABLED
	show()
	first.grab_focus()


func close() -> void:
	if not visible:
		return
	hide()
	table.focus_behavior_recursive = FOCUS_BEHAVIOR_INHERITED
	if is_instance_valid(_had_focus) and _had_focus.get_focus_mode_with_override() != FOCUS_NONE:
		_had_focus.grab_focus()


func _fit() -> void:
	_panel.custom_minimum_size.x = minf(widest, size.x - MARGIN * 2.0)
