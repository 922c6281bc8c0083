extends "../sheets/sheet.gd"
## The keys on the screen, as a dialog.


func _ready() -> void:
	super()
	%Done.pressed.connect(close)


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel"):
		accept_event()
		close()


func type_into(field: LineEdit, in_capitals: bool) -> void:
	%Keypad.type_into(field, in_capitals)
	open(%Keypad.get_first_key())


func _fit() -> void:
	%Keypad.is_narrow = size.x < size.y
	super()
