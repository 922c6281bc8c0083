@tool
extends Control
## Marks the open layer's slots from inside the bottom Grid, so that it lies under both layers.

const Layout := preload("table_layout.gd")
## An outline is this much smaller than a card, so that none shows round one.
const INSET := 3.0


func _draw() -> void:
	var grid := get_parent() as Grid
	if not grid:
		return
	var pitch := Layout.CARD + grid.spacing
	var corner := (size - Vector2(grid.columns, grid.rows) * pitch + grid.spacing) / 2.0
	var style := get_theme_stylebox(&"panel", &"CardSlot")
	for row in grid.rows:
		for column in grid.columns:
			var slot := Rect2(corner + Vector2(column, row) * pitch - Layout.PEEP, Layout.CARD)
			draw_style_box(style, slot.grow(-INSET))
