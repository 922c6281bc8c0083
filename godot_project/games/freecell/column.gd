extends Pile
## A column, from which a whole run is picked up at once.

const Rules := preload("rules.gd")


func _can_take(item: Control) -> bool:
	return not Rules.run_from(item).is_empty()


func _get_drag_group(item: Control) -> Array:
	return Rules.run_from(item)
