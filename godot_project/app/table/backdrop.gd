@tool
class_name Backdrop
extends ColorRect
## The table's surface: the cover that the player chose, or `cover`.

const SHADER := preload("backdrop.gdshader")
const NOISE := preload("grain.tres")
## The table height at which a pattern has its `pattern_width`.
const FULL_HEIGHT := 720.0

## A cover to show whatever the player chose.
@export var cover: TableCover:
	set(value):
		cover = value
		queue_redraw()
## Patterns shrink with the table, but no further than this.
@export_range(0.1, 1, 0.01) var least_zoom := 0.5

# Given to the canvas item directly, so that the editor does not save it into scenes.
var _surface := ShaderMaterial.new()


func _ready() -> void:
	_surface.shader = SHADER
	_surface.set_shader_parameter(&"noise", NOISE)
	RenderingServer.canvas_item_set_material(get_canvas_item(), _surface.get_rid())
	if not Engine.is_editor_hint():
		Preferences.changed.connect(queue_redraw)


func _draw() -> void:
	var shown := get_shown_cover()
	if not shown.pattern:
		return
	var zoom := maxf(minf(size.x, size.y) / FULL_HEIGHT, least_zoom)
	var repeat := shown.pattern.get_size() * shown.pattern_width / shown.pattern.get_width()
	_surface.set_shader_parameter(&"pattern", shown.pattern)
	_surface.set_shader_parameter(&"pattern_repeats", size / (repeat * zoom))
	_surface.set_shader_parameter(&"noise_repeats", size / (NOISE.get_size() * zoom))
	_surface.set_shader_parameter(&"grain", shown.grain)
	_surface.set_shader_parameter(&"vignette", shown.vignette)


func get_shown_cover() -> TableCover:
	if cover:
		return cover
	return Catalogue.covers().find("") if Engine.is_editor_hint() else Preferences.get_cover()
