extends HSlider
## The replay's slider, with a mark over each move that could have been clearly better.

const MARK_SIZE := 6.0

var marks: Array[int] = []:
	set(positions):
		marks = positions
		queue_redraw()


func _draw() -> void:
	var grabber := get_theme_icon(&"grabber").get_size()
	var colour := get_theme_color(&"font_color", &"ErrorLabel")
	for mark in marks:
		var x := grabber.x / 2.0 + (size.x - grabber.x) * mark / maxf(max_value, 1.0)
		var tip := Vector2(x, (size.y - grabber.y) / 2.0 + 2.0)
		var corner := Vector2(MARK_SIZE, -MARK_SIZE * 1.5)
		draw_colored_polygon([tip, tip + corner, tip + corner * Vector2(-1, 1)], colour)
