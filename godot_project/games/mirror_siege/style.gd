extends RefCounted
## The colours, lettering and motion that all of Mirror Siege shares.

const INK := Color("241c26")
const PAPER := Color("fff6dc")
const GOLD := Color("f6c757")
const PLAYER := Color("3f86ea")
const ENEMY := Color("dc3c62")
const HEALING := Color("8cf07f")
const ENEMY_LOOK := preload("field/enemy.tres")


## A tween at the player's animation speed.
static func tween(node: Node) -> Tween:
	var speed: float = ProjectSettings.get_setting("baize/motion/speed", 1.0)
	return node.create_tween().set_speed_scale(maxf(speed, 0.1))


## Whether to leave out hops, shakes and sparks.
static func is_calm() -> bool:
	return ProjectSettings.get_setting("baize/motion/reduced", false)


static func box(color: Color, radius: float, border := 0, border_color := INK) -> StyleBoxFlat:
	var style := StyleBoxFlat.new()
	style.bg_color = color
	style.border_color = border_color
	style.set_border_width_all(border)
	style.set_corner_radius_all(roundi(radius))
	return style


## Draws outlined text around `centre`.
static func write(
	canvas: CanvasItem, text: String, centre: Vector2, height: float, color := PAPER
) -> void:
	var font := ThemeDB.get_project_theme().get_font(&"font", &"HeadingLabel")
	var size := maxi(roundi(height), 1)
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size).x
	var start := centre + Vector2(-width / 2.0, size * 0.37)
	var outline := maxi(roundi(height * 0.36), 4)
	canvas.draw_string_outline(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, outline, INK)
	canvas.draw_string(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, color)


## Where a picture of some height goes, to stand on `foot`.
static func standing(texture: Texture2D, foot: Vector2, height: float) -> Rect2:
	var size := texture.get_size() * height / texture.get_height()
	return Rect2(foot - size * Vector2(0.5, 0.94), size)


static func shadow(canvas: CanvasItem, foot: Vector2, radius: float) -> void:
	canvas.draw_set_transform(foot, 0.0, Vector2(1.0, 0.34))
	canvas.draw_circle(Vector2.ZERO, radius, Color(0.08, 0.1, 0.14, 0.26))
	canvas.draw_set_transform(Vector2.ZERO)
