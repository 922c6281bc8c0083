extends Control
## The plain way: a card as a careful GDScript programmer would write it, with Baize's look.

const DECK := preload("res://addons/baize/art/deck.svg")
const SHADER := preload("plain_card.gdshader")
const MARGIN := 12.0

## Where it is heading, in its parent's space.
var target := Vector2.ZERO

var _shadow: TextureRect
var _face: TextureRect


func _init(cell := 0, card_size := Vector2(100, 140)) -> void:
	size = card_size
	@warning_ignore("integer_division")
	var region := Rect2(cell % 10 * 384 + MARGIN, cell / 10 * 528 + MARGIN, 360, 504)
	_shadow = _add_rect(region.grow(MARGIN), true)
	_face = _add_rect(region, false)


func _process(delta: float) -> void:
	position = position.lerp(target, 1.0 - exp(-13.4 * delta))
	var limit := Vector2.ONE * size.x * 0.25
	var tilt := ((target - position) * 0.3).clamp(-limit, limit)
	(_face.material as ShaderMaterial).set_shader_parameter(&"tilt", tilt)
	(_shadow.material as ShaderMaterial).set_shader_parameter(&"tilt", tilt)
	var away := (global_position + size / 2.0) / get_viewport_rect().size * 2.0 - Vector2.ONE
	_shadow.position = (size - _shadow.size) / 2.0 + away.limit_length() * 5.0 + Vector2.DOWN


func _add_rect(region: Rect2, is_shadow: bool) -> TextureRect:
	var texture := AtlasTexture.new()
	texture.atlas = DECK
	texture.region = region
	var shaded := ShaderMaterial.new()
	shaded.shader = SHADER
	shaded.set_shader_parameter(&"is_shadow", is_shadow)
	shaded.set_shader_parameter(&"height", size.y)
	shaded.set_shader_parameter(&"blur", Vector2.ONE * 7.0 / DECK.get_size())
	var rect := TextureRect.new()
	rect.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	rect.texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	rect.mouse_filter = MOUSE_FILTER_IGNORE
	rect.texture = texture
	rect.material = shaded
	rect.size = region.size * size.x / 360.0
	add_child(rect)
	return rect
