@tool
class_name Backdrop
extends "res://addons/baize/table/parts/backdrop.gd"
## The table's surface: the cover that the player chose, or `cover`.

## A cover to show whatever the player chose.
@export var cover: TableCover:
	set(value):
		cover = value
		if is_node_ready():
			_follow_cover()


func _ready() -> void:
	if not Engine.is_editor_hint():
		Preferences.changed.connect(_follow_cover)
	_follow_cover()


func get_shown_cover() -> TableCover:
	if cover:
		return cover
	return Catalogue.covers().find("") if Engine.is_editor_hint() else Preferences.get_cover()


func _follow_cover() -> void:
	var shown := get_shown_cover()
	show_cover(shown.pattern, shown.pattern_width, shown.grain, shown.vignette)
