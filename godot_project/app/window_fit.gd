extends Node
## Scales the canvas so that one unit is never smaller than a density-independent pixel (dp).
##
## The short side of the canvas is 720 units on a large screen and shrinks to 360 on a phone, so
## one theme gives 44 dp touch targets everywhere, and tables arrange themselves from their size.

const SHORTEST_SIDE := 360.0
const LONGEST_SHORT_SIDE := 720.0
## The density at which a pixel is a dp.
const BASE_DPI := 160.0


func _ready() -> void:
	get_window().size_changed.connect(_fit)
	_fit()


## How many canvas units the short side of a window has, at `density` pixels to the dp.
func short_side_for(window_size: Vector2i, density: float) -> float:
	var short_side := mini(window_size.x, window_size.y) / density
	return clampf(short_side, SHORTEST_SIDE, LONGEST_SHORT_SIDE)


func _fit() -> void:
	var window := get_window()
	var factor := LONGEST_SHORT_SIDE / short_side_for(window.size, _density())
	if not is_equal_approx(window.content_scale_factor, factor):
		window.content_scale_factor = factor


func _density() -> float:
	match OS.get_name():
		"Android":
			return DisplayServer.screen_get_dpi() / BASE_DPI
		"Windows":
			return DisplayServer.screen_get_dpi() / 96.0
	return maxf(DisplayServer.screen_get_scale(), 1.0)
