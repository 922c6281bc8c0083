extends BoxContainer
## A draft's cards, one of which is always selected, and what that one does.

## The selected card was accepted by key or gamepad.
signal accepted

const Style := preload("../style.gd")
const FACE := preload("face.tscn")
const BORDER := 5.0

var selected := 0
var buttons: Array[Button] = []

var _offers: Array[DualCardData]
var _description := Label.new()


func _init(offers: Array[DualCardData]) -> void:
	_offers = offers
	add_theme_constant_override(&"separation", 10)
	var row := HBoxContainer.new()
	row.alignment = ALIGNMENT_CENTER
	row.add_theme_constant_override(&"separation", 4)
	var group := ButtonGroup.new()
	for index in offers.size():
		buttons.append(_make_button(index, group))
		row.add_child(buttons[index])
	# Room for the focus ring, which the sheet would clip.
	var margin := MarginContainer.new()
	for side: StringName in [&"margin_left", &"margin_top", &"margin_right", &"margin_bottom"]:
		margin.add_theme_constant_override(side, 4)
	margin.add_child(row)
	add_child(margin)
	_description.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_description.theme_type_variation = &"MutedLabel"
	_description.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_description.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_description.size_flags_horizontal = SIZE_EXPAND_FILL
	add_child(_description)
	_select(0)


func _ready() -> void:
	get_viewport().size_changed.connect(_fit)
	_fit()


func _make_button(index: int, group: ButtonGroup) -> Button:
	var data := _offers[index]
	var button := Button.new()
	button.toggle_mode = true
	button.button_group = group
	button.accessibility_name = tr("%s or %s") % [tr(data.attack.name), tr(data.defense.name)]
	for state: StringName in [&"normal", &"hover", &"pressed", &"hover_pressed"]:
		var color := (
			Style.GOLD if "pressed" in state else Color(Style.PAPER, float(state == &"hover"))
		)
		button.add_theme_stylebox_override(state, Style.box(color, 13.0))
	button.focus_entered.connect(_select.bind(index))
	button.gui_input.connect(_on_button_input)
	var face: DualCardFace = FACE.instantiate()
	face.data = data
	face.set_offsets_preset(PRESET_FULL_RECT, PRESET_MODE_MINSIZE, int(BORDER))
	button.add_child(face)
	return button


func _on_button_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_accept"):
		accept_event()
		accepted.emit()


func _select(index: int) -> void:
	selected = index
	buttons[index].button_pressed = true
	var lines := PackedStringArray()
	for half: CardData in [_offers[index].attack, _offers[index].defense]:
		lines.append(tr("%s: %s") % [tr(half.name), tr(half.description)])
	_description.text = "\n".join(lines)


func _fit() -> void:
	var screen := get_viewport_rect().size
	vertical = screen.y > 480.0
	_description.custom_minimum_size.y = 84.0 if screen.x < 600.0 else 44.0
	var width := minf(minf((screen.x - 114.0) / 3.0, screen.y * 0.28), 160.0)
	for button in buttons:
		button.custom_minimum_size = (
			(Vector2(width, width * 1.4) + Vector2.ONE * BORDER * 2.0).round()
		)
