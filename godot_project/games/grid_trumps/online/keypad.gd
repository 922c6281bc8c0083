extends "res://app/pages/page.gd"
## The keys on the screen, as a page.

var field: LineEdit
var capitals := false


func _ready() -> void:
	super()
	%Lines.type_into(field, capitals)
	%Done.pressed.connect(close_requested.emit)


func get_first_focus() -> Control:
	return %Lines.get_first_key()


func _arrange() -> void:
	super()
	%Lines.is_narrow = is_upright()
