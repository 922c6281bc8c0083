extends Node
## Scales the canvas so that one unit is never smaller than a density-independent pixel (dp).
##
## The short side of the canvas is 720 units on a large screen and shrinks to 360 on a phone, so
## one theme gives 44 dp touch targets everywhere, and tables arrange themselves from their size.

const SHORTEST_SIDE := 360.0
const LONGEST_SHORT_SIDE := 720.0
## The density at which a pixel is a dp.
const BASE_DPI := 160.0

@export var enabled := true:
	set(value):
		enabled = value
		_fit()

## The window's own factor, or 0 if this has not changed it.
var _found := 0.0


func _enter_tree() -> void:
	get_window().size_changed.connect(_fit)
	_fit()


func _exit_tree() -> void:
	get_window().size_changed.disconnect(_fit)
	if _found:
		# Other nodes that follow the window's size may be leaving the tree just now.
		get_window().set_deferred(&"content_scale_factor", _found)
	_found = 0.0


## How many canvas units the short side of a window has, at `density` pixels to the dp.
func short_side_for(window_size: Vector2i, density: float) -> float:
	var short_side := mini(window_size.x, window_size.y) / density
	return clampf(short_side, SHORTEST_SIDE, LONGEST_SHORT_SIDE)


func _fit() -> void:
	var window := get_viewport() as Window if enabled and is_inside_tree() else null
	if not window:
		return
	var area := Vector2(window.size)
	var stretch := 1.0
	if window.content_scale_mode != Window.CONTENT_SCALE_MODE_DISABLED:
		var base := Vector2(window.content_scale_size).max(Vector2.ONE)
		stretch = minf(area.x / base.x, area.y / base.y)
		if window.content_scale_aspect != Window.CONTENT_SCALE_ASPECT_EXPAND:
			area = base * stretch
	var factor := minf(area.x, area.y) / stretch / short_side_for(area, _density())
	if factor > 0.0 and not is_equal_approx(window.content_scale_factor, factor):
		_found = _found if _found else window.content_scale_factor
		window.content_scale_factor = factor


func _density() -> float:
	match OS.get_name():
		"Android":
			return DisplayServer.screen_get_dpi() / BASE_DPI
		"Windows":
			return DisplayServer.screen_get_dpi() / 96.0
	return maxf(DisplayServer.screen_get_scale(), 1.0)
