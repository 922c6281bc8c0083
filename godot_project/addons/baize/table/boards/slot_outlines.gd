@tool
extends Control
## Marks the open layer's slots from inside the bottom Grid, so that it lies under both layers.

const BaizeLayout := preload("trick_layout.gd")
## An outline is this much smaller than a card, so that none shows round one.
const INSET := 3.0


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_FULL_RECT)


func _draw() -> void:
	var grid: Grid = get_parent()
	var card := grid.uniform_item_size
	var unit := card.x / 100.0
	var pitch := card + grid.spacing * unit
	var corner := (size - Vector2(grid.columns, grid.rows) * pitch + grid.spacing * unit) / 2.0
	var style := get_theme_stylebox(&"panel", &"CardSlot")
	for row in grid.rows:
		for column in grid.columns:
			var slot := Rect2(corner + Vector2(column, row) * pitch - BaizeLayout.PEEP * unit, card)
			draw_style_box(style, slot.grow(-INSET * unit))
