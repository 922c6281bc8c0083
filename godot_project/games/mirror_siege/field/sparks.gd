extends Node2D
## What flies over the field for a moment: arrows, dust, flames and numbers.

const Style := preload("../style.gd")
const ARROW := preload("../art/arrow.svg")
const ARROW_SECONDS := 0.24

## The height of a figure, which everything here is sized by.
var unit := 64.0


func shoot(from: Vector2, to: Vector2) -> void:
	var arrow := _sprite(ARROW, from, unit * 0.6)
	var peak := (from + to) / 2.0 - Vector2(0.0, unit * 0.45)
	var fly := func(time: float) -> void:
		arrow.position = from.bezier_interpolate(peak, peak, to, time)
		arrow.rotation = from.bezier_derivative(peak, peak, to, time).angle()
	var tween := Style.tween(arrow)
	tween.tween_method(fly, 0.0, 1.0, ARROW_SECONDS)
	tween.tween_callback(arrow.queue_free)


## Scatters small copies of a picture, which rise and fade.
func burst(texture: Texture2D, at: Vector2, count: int, width: float, tint := Color.WHITE) -> void:
	for index in 1 if Style.is_calm() else count:
		var spark := _sprite(texture, at, unit * width * randf_range(0.7, 1.2))
		spark.modulate = tint
		var drift := Vector2.from_angle(TAU * (index + randf()) / count) * Vector2(0.55, 0.3)
		drift = Vector2.ZERO if Style.is_calm() else (drift + Vector2(0.0, -0.25)) * unit
		var tween := Style.tween(spark).set_parallel().set_trans(Tween.TRANS_CUBIC)
		tween.tween_property(spark, ^"position", at + drift, 0.55).set_ease(Tween.EASE_OUT)
		tween.tween_property(spark, ^"modulate:a", 0.0, 0.55).set_ease(Tween.EASE_IN)
		tween.chain().tween_callback(spark.queue_free)


func count(amount: int, at: Vector2, color: Color) -> void:
	if amount == 0:
		return
	var number := Node2D.new()
	number.position = at
	var height := maxf(unit * 0.42, 18.0)
	number.draw.connect(
		func() -> void: Style.write(number, "%+d" % amount, Vector2.ZERO, height, color)
	)
	add_child(number)
	var tween := Style.tween(number).set_parallel().set_trans(Tween.TRANS_CUBIC)
	if not Style.is_calm():
		tween.tween_property(number, ^"position:y", at.y - unit * 0.6, 0.9).set_ease(Tween.EASE_OUT)
	tween.tween_property(number, ^"modulate:a", 0.0, 0.9).set_ease(Tween.EASE_IN)
	tween.chain().tween_callback(number.queue_free)


func _sprite(texture: Texture2D, at: Vector2, width: float) -> Sprite2D:
	var sprite := Sprite2D.new()
	sprite.texture = texture
	sprite.position = at
	sprite.scale = Vector2.ONE * width / texture.get_width()
	add_child(sprite)
	return sprite
