@tool
extends Pool
## A pool that lays each card in front of the seat that it came from.

## How many seats there are.
@export_range(1, 8) var seats := 4

## Each card's seat, counted from the viewer's. Any other is taken for the viewer's.
var places: Dictionary[Control, int] = {}


func _get_target_transform(index: int, _count: int) -> Transform2D:
	var item := get_item(index)
	var place: int = index if Engine.is_editor_hint() else places.get(item, 0)
	var reach := (size - (item.size if item else uniform_item_size)) / 2.0 - size * 0.02
	var angle := TAU * place / seats
	var way := Vector2(-sin(angle), cos(angle))
	if seats <= 2:
		way = Vector2(way.y, way.y * 0.6)
	return Transform2D(0.0, size / 2.0 + way * reach)
