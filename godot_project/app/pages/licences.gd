extends "page.gd"
## The notices that the engine and its parts ask for, read from the engine that is running, and
## those of the Rust crates.

## Where `cargo xtask export` writes those of the crates, in Markdown.
var crate_notices := "res://app/notices/THIRD_PARTY_NOTICES.md"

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
	if FileAccess.file_exists(crate_notices):
		_add_crates(FileAccess.get_file_as_string(crate_notices))
	%Previous.pressed.connect(_turn.bind(-1))
	%Next.pressed.connect(_turn.bind(1))
	_turn(0)


func _add_crates(markdown: String) -> void:
	var table_head := RegEx.create_from_string(r"(?m)^\|.*\n\|-.*\n")
	var table_row := RegEx.create_from_string(r"(?m)^\| (.*) \| (.*) \| (.*) \| (.*) \|$")
	for section in markdown.trim_prefix("# ").split("\n## "):
		var heading := section.get_slice("\n", 0)
		var text := section.trim_prefix(heading).replace("````text", "").replace("````", "")
		text = table_row.sub(table_head.sub(text, ""), "$1 $2 ($3): $4\n", true)
		_notices[heading] = _notices.get(heading, "") + _reflow(text.strip_edges()) + "\n\n"


func _turn(step: int) -> void:
	_shown = posmod(_shown + step, _notices.size())
	%Heading.text = _notices.keys()[_shown]
	%Text.text = _notices.values()[_shown]
	%Place.text = "%d / %d" % [_shown + 1, _notices.size()]
	%Scroll.scroll_vertical = 0


## Joins the lines of each paragraph, so that they wrap at the screen's width.
func _reflow(text: String) -> String:
	return RegEx.create_from_string(r"(?<=\S) *\n *(?=\S)").sub(text, " ", true)
