@tool
extends Pool
## A new kind of zone: its cards wind outwards from the centre, growing as they go.

## The angle from each card to the next.
@export_range(5, 45, 0.5, "radians_as_degrees") var turn := 0.4:
	set(value):
		turn = value
		update_target_positions()


func _get_target_transform(index: int, count: int) -> Transform2D:
	var angle := (index + 1 - count) * turn
	var zoom := pow(2.2, angle / TAU)
	var centre := size / 2.0 + Vector2.UP.rotated(angle) * 210.0 * zoom
	return Transform2D(angle, Vector2(zoom, zoom), 0.0, centre)
