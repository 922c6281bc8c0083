@tool
extends ColorRect
## A table's surface: its colour or a picture, with the grain of cloth, under a lamp.

const SHADER := preload("backdrop.gdshader")
const NOISE := preload("grain.tres")
## The table height at which a pattern has its full width.
const FULL_HEIGHT := 720.0

## Patterns shrink with the table, but no further than this.
@export_range(0.1, 1, 0.01) var least_zoom := 0.5

var _pattern: Texture2D
var _pattern_width := 0.0
# Given to the canvas item directly, so that the editor does not save it into scenes.
var _surface := ShaderMaterial.new()


func _init() -> void:
	_surface.shader = SHADER
	_surface.set_shader_parameter(&"noise", NOISE)


func _draw() -> void:
	RenderingServer.canvas_item_set_material(get_canvas_item(), _surface.get_rid())
	var zoom := maxf(minf(size.x, size.y) / FULL_HEIGHT, least_zoom)
	_surface.set_shader_parameter(&"noise_repeats", size / (NOISE.get_size() * zoom))
	if _pattern:
		var shape := _pattern.get_size() / _pattern.get_width()
		var width := _pattern_width * zoom if _pattern_width else maxf(size.x, size.y / shape.y)
		_surface.set_shader_parameter(&"pattern_repeats", size / (shape * width))


## A `pattern_width` of 0 fills it with the pattern once.
func show_cover(pattern: Texture2D, pattern_width: float, grain: float, vignette: float) -> void:
	_pattern = pattern
	_pattern_width = pattern_width
	_surface.set_shader_parameter(&"pattern", pattern)
	_surface.set_shader_parameter(&"has_pattern", pattern != null)
	_surface.set_shader_parameter(&"pattern_middle", Vector2.ONE * (0.0 if pattern_width else 0.5))
	_surface.set_shader_parameter(&"grain", grain)
	_surface.set_shader_parameter(&"vignette", vignette)
	queue_redraw()
