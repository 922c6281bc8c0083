extends "page.gd"
## What the back button opens during a game.

signal leave_requested


func _ready() -> void:
	super()
	%Resume.pressed.connect(close_requested.emit)
	%Settings.pressed.connect(page_requested.emit.bind("settings", {}))
	%Leave.pressed.connect(leave_requested.emit)


func get_first_focus() -> Control:
	return %Resume
