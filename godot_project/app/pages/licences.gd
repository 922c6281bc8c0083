extends "page.gd"
## The notices that the engine and its parts ask for, read from the engine that is running.

## The text of each notice, by its heading.
var _notices: Dictionary[String, String] = {}
var _shown := 0


func _ready() -> void:
	super()
	_notices["Godot Engine"] = _reflow(Engine.get_license_text())
	var components := PackedStringArray()
	for component in Engine.get_copyright_info():
		var lines := PackedStringArray([component.name])
		for part: Dictionary in component.parts:
			lines.append("© %s (%s)" % ["; ".join(part.copyright), part.license])
		components.append("\n".join(lines))
	_notices[tr("Parts of the engine")] = "\n\n".join(components)
	var licences := Engine.get_license_info()
	for licence: String in licences:
		_notices[licence] = _reflow(licences[licence])
	%Previous.pressed.connect(_turn.bind(-1))
	%Next.pressed.connect(_turn.bind(1))
	_turn(0)


func _turn(step: int) -> void:
	_shown = posmod(_shown + step, _notices.size())
	%Heading.text = _notices.keys()[_shown]
	%Text.text = _notices.values()[_shown]
	%Place.text = "%d / %d" % [_shown + 1, _notices.size()]
	%Scroll.scroll_vertical = 0


## Joins the lines of each paragraph, so that they wrap at the screen's width.
func _reflow(text: String) -> String:
	return RegEx.create_from_string(r"(?<=\S) *\n *(?=\S)").sub(text, " ", true)
