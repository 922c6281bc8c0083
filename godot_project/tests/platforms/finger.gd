extends Node
## A finger. In a browser it asks `cargo xtask try` for real touches, and elsewhere injects them.

const Pointer := preload("res://tests/support/pointer.gd")

var _heard := 0

@onready var _injected := Pointer.new(get_tree(), 0)


func _init():
	process_mode = PROCESS_MODE_ALWAYS


func _ready():
	get_window().window_input.connect(_count)


## A slow frame between the two halves would make it a long press, so they go together.
func tap(place):
	if not OS.has_feature("web"):
		await _injected.tap(place)
		return
	await _ask("tap", Pointer.point_of(place), 2)


func drag(from, to):
	if not OS.has_feature("web"):
		await _injected.drag(from, to)
		return
	var points = [from, to].map(Pointer.point_of)
	await _ask("press", points[0])
	for share in [0.3, 0.7, 1.0]:
		await _ask("move", points[0].lerp(points[1], share))
	await get_tree().create_timer(0.3).timeout
	await _ask("release", points[1])


## The middle of the part of a card that no later one covers.
static func find_grip(card: Card) -> Vector2:
	var later = card.get_parent().get_children().filter(
		func(it): return it is Card and it.visible and it.get_index() > card.get_index()
	)
	var covers = func(other, point):
		var local = other.get_global_transform_with_canvas().affine_inverse() * point
		return Rect2(Vector2.ZERO, other.size).has_point(local)
	var free := []
	for step in 144:
		var share := (Vector2(step % 12, floori(step / 12.0)) + Vector2(0.5, 0.5)) / 12.0
		var point := card.get_global_transform_with_canvas() * (card.size * share)
		if card.get_viewport_rect().has_point(point) and not later.any(covers.bind(point)):
			free.append(point)
	var middle = free.reduce(func(sum, point): return sum + point) / free.size()
	free.sort_custom(func(one, other): return one.distance_to(middle) < other.distance_to(middle))
	return free[0]


func _ask(action: String, point: Vector2, events := 1):
	var pixel := get_window().get_final_transform() * point
	var goal := _heard + events
	print("[trial] %s %f %f" % [action, pixel.x, pixel.y])
	while _heard < goal:
		await get_tree().process_frame
	await get_tree().process_frame


func _count(event: InputEvent):
	_heard += int(event is InputEventScreenTouch or event is InputEventScreenDrag)
