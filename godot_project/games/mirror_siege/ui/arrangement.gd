extends Control
## Places the table's parts for a wide, a low or an upright screen.

const PlayerHand := preload("hand.gd")
const BUTTON := 46.0
const GAP := 8.0
## Past this width over height, the table stays in the middle.
const WIDEST := 2.25
## Below this height, the hand moves beside the field.
const LOW := 480.0

@onready var _hand: PlayerHand = %Hand


func _ready() -> void:
	_tighten(%EndTurn)
	resized.connect(_arrange)
	for part: Control in [%Title, %EndTurn, %Hint]:
		part.minimum_size_changed.connect(_arrange, CONNECT_DEFERRED)
	_arrange()


func _arrange() -> void:
	var width := minf(size.x, size.y * (WIDEST if size.y >= LOW else 3.0))
	var table := Rect2((size.x - width) / 2.0, 0.0, width, size.y)
	var is_upright := size.y > size.x
	var is_low := not is_upright and size.y < LOW
	_hand.has_rows = is_low
	(%Deck as Control).visible = not is_upright and not is_low
	(%Hint as Label).add_theme_font_size_override(&"font_size", 16 if %Deck.visible else 13)
	(%Title as Label).add_theme_font_size_override(&"font_size", 18 if %Deck.visible else 15)
	var header := _cut(table, SIDE_TOP, BUTTON)
	table = table.grow_side(SIDE_TOP, -BUTTON - GAP)
	_put(%Menu, _cut(header, SIDE_LEFT, BUTTON))
	_put(%Help, _cut(header, SIDE_RIGHT, BUTTON))
	header = header.grow_individual(-BUTTON - GAP, 0.0, -BUTTON - GAP, 0.0)
	if is_upright:
		_put(%Title, header)
		_arrange_upright(table)
		return
	var bar := minf(header.size.x * (0.3 if is_low else 0.34), 400.0)
	_put(%PlayerHealth, _cut(header, SIDE_LEFT, bar))
	_put(%EnemyHealth, _cut(header, SIDE_RIGHT, bar))
	_put(%Title, header.grow_individual(-bar - GAP, 0.0, -bar - GAP, 0.0))
	if is_low:
		_arrange_low(table)
	else:
		_arrange_wide(table)


func _arrange_wide(table: Rect2) -> void:
	var tray := _cut(table, SIDE_BOTTOM, roundf(table.size.y * 0.27))
	_put(%Field, table.grow_side(SIDE_BOTTOM, -tray.size.y - GAP * 0.5).grow(-5.0))
	var wing := clampf(table.size.x * 0.21, 170.0, 290.0)
	_put(%Hint, _cut(tray, SIDE_LEFT, wing).grow(-GAP))
	_put(_hand, tray.grow_individual(-wing, 0.0, -wing, 0.0))
	var middle := _cut(tray, SIDE_RIGHT, wing).get_center()
	_put(%EndTurn, Rect2(middle + Vector2(-80.0, -44.0), Vector2(160.0, 60.0)))
	_put(%Deck, Rect2(middle + Vector2(-80.0, 24.0), Vector2(160.0, 26.0)))


func _arrange_low(table: Rect2) -> void:
	var tray := _cut(table, SIDE_RIGHT, roundf(table.size.y * 0.8))
	_put(%Field, table.grow_side(SIDE_RIGHT, -tray.size.x - GAP).grow(-5.0))
	_put(_hand, _cut(tray, SIDE_TOP, tray.size.x * 0.93))
	_put(%Hint, tray.grow_side(SIDE_TOP, -_hand.size.y - GAP * 0.5))
	var slot := _hand.get_slot(5)
	_put(%EndTurn, Rect2(_hand.position + slot.position, slot.size).grow_side(SIDE_TOP, -20.0))


func _arrange_upright(table: Rect2) -> void:
	var bars := _cut(table, SIDE_TOP, 36.0)
	bars.position.y -= GAP
	_put(%PlayerHealth, _cut(bars, SIDE_LEFT, (bars.size.x - GAP) / 2.0))
	_put(%EnemyHealth, _cut(bars, SIDE_RIGHT, (bars.size.x - GAP) / 2.0))
	var footer := _cut(table, SIDE_BOTTOM, 58.0)
	var button := footer.size.x * 0.32
	_put(%EndTurn, _cut(footer, SIDE_RIGHT, button).grow_individual(0.0, -4.0, 0.0, -4.0))
	_put(%Hint, footer.grow_side(SIDE_RIGHT, -button - GAP))
	table = table.grow_individual(0.0, -bars.size.y, 0.0, -footer.size.y - GAP * 0.5)
	_put(_hand, _cut(table, SIDE_BOTTOM, roundf(table.size.y * 0.21)).grow_individual(-3, 0, -3, 0))
	_put(%Field, table.grow_side(SIDE_BOTTOM, -_hand.size.y - GAP * 0.5).grow(-5.0))


## Takes the padding off a button, so that a long translation fits on two lines.
func _tighten(button: Button) -> void:
	for state: StringName in [&"normal", &"hover", &"pressed", &"hover_pressed", &"disabled"]:
		var style: StyleBox = button.get_theme_stylebox(state).duplicate()
		style.set_content_margin_all(2.0)
		button.add_theme_stylebox_override(state, style)


## The strip of `area` along one of its sides.
func _cut(area: Rect2, side: Side, thickness: float) -> Rect2:
	var whole := area.size.x if side in [SIDE_LEFT, SIDE_RIGHT] else area.size.y
	return area.grow_side(((side + 2) % 4) as Side, thickness - whole)


func _put(part: Control, area: Rect2) -> void:
	part.position = area.position.round()
	part.size = area.size.round()
