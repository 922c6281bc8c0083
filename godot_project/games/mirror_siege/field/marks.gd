extends Node2D
## Marks the lanes while a card is held: those that would refuse it, and the one under it.

const Geometry := preload("geometry.gd")
const Style := preload("../style.gd")

var geometry := Geometry.new():
	set(value):
		geometry = value
		queue_redraw()
## By lane, whether the held card can be played there. Empty while none is held.
var legal: Array[bool] = []:
	set(value):
		legal = value
		queue_redraw()
## The lane under the card, or -1.
var target := -1:
	set(value):
		target = value
		queue_redraw()


func _draw() -> void:
	var radius := geometry.lane_width * 0.26
	for lane in legal.size():
		var style := Style.box(Color.TRANSPARENT, radius, 2, Color(Style.PAPER, 0.6))
		if not legal[lane]:
			style = Style.box(Color(Style.INK, 0.45), radius, 3 * int(lane == target), Style.ENEMY)
		elif lane == target:
			style = Style.box(Color(1.0, 0.97, 0.8, 0.3), radius, 3, Color.WHITE)
			style.shadow_color = Color(Style.GOLD, 0.35)
			style.shadow_size = 8
		draw_style_box(style, geometry.track_area(lane).grow(geometry.lane_width * 0.03))
