extends Node2D
## One side's keep, and its wall with a tower at the end of each lane that it defends.

const Geometry := preload("geometry.gd")
const Style := preload("../style.gd")
const KEEP := preload("../art/keep.svg")
const TOWER := preload("../art/tower.svg")
const FLAME := preload("../art/flame.svg")
const STONE := Color("d6cdbd")
## Where on the keep a fire breaks out as each quarter of its health is lost.
const FIRES: Array[Vector2] = [Vector2(0.84, 0.48), Vector2(0.2, 0.52), Vector2(0.56, 0.36)]

var is_enemy := false
var geometry := Geometry.new():
	set(value):
		geometry = value
		queue_redraw()
## From 0, fallen, to 1, unharmed.
var soundness := 1.0:
	set(value):
		soundness = value
		queue_redraw()

var _collapse := 0.0:
	set(value):
		_collapse = value
		queue_redraw()
var _jolt: Tween


func _draw() -> void:
	var first := 0 if is_enemy else Geometry.HALF
	var sunk := Vector2(0.0, -geometry.figure * 0.1)
	for lane in range(first, first + Geometry.HALF - 1):
		_draw_wall(_tower_foot(lane) + sunk, _tower_foot(lane + 1) + sunk)
	for lane in range(first, first + Geometry.HALF):
		var foot := _tower_foot(lane)
		Style.shadow(self, foot - Vector2(0, geometry.figure * 0.04), geometry.figure * 0.46)
		draw_texture_rect(TOWER, Style.standing(TOWER, foot, geometry.figure * 1.05), false)
	var keep := get_keep_area()
	Style.shadow(self, keep.position + keep.size * Vector2(0.5, 0.93), keep.size.x * 0.5)
	keep = keep.grow_side(SIDE_TOP, -keep.size.y * 0.4 * _collapse)
	draw_texture_rect(KEEP, keep, false, Color.WHITE.darkened(0.5 * _collapse))
	for fire in mini(floori((1.0 - soundness) * 4.0), FIRES.size()):
		var foot := keep.position + keep.size * FIRES[fire]
		draw_texture_rect(FLAME, Style.standing(FLAME, foot, keep.size.x * 0.22), false)


## The keep stands where the side's own units set out.
func get_keep_area() -> Rect2:
	var height := minf(geometry.castle_depth * 0.98, geometry.lane_width * 2.7)
	var along := geometry.castle_depth * 0.5
	if geometry.is_upright:
		height = geometry.castle_depth * 0.94
	var across := geometry.across_of(Geometry.HALF + 1 if is_enemy else 1)
	var centre := geometry.point(geometry.length - along if is_enemy else along, across)
	return Style.standing(KEEP, centre + Vector2(0.0, height * 0.42), height)


func rebuild(new_soundness: float) -> void:
	if _jolt:
		_jolt.kill()
	position = Vector2.ZERO
	modulate = Color.WHITE
	soundness = new_soundness
	_collapse = 1.0 if soundness == 0.0 else 0.0


## Flashes, shakes along `push`, and falls if nothing is left.
func jolt(new_soundness: float, flash: Color, push := Vector2.ZERO) -> void:
	rebuild(new_soundness)
	_jolt = Style.tween(self).set_parallel()
	_jolt.tween_property(self, ^"modulate", Color.WHITE, 0.35).from(flash)
	if not Style.is_calm():
		var shake := _jolt.tween_property(self, ^"position", Vector2.ZERO, 0.4).from(push)
		shake.set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT)
	if soundness == 0.0:
		var fall := _jolt.tween_property(self, ^"_collapse", 1.0, 0.8).from(0.0)
		fall.set_trans(Tween.TRANS_BOUNCE).set_ease(Tween.EASE_OUT)


func _draw_wall(from: Vector2, to: Vector2) -> void:
	var rise := Vector2(0.0, -geometry.figure * 0.4)
	var face := PackedVector2Array([from, to, to + rise, from + rise, from])
	var line := geometry.figure * 0.03
	draw_line(from + rise, to + rise, Style.INK, geometry.figure * 0.2 + line * 2.0, true)
	draw_colored_polygon(face.slice(1), STONE.darkened(0.2))
	draw_polyline(face, Style.INK, line, true)
	draw_line(from + rise, to + rise, STONE, geometry.figure * 0.2, true)
	draw_dashed_line(from + rise * 0.4, to + rise * 0.4, STONE.darkened(0.4), line, line * 4.0)


func _tower_foot(lane: int) -> Vector2:
	return geometry.foot_of(lane, geometry.tower_cell(lane)) + Vector2(0.0, geometry.figure * 0.14)
