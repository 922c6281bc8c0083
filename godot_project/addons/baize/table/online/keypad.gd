extends VBoxContainer
## Keys on the screen, for typing into a field with a gamepad.

const KEYS := "1234567890abcdefghijklmnopqrstuvwxyz.:/-"

## Whether it has only half as many keys in a row.
var is_narrow := false:
	set(value):
		is_narrow = value
		%Top.vertical = value
		%Keys.columns = 5 if value else 10

var _field: LineEdit


## Calls `open` with the field when a gamepad presses it. Typing also works in it once the arrows
## have stepped onto it.
static func watch(field: LineEdit, open: Callable) -> void:
	var on_input := func(event: InputEvent) -> void:
		if event is InputEventKey and event.is_pressed() and event.unicode > 0:
			field.edit()
		if event is InputEventJoypadButton or event is InputEventJoypadMotion:
			field.unedit()
			if event.is_action_pressed(&"ui_accept"):
				field.accept_event()
				open.call(field)
	field.gui_input.connect(on_input)


func _ready() -> void:
	for letter in KEYS:
		var key := Button.new()
		key.text = letter
		key.theme_type_variation = &"ChoiceButton"
		key.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		key.size_flags_horizontal = SIZE_EXPAND_FILL
		key.pressed.connect(func() -> void: _type(_field.text + key.text))
		%Keys.add_child(key)
	%Capitals.toggled.connect(_set_capitals)
	%Space.pressed.connect(func() -> void: _type(_field.text + " "))
	%Erase.pressed.connect(func() -> void: _type(_field.text.left(-1)))


func type_into(field: LineEdit, in_capitals: bool) -> void:
	_field = field
	%Capitals.button_pressed = in_capitals
	_type(field.text)


func get_first_key() -> Control:
	return %Keys.get_child(0)


func _type(text: String) -> void:
	_field.text = text
	%Typed.text = _field.text


func _set_capitals(on: bool) -> void:
	for key: Button in %Keys.get_children():
		key.text = key.text.to_upper() if on else key.text.to_lower()
