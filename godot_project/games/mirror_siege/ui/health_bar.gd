extends Control
## A castle's health. What was just lost lingers for a moment.

const Style := preload("../style.gd")
const KEEP := preload("../art/keep.svg")

@export var is_enemy := false

var health := 0
var max_health := 1

var _trail := 0.0:
	set(value):
		_trail = value
		queue_redraw()
var _catch_up: Tween
var _emblem := Node2D.new()


func _init() -> void:
	texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	_emblem.draw.connect(_draw_emblem)
	add_child(_emblem)


func _draw() -> void:
	var near_side := SIDE_RIGHT if is_enemy else SIDE_LEFT
	var far_side := SIDE_LEFT if is_enemy else SIDE_RIGHT
	var bar := Rect2(0.0, size.y * 0.22, size.x, size.y * 0.66).grow_side(near_side, -size.y * 0.7)
	draw_style_box(Style.box(Color("17131c"), 9.0, 1, Color(Style.PAPER, 0.35)), bar)
	var inside := bar.grow(-3.0).grow_side(near_side, -size.y * 0.15)
	var color := Style.ENEMY if is_enemy else Style.PLAYER
	for layer: Array in [[_trail, Style.PAPER], [health, color]]:
		if layer[0] > 0:
			var filled := inside.grow_side(
				far_side, inside.size.x * (layer[0] / float(max_health) - 1)
			)
			var style := Style.box(layer[1], 6.0, 0, layer[1].darkened(0.25))
			style.border_width_bottom = 4
			draw_style_box(style, filled)
	Style.write(self, "%d / %d" % [health, max_health], inside.get_center(), size.y * 0.4)
	_emblem.material = Style.ENEMY_LOOK if is_enemy else null
	_emblem.queue_redraw()


func reset(new_health: int, new_max_health: int) -> void:
	max_health = maxi(new_max_health, 1)
	_trail = new_health
	change(new_health)


func change(new_health: int) -> void:
	health = new_health
	var title := tr("Enemy castle: %d of %d") if is_enemy else tr("Your castle: %d of %d")
	accessibility_name = title % [health, max_health]
	queue_redraw()
	if _catch_up:
		_catch_up.kill()
	_catch_up = Style.tween(self)
	_catch_up.tween_property(self, ^"_trail", float(health), 0.4).set_delay(0.3)


func _draw_emblem() -> void:
	var corner := Vector2(size.x - size.y if is_enemy else 0.0, 0.0)
	_emblem.draw_texture_rect(KEEP, Rect2(corner, Vector2.ONE * size.y), false)
