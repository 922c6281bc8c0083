extends "res://app/pages/page.gd"
## Keys on the screen, for typing into a field with a gamepad.

const KEYS := "1234567890abcdefghijklmnopqrstuvwxyz.:/-"

var field: LineEdit
var capitals := false


func _ready() -> void:
	super()
	for letter in KEYS:
		var key := Button.new()
		key.text = letter
		key.theme_type_variation = &"ChoiceButton"
		key.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		key.size_flags_horizontal = SIZE_EXPAND_FILL
		key.pressed.connect(func() -> void: _type(field.text + key.text))
		%Keys.add_child(key)
	%Capitals.toggled.connect(_set_capitals)
	%Capitals.button_pressed = capitals
	%Space.pressed.connect(func() -> void: _type(field.text + " "))
	%Erase.pressed.connect(func() -> void: _type(field.text.left(-1)))
	%Done.pressed.connect(close_requested.emit)
	_type(field.text)


func get_first_focus() -> Control:
	return %Keys.get_child(0)


func _arrange() -> void:
	super()
	%Top.vertical = is_upright()
	%Keys.columns = 5 if is_upright() else 10


func _type(text: String) -> void:
	field.text = text
	%Typed.text = field.text


func _set_capitals(on: bool) -> void:
	for key: Button in %Keys.get_children():
		key.text = key.text.to_upper() if on else key.text.to_lower()
