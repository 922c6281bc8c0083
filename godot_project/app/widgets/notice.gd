extends PanelContainer
## A message over everything else, which stays until it is closed.

var _lines := PackedStringArray()


func _ready() -> void:
	%Close.pressed.connect(close)


func say(line: String) -> void:
	if line not in _lines:
		_lines.append(line)
	%Text.text = "\n".join(_lines)
	show()


func close() -> void:
	_lines.clear()
	hide()
