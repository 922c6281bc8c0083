@tool
extends Control
## Marks the slots of the Grid that it is a child of, so that empty ones keep their shape.

const CARD := Vector2(100, 140)


func _draw() -> void:
	var grid := get_parent() as Grid
	if not grid:
		return
	var pitch := CARD + grid.spacing
	var corner := (size - Vector2(grid.columns, grid.rows) * pitch + grid.spacing) / 2.0
	var style := get_theme_stylebox(&"panel", &"CardSlot")
	for row in grid.rows:
		for column in grid.columns:
			draw_style_box(style, Rect2(corner + Vector2(column, row) * pitch, CARD))
