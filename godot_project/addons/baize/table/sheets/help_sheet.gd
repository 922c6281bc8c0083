extends "sheet.gd"
## "How to play": the table's text or a BaizeGame's own, or what follows from a trick game's rules.

const BaizeRulesPage := preload("rules_text.gd")

@onready var _page: RichTextLabel = %Page


func _ready() -> void:
	super()
	%Close.pressed.connect(close)


func show_help(table: Control) -> void:
	var manager: Manager = table.manager
	var title := manager.game.title if manager.game else manager.rules.title
	%GameTitle.text = tr(title) if title else tr("How to play")
	var sections: Dictionary[String, String] = {}
	if not manager.game:
		sections = BaizeRulesPage.new(manager.rules).sections()
	elif table.help_text:
		sections[tr("The rules")] = tr(table.help_text)
	elif manager.game.has_method(&"_get_help"):
		sections.assign(manager.game.call(&"_get_help"))
	sections[tr("Controls")] = " ".join(_list_controls(table))
	_page.clear()
	for heading in sections:
		if _page.get_parsed_text():
			_page.add_text("\n\n")
		_page.push_color(get_theme_color(&"font_color", &"HeadingLabel"))
		_page.add_text(heading + "\n")
		_page.pop()
		_page.add_text(sections[heading])
	open(%Close)


func _list_controls(table: Control) -> PackedStringArray:
	var by_pointer := tr("Drag or flick one to the marked space, or double-tap it.")
	if table.manager.game or table.one_tap_plays:
		by_pointer = tr("Tap one, or drag or flick it to its place.")
	var by_keys := tr("With a keyboard or gamepad, move to it and press Enter or A twice.")
	return [tr("The cards that you may play glow."), by_pointer, by_keys]
