extends Pile
## A column, from which a whole run is picked up at once. The cards of that run lie further apart
## than those under it, so that a finger can hit each.

const Rules := preload("rules.gd")
## The strip of a card that shows its index.
const LEAST_STEP := 30.0

## How much of a card a finger needs, in the column's own units.
var touch := 0.0:
	set(value):
		touch = value
		update_target_positions()


func _can_take(item: Control) -> bool:
	return not Rules.run_from(item).is_empty()


func _get_drag_group(item: Control) -> Array:
	return Rules.run_from(item)


func _adjust_item_transform(
	item: Control, index: int, count: int, built_in: Transform2D
) -> Transform2D:
	var start := Rules.find_run_start(get_cards())
	var in_run := count - 1 - start
	if in_run == 0:
		return built_in
	var even := minf(stack_offset.y, max_spread / (count - 1))
	var wide := maxf(even, minf(touch, (max_spread - start * minf(even, LEAST_STEP)) / in_run))
	var narrow := minf(even, (max_spread - wide * in_run) / maxi(start, 1))
	var drop := narrow * mini(index, start) + wide * maxi(index - start, 0)
	return Transform2D(0.0, Vector2(built_in.origin.x, item.size.y / 2.0 + drop))
