extends "page.gd"
## The rules of one of the table games, as its table gives them too.

const List := preload("res://games/table_games/list.gd")

var game := "hearts"


func _ready() -> void:
	var help: Dictionary = List.make(game).call(&"_get_help")
	for heading: String in help:
		_add_label(heading, &"HeadingLabel")
		_add_label(help[heading], &"")
	super()


func _add_label(text: String, variation: StringName) -> void:
	var label := Label.new()
	label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	label.text = text
	label.theme_type_variation = variation
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	%Sections.add_child(label)
