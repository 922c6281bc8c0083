extends GridContainer
## Toggle buttons of which one is down. Each child's `value` metadata says what it stands for.

signal chosen(value: Variant)

var _group := ButtonGroup.new()


func _ready() -> void:
	for button: Button in get_children():
		if button.has_meta(&"value"):
			_enrol(button)


func add_choice(button: Button, value: Variant) -> void:
	button.set_meta(&"value", value)
	add_child(button)
	_enrol(button)


## Presses the button for `value` without a signal, or the first button if there is none.
func select(value: Variant) -> void:
	var found: Button = get_child(0)
	for button: Button in _group.get_buttons():
		if button.get_meta(&"value") == value:
			found = button
	found.button_pressed = true


func get_selected() -> Button:
	return _group.get_pressed_button()


func get_value() -> Variant:
	return get_selected().get_meta(&"value")


func _enrol(button: Button) -> void:
	button.toggle_mode = true
	button.button_group = _group
	button.pressed.connect(chosen.emit.bind(button.get_meta(&"value")))
