extends Node
## Scales the canvas so that one unit is never smaller than a density-independent pixel (dp).
##
## The short side of the canvas is 720 units on a large screen and shrinks to 360 on a phone, so
## one theme gives 44 dp touch targets everywhere, and tables arrange themselves from their size.

const SHORTEST_SIDE := 360.0
const LONGEST_SHORT_SIDE := 720.0
## The density at which a pixel is a dp.
const BASE_DPI := 160.0
## How much of the screen's width or height an enlarged window may take.
const LARGEST_SHARE := 0.9

@export var enabled := true:
	set(value):
		enabled = value
		_fit()

## The window's own factor, or 0 if this has not changed it.
var _found := 0.0
var _has_enlarged := false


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


## The pixels of a window that is to be `asked` dp, as far as they fit in `room`.
func size_for(asked: Vector2i, density: float, room: Vector2i) -> Vector2i:
	var most := Vector2(room) * LARGEST_SHARE / Vector2(asked)
	return Vector2i((asked * maxf(1.0, minf(density, minf(most.x, most.y)))).round())


## Godot takes the project's window size as pixels, which on a dense screen is as small as a phone.
func _enlarge(window: Window) -> void:
	var is_own := window == get_tree().root and not Engine.is_embedded_in_editor()
	if not OS.has_feature("pc") or not is_own or window.mode != Window.MODE_WINDOWED:
		return
	var asked := _read_size("window_%s_override")
	asked = asked if asked.x > 0 and asked.y > 0 else _read_size("viewport_%s")
	var room := DisplayServer.screen_get_usable_rect(window.current_screen)
	var wanted := size_for(asked, _density(), room.size)
	if window.size == asked and wanted != asked:
		window.position = room.get_center() - wanted / 2
		window.size = wanted


func _read_size(pattern: String) -> Vector2i:
	var setting := "display/window/size/" + pattern
	return Vector2i(
		ProjectSettings.get_setting(setting % "width"),
		ProjectSettings.get_setting(setting % "height")
	)


func _fit() -> void:
	var window := get_viewport() as Window if enabled and is_inside_tree() else null
	if not window:
		return
	if not _has_enlarged:
		_has_enlarged = true
		_enlarge(window)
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
