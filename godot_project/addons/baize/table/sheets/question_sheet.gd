extends "sheet.gd"
## A question with up to three answers, of which the last is the likeliest.

var _actions: Array = []

@onready var _buttons: Array[Node] = %Answers.get_children()


func _ready() -> void:
	super()
	for index in _buttons.size():
		_buttons[index].pressed.connect(_answer.bind(index - _buttons.size()))


## `answers` has a Callable for each button's text.
func ask(title: String, text: String, answers: Dictionary) -> void:
	%Title.text = title
	%Text.text = text
	_actions = answers.values()
	for from_end in range(-_buttons.size(), 0):
		var button: Button = _buttons[from_end]
		button.visible = -from_end <= answers.size()
		button.text = answers.keys()[from_end] if button.visible else ""
	open(_buttons[-1])


func _answer(from_end: int) -> void:
	close()
	_actions[from_end].call()
