extends Node2D
## A unit in a lane, or an archer on a tower. Its origin is at its feet.

const Geometry := preload("geometry.gd")
const Style := preload("../style.gd")
const HEART := preload("../art/stat_health.svg")
const SECONDS_PER_CELL := 0.17
const ARCHER_SCALE := 0.8

var geometry: Geometry
var lane := 0
var cell := 0.0
var is_archer := false
## Numbers to show. Zero shows none.
var health := 0
var damage := 0

var _body := Sprite2D.new()
var _numbers := Node2D.new()
var _facing := 1.0
var _walk: Tween
var _gesture: Tween


func _init(texture: Texture2D, is_enemy: bool) -> void:
	_body.texture = texture
	_body.offset.y = -texture.get_height() * 0.44
	_body.material = Style.ENEMY_LOOK if is_enemy else null
	_facing = -1.0 if is_enemy else 1.0
	_numbers.draw.connect(_draw_numbers)
	add_child(_body)
	add_child(_numbers)


func _draw() -> void:
	if not is_archer:
		Style.shadow(self, Vector2.ZERO, geometry.figure * 0.34)


func fit(new_geometry: Geometry) -> void:
	geometry = new_geometry
	var height := geometry.figure * (ARCHER_SCALE if is_archer else 1.0)
	_body.scale = Vector2(_facing, 1.0) * height / _body.texture.get_height()
	_stand_on(geometry.tower_cell(lane) if is_archer else cell)
	queue_redraw()
	_numbers.queue_redraw()


func get_chest() -> Vector2:
	return position - Vector2(0.0, geometry.figure * 0.4)


func appear() -> void:
	var grow := Style.tween(self).tween_property(self, ^"scale", Vector2.ONE, 0.3)
	grow.from(Vector2.ONE if Style.is_calm() else Vector2(0.4, 0.0))
	grow.set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)


## Hops to a cell, and returns how long that takes.
func walk_to(target: int) -> float:
	var duration := (target - cell) * SECONDS_PER_CELL + 0.1
	if _walk:
		_walk.kill()
	_walk = Style.tween(self)
	_walk.tween_method(_hop_through, cell, float(target), duration)
	return duration


## Leans into a blow, or with a negative `reach` recoils from a shot.
func lunge(reach: float) -> void:
	if Style.is_calm():
		return
	if _walk:
		_walk.custom_step(INF)
	if _gesture:
		_gesture.kill()
	var toward := geometry.heading(lane) * (-1.0 if is_archer else 1.0) * geometry.figure * reach
	_gesture = Style.tween(self).set_trans(Tween.TRANS_QUAD)
	for pose: Vector2 in [Vector2(1.0, 0.08), Vector2(0.0, 0.22)]:
		_gesture.tween_property(_body, ^"position", toward * pose.x, pose.y)
		_gesture.parallel().tween_property(_body, ^"rotation", _facing * reach * pose.x, pose.y)


## Flashes, and at 0 health falls over and frees itself.
func wound(new_health: int) -> void:
	health = new_health
	_numbers.queue_redraw()
	var tween := Style.tween(self)
	tween.tween_property(_body, ^"modulate", Color.WHITE, 0.25).from(Color(1.6, 0.5, 0.4))
	if health == 0:
		_numbers.hide()
		if not Style.is_calm():
			tween.tween_property(self, ^"rotation", -_facing * 1.4, 0.3)
		tween.parallel().tween_property(self, ^"modulate:a", 0.0, 0.3)
		tween.tween_callback(queue_free)


func _stand_on(new_cell: float) -> void:
	cell = new_cell
	position = geometry.foot_of(lane, cell)
	if is_archer:
		position.y -= geometry.figure * 0.4


func _hop_through(new_cell: float) -> void:
	_stand_on(new_cell)
	if not Style.is_calm():
		_body.position = Vector2(0.0, -absf(sin(cell * PI)) * geometry.figure * 0.16)
		_body.rotation = sin(cell * TAU) * 0.09 * _facing


func _draw_numbers() -> void:
	var side := maxf(geometry.figure * 0.34, 17.0)
	var left := Vector2(-geometry.figure * 0.36, -side * 0.2)
	var right := left * Vector2(-1.0, 1.0)
	if health > 0:
		_numbers.draw_texture_rect(HEART, Rect2(left, Vector2.ZERO).grow(side * 0.62), false)
		Style.write(_numbers, str(health), left, side * 0.66)
	if damage > 0:
		_numbers.draw_circle(right, side * 0.48, Style.INK, true, -1.0, true)
		_numbers.draw_circle(right, side * 0.4, Style.GOLD, true, -1.0, true)
		Style.write(_numbers, str(damage), right, side * 0.66)
