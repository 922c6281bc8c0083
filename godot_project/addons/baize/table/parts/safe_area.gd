extends MarginContainer
## Keeps its children clear of notches, rounded corners and system bars. Give it the whole window.

## The usable part of the window in pixels, to try a notch on a desktop. Empty: ask the system.
static var simulated := Rect2i()

## The least margin on every side.
@export_range(0, 64, 1, "suffix:px") var padding := 0


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE


func _ready() -> void:
	get_window().size_changed.connect(_fit)
	_fit()
	if OS.has_feature("mobile"):
		# A half turn moves the notch without resizing the window, and no signal reports it.
		var timer := Timer.new()
		timer.autostart = true
		timer.timeout.connect(_fit)
		add_child(timer, false, INTERNAL_MODE_BACK)


func _fit() -> void:
	if not is_inside_tree():
		return
	var window := get_window()
	var whole := Rect2i(Vector2i.ZERO, window.size)
	var safe := simulated
	if not safe.has_area() and OS.has_feature("mobile"):
		safe = DisplayServer.get_display_safe_area()
	safe = safe.intersection(whole) if safe.intersects(whole) else whole
	var units_per_pixel := window.get_visible_rect().size.x / window.size.x
	var insets: Dictionary[StringName, int] = {
		&"margin_left": safe.position.x,
		&"margin_top": safe.position.y,
		&"margin_right": whole.end.x - safe.end.x,
		&"margin_bottom": whole.end.y - safe.end.y,
	}
	for side in insets:
		var margin := maxi(padding, ceili(insets[side] * units_per_pixel))
		if margin != get_theme_constant(side):
			add_theme_constant_override(side, margin)
