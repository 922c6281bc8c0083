@tool
extends Container
## Fits the pools to the room that it has. The free cells and the foundations go above the columns,
## or beside them where that makes the cards larger.

const CARD := Vector2(100, 140)
## The least room that each arrangement needs, at full size.
const ABOVE := Vector2(8 * 100, 620)
const BESIDE := Vector2(12 * 105 + 2 * GAP, 480)
const GAP := 24.0
## The least that a finger can hit, which eight columns just have on the narrowest phone.
const TOUCH := 44.0
const WIDEST_PITCH := 132.0
## Between the cards of a column: enough to read an index, and more for a finger if there is room.
const LEAST_STEP := 38.0
const WIDEST_STEP := 70.0


func _notification(what: int) -> void:
	if what == NOTIFICATION_SORT_CHILDREN and size.x > 0.0 and size.y > 0.0:
		_arrange()


func _arrange() -> void:
	# A phone has no room to spare for a margin.
	var margin := clampf((minf(size.x, size.y) - 360.0) / 20.0, 0.0, 16.0)
	var inner := Rect2(Vector2.ZERO, size).grow_individual(-margin, -margin / 2, -margin, -margin)
	var beside := _zoom(inner.size, BESIDE) > _zoom(inner.size, ABOVE)
	var zoom := _zoom(inner.size, BESIDE if beside else ABOVE)
	if not beside:
		# The columns close up only where they must.
		zoom = minf(zoom, maxf(inner.size.x / (8 * 105), TOUCH / CARD.x))
	var room := inner.size / zoom
	var across := 12 if beside else 8
	var pitch := minf((room.x - (2 * GAP if beside else 0.0)) / across, WIDEST_PITCH)
	var first := (room.x - 7 * pitch - CARD.x) / 2.0
	var top := 0.0 if beside else CARD.y + GAP
	$Pools.position = inner.position
	$Pools.scale = Vector2(zoom, zoom)

	for index in 8:
		var column: Pile = %Columns.get_child(index)
		column.position = Vector2(first + index * pitch, top)
		column.size = Vector2(CARD.x, room.y - top)
		column.max_spread = column.size.y - CARD.y
		column.stack_offset.y = clampf(column.max_spread / 14.0, LEAST_STEP, WIDEST_STEP)
		if not Engine.is_editor_hint():
			column.touch = TOUCH / zoom

	# Above the columns, the two groups draw apart as far as the room allows.
	var parting := minf(first, GAP)
	for index in 4:
		var cell := Vector2(first + index * pitch - parting, 0.0)
		var to_foundation := 4 * pitch + 2 * parting
		if beside:
			cell.x = first - GAP + (index % 2 - 2) * pitch
			cell.y = 0.0 if index < 2 else CARD.y + pitch - CARD.x
			to_foundation = 10 * pitch + 2 * GAP
		%Cells.get_child(index).position = cell
		%Foundations.get_child(index).position = cell + Vector2(to_foundation, 0.0)
	%Deck.position = Vector2((room.x - CARD.x) / 2.0, room.y + 2 * CARD.y)


func _zoom(room: Vector2, needed: Vector2) -> float:
	return minf(room.x / needed.x, room.y / needed.y)
