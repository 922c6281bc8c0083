@tool
extends Pool
## Lays its cards round an oval within its rectangle.


func _get_target_transform(index: int, count: int) -> Transform2D:
	var zoom := minf(size.x, size.y) / 760.0
	var radius := size / 2.0 - Vector2.ONE * 80.0 * zoom
	radius = radius.minf(1.4 * minf(radius.x, radius.y))
	var way := Vector2.UP.rotated(TAU * index / count)
	var outwards := Vector2.UP.angle_to(way / radius)
	return Transform2D(outwards, Vector2(zoom, zoom), 0.0, size / 2.0 + way * radius)
