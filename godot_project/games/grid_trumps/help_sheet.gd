extends "sheet.gd"
## "How to play", for the rules in play.

const RulesText := preload("rules_text.gd")
const TALLEST := 640.0
const SCROLL_STEP := 60

@onready var _page: RichTextLabel = %Page


func _ready() -> void:
	super()
	%Close.pressed.connect(close)


func _input(event: InputEvent) -> void:
	if not visible:
		return
	if event.is_action_pressed(&"ui_cancel"):
		close()
	elif event.is_action_pressed(&"ui_down", true):
		%Scroll.scroll_vertical += SCROLL_STEP
	elif event.is_action_pressed(&"ui_up", true):
		%Scroll.scroll_vertical -= SCROLL_STEP
	else:
		return
	accept_event()


func show_rules(rules: TrickRules) -> void:
	%GameTitle.text = tr(rules.title) if rules.title else tr("How to play")
	_page.clear()
	# Read back from plain data, so that the cards are in their usual notation however they were typed.
	var sections := RulesText.new(TrickRules.from_json(rules.to_json())).sections()
	for heading in sections:
		if _page.get_parsed_text():
			_page.add_text("\n\n")
		_page.push_color(get_theme_color(&"font_color", &"HeadingLabel"))
		_page.add_text(heading + "\n")
		_page.pop()
		_page.add_text(sections[heading])
	%Scroll.scroll_vertical = 0
	open(%Close)


func _fit() -> void:
	super()
	_panel.custom_minimum_size.y = minf(TALLEST, size.y - MARGIN * 2.0)
