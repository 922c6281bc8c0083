extends Node2D
## The trees around the castles.

const Geometry := preload("geometry.gd")
const Style := preload("../style.gd")
const TREE := preload("../art/tree.svg")
const PINE := preload("../art/pine.svg")
## Each tree's distance from the field's end in castle depths, its lane, and its size in figures.
const SPOTS: Array[Vector3] = [
	Vector3(0.2, -0.2, 0.9),
	Vector3(0.78, -0.25, 0.7),
	Vector3(0.13, 3.0, 0.62),
	Vector3(0.15, 5.05, 0.72),
]
const UPRIGHT_SPOTS: Array[Vector3] = [Vector3(0.45, -0.15, 0.8), Vector3(0.45, 2.15, 0.8)]

var geometry := Geometry.new():
	set(value):
		geometry = value
		queue_redraw()


func _draw() -> void:
	# As (y, x, size), so that sorting puts the nearer trees in front.
	var trees: Array[Vector3] = []
	for spot: Vector3 in UPRIGHT_SPOTS if geometry.is_upright else SPOTS:
		var lane := clampi(roundi(spot.y), 0, SiegeRun.LANES - 1)
		var aside := (spot.y - lane) * geometry.lane_width
		var along := spot.x * geometry.castle_depth
		var near := geometry.point(along, geometry.across_of(lane) + aside)
		var twin := geometry.across_of(SiegeRun.mirror_lane(lane)) + aside
		var far := geometry.point(geometry.length - along, twin)
		trees.append_array([Vector3(near.y, near.x, spot.z), Vector3(far.y, far.x, spot.z)])
	trees.sort()
	for tree in trees:
		var height := tree.z * geometry.figure
		var foot := Vector2(tree.y, tree.x + height * 0.35)
		var is_day := (foot.x if geometry.is_upright else foot.y) < geometry.river_across()
		var texture := TREE if is_day else PINE
		Style.shadow(self, foot, height * 0.3)
		draw_texture_rect(texture, Style.standing(texture, foot, height), false)
