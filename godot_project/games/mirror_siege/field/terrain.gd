extends Node2D
## The ground: a meadow by day where you attack, its reflection at dusk, and the river between.

const Geometry := preload("geometry.gd")
const Style := preload("../style.gd")
const TUFT := preload("../art/tuft.svg")
const FLOWERS := preload("../art/flowers.svg")
const RADIUS := 16.0
## Each is for the lanes to the enemy, then for the lanes to the player.
const GRASS: Array[Color] = [Color("86b94f"), Color("4b8a6c")]
const VERGE: Array[Color] = [Color("6fa545"), Color("3c765f")]
const TRACK: Array[Color] = [Color("d9b679"), Color("8492ab")]
const SLAB: Array[Color] = [Color("e9cd96"), Color("9caac0")]

var geometry := Geometry.new():
	set(value):
		geometry = value
		queue_redraw()

var _random := RandomNumberGenerator.new()


func _draw() -> void:
	_random.seed = 7
	var frame := Style.box(Color("6b452b"), RADIUS + 5.0, 2)
	frame.shadow_color = Color(0, 0, 0, 0.4)
	frame.shadow_size = 10
	frame.shadow_offset = Vector2(0, 4)
	draw_style_box(frame, Rect2(Vector2.ZERO, geometry.size).grow(5.0))
	var river := geometry.river_across()
	var banks: Array[Rect2] = [
		geometry.area(0.0, 0.0, geometry.length, river),
		geometry.area(0.0, river, geometry.length, geometry.breadth),
	]
	for half in banks.size():
		draw_style_box(Style.box(GRASS[half], RADIUS), banks[half])
		var shore := geometry.area(0.0, river - RADIUS * 2.0, geometry.length, river + RADIUS * 2.0)
		draw_rect(shore.intersection(banks[half]), GRASS[half])
		_draw_patches(banks[half], VERGE[half])
	for lane in SiegeRun.LANES:
		_draw_lane(lane)
	_draw_river(river)


func _draw_patches(bank: Rect2, color: Color) -> void:
	var unit := geometry.lane_width
	var inside := bank.grow(-unit * 0.1)
	for index in 46:
		var patch := Vector2(_random.randf_range(0.4, 1.1), _random.randf_range(0.14, 0.24)) * unit
		var corner := _anywhere(Rect2(inside.position, inside.size - patch))
		draw_style_box(Style.box(Color(color, 0.55), unit), Rect2(corner, patch))
	for index in 120:
		var plant := Vector2.ONE * unit * 0.24
		var corner := _anywhere(Rect2(inside.position, inside.size - plant))
		draw_texture_rect(TUFT if index % 3 else FLOWERS, Rect2(corner, plant), false)


func _draw_lane(lane: int) -> void:
	var half := 0 if Geometry.leads_to_enemy(lane) else 1
	var unit := geometry.lane_width
	var across := geometry.across_of(lane)
	var track := geometry.track_area(lane)
	draw_style_box(Style.box(VERGE[half].darkened(0.1), unit * 0.26), track.grow(unit * 0.03))
	draw_style_box(Style.box(TRACK[half], unit * 0.24), track)
	var forward := geometry.heading(lane) * unit * 0.05
	var side := forward.orthogonal() * 2.0
	for cell in SiegeRun.CELLS:
		var from := geometry.along_of(lane, cell - 0.45)
		var to := geometry.along_of(lane, cell + 0.45)
		var slab := geometry.area(from, across - unit * 0.29, to, across + unit * 0.29)
		var color := SLAB[half].lerp(TRACK[half], _random.randf() * 0.45)
		if cell == SiegeRun.CELLS - 1:
			color = color.lerp(Color("c9604a"), 0.3)
		var style := Style.box(color, unit * 0.16, 0, TRACK[half].darkened(0.14))
		style.border_width_bottom = ceili(unit * 0.035)
		draw_style_box(style, slab)
		var centre := slab.get_center()
		var chevron := [centre - forward + side, centre + forward, centre - forward - side]
		draw_polyline(chevron, color.darkened(0.13), unit * 0.04, true)
		var pebble := _anywhere(slab.grow(-unit * 0.08))
		draw_circle(pebble, unit * 0.022, color.darkened(0.12), true, -1.0, true)


func _draw_river(across: float) -> void:
	var unit := geometry.lane_width
	for layer: Array in [[0.25, Color("35604f")], [0.21, Color("bfeef2")], [0.17, Color("55b8dc")]]:
		var outline := PackedVector2Array()
		for bank: float in [-1.0, 1.0]:
			for step in 97:
				var along := geometry.length * (0.5 + bank * (step / 96.0 - 0.5))
				var wave := sin(along / unit * 2.1) * 0.035 + sin(along / unit * 3.7 + bank) * 0.015
				outline.append(geometry.point(along, across + (bank * layer[0] + wave) * unit))
		draw_colored_polygon(outline, layer[1])
		draw_polyline(outline, layer[1], 0.6, true)
	for index in 26:
		var along := geometry.length * (index + _random.randf_range(0.1, 0.5)) / 26.0
		var offset := across + _random.randf_range(-0.08, 0.08) * unit
		var end := geometry.point(along + _random.randf_range(0.08, 0.22) * unit, offset)
		draw_line(geometry.point(along, offset), end, Color(1, 1, 1, 0.6), unit * 0.025, true)


func _anywhere(within: Rect2) -> Vector2:
	return within.position + within.size * Vector2(_random.randf(), _random.randf())
