@tool
extends RefCounted
## One zone on a board, with the pool that shows it.

const BaizeSpread := preload("spread.gd")
const GLIDE_SECONDS := 0.25

var name: String
## Its seat, counted from the viewer's, or -1 if all share it.
var place: int
var pool: Control
## False if the pool is the designer's, and so stays where it is.
var is_automatic := true
## The size of the cards, over that of a card 100 wide.
var unit := 1.0

var _glide: Tween


## What a designer calls a node that is to show it, such as `Stock` or `Hand_0`.
func get_node_name() -> String:
	return name.to_pascal_case() + ("" if place < 0 else "_%d" % place)


## Puts the pool on `rect`, with cards that are `zoom` times 100 wide.
func lay(rect: Rect2, zoom: float, glides := false) -> void:
	if not is_automatic:
		return
	var scale := Vector2.ONE * zoom / unit
	var goals := {"scale": scale, "size": rect.size / scale, "position": rect.position}
	if _glide:
		_glide.kill()
	glides = glides and pool.get_item_count() > 0 and pool.is_visible_in_tree()
	_glide = pool.create_tween().set_parallel() if glides else null
	for property: String in goals:
		if glides:
			var step := _glide.tween_property(pool, property, goals[property], GLIDE_SECONDS)
			step.set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_OUT)
		else:
			pool.set(property, goals[property])


## The same for a hand or a row, which also gets its spacing and its rows.
func lay_spread(rect: Rect2, spread: BaizeSpread, glides := false) -> void:
	if is_automatic and pool is Hand:
		pool.max_spacing = spread.step / spread.zoom
		pool.max_fan_rows = spread.rows
		pool.row_wrap_spacing = maxf(spread.least_step / spread.zoom - 0.1, 1.0)
	lay(rect, spread.zoom, glides)


## Adds a copy of the pool to the table itself, where it lies now, and anchored there.
func copy_pool_to(table: Control) -> Control:
	var copy: Control = ClassDB.instantiate(pool.get_class())
	copy.set_script(pool.get_script())
	for property in ClassDB.class_get_property_list(pool.get_class(), true):
		if property.usage & PROPERTY_USAGE_STORAGE:
			copy.set(property.name, pool.get(property.name))
	copy.name = get_node_name()
	table.add_child(copy)
	var rect := table.get_global_transform().affine_inverse() * pool.get_global_rect()
	var middle := rect.get_center() / table.size
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		copy.set_anchor(side, middle[side % 2])
	copy.scale = pool.scale
	copy.size = pool.size
	copy.position = rect.position
	return copy
