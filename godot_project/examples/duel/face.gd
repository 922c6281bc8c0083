extends Control
## A card's face. Its art is laid out at 200 by 280 and shrunk to fit, so that text stays sharp.

const COLORS := {"creature": Color("3f7d58"), "hero": Color("a8702a")}
const SPELL_COLOR := Color("6b4fa8")
const HURT_COLOR := Color("ffd54a")

var _stats := {}


func initialize(data: CardData) -> void:
	_stats = data.properties
	%Name.text = data.name
	%Text.text = data.description
	%Icon.texture = data.icon
	%Picture.self_modulate = COLORS.get(_stats.kind, SPELL_COLOR)
	%Cost.text = str(_stats.get("cost", 0))
	%Cost.visible = _stats.has("cost")
	%Name.offset_left = 50.0 if %Cost.visible else 8.0
	%Power.visible = _stats.kind == "creature"
	%Health.visible = _stats.has("health")
	show_values({})


func show_values(values: Dictionary) -> void:
	var bonus: int = values.get("bonus", 0)
	var damage: int = values.get("damage", 0)
	%Power.text = str(_stats.power + bonus)
	%Health.text = str(maxi(_stats.get("health", 0) + bonus - damage, 0))
	%Health.add_theme_color_override("font_color", HURT_COLOR if damage > 0 else Color.WHITE)
	%Resting.visible = not values.get("ready", true)
	%Icon.modulate.a = 0.45 if %Resting.visible else 1.0


func _on_resized() -> void:
	$Art.scale = size / $Art.size
