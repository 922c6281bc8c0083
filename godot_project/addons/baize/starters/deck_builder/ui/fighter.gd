@tool
extends Control
## The hero or an enemy: its health, its block, its lasting effects, and what it will do next.

## One of its lasting effects was pressed, or has the focus.
signal explained(text: String)

const ICONS := {
	"attack": preload("../art/icon_attack.svg"),
	"block": preload("../art/icon_block.svg"),
	"gain": preload("../art/icon_grow.svg"),
}

@export var picture: Texture2D:
	set(value):
		picture = value
		_show()
@export var max_health := 30
## What an enemy does, in turn: "attack 7", "block 5", or "gain" and the id of a lasting card.
@export var moves := PackedStringArray()
@export var performer: CardPerformer

var health := 30:
	set(value):
		health = clampi(value, 0, max_health)
		_show()
var block := 0:
	set(value):
		block = value
		_show()

var _turn := 0


func _ready() -> void:
	health = max_health
	if not Engine.is_editor_hint():
		performer.lasting_effects_changed.connect(_show_effects)
		performer.lasting_effect_triggered.connect(_flash.unbind(1))


func reset() -> void:
	restore([max_health, 0, 0])


func capture() -> Array:
	return [health, block, _turn]


func restore(state: Array) -> void:
	_turn = state[2]
	block = state[1]
	health = state[0]
	_stand(health > 0)
	modulate.a = 1.0


## An enemy makes its move.
func act(game: Node) -> void:
	await create_tween().tween_interval(0.3).finished
	var move := _get_move()
	if health <= 0 or game.hero.health <= 0:
		return
	match move[0]:
		"attack":
			var damage: int = performer.use_modified_number("damage", int(move[1]), _get_attack())
			await game.hit(self, game.hero, damage)
		"block":
			block += int(move[1])
		"gain":
			performer.add_lasting_effect(game.cards.get_card_data(move[1]), self)
	_turn += 1
	_show()


func lunge_at(target: Control) -> void:
	var way := global_position.direction_to(target.global_position) * size.x * 0.25
	var out := create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_IN)
	await out.tween_property(%Picture, "position", way, 0.16).finished
	create_tween().tween_property(%Picture, "position", Vector2.ZERO, 0.2)


func take(damage: int) -> void:
	var stopped := clampi(damage, 0, block)
	var lost := maxi(damage - stopped, 0)
	block -= stopped
	health -= lost
	_pop(str(-lost) if lost else tr("Blocked"))
	%Picture.modulate = Color(2.0, 0.7, 0.6) if lost else Color(0.8, 1.2, 2.0)
	await create_tween().tween_property(%Picture, "modulate", Color.WHITE, 0.18).finished
	if health <= 0:
		await create_tween().tween_property(self, "modulate:a", 0.0, 0.4).finished
		_stand(false)


## A fallen fighter keeps its place in the row, and is no target.
func _stand(stands: bool) -> void:
	$Rows.visible = stands
	if stands and moves:
		add_to_group("foes")
	elif is_in_group("foes"):
		remove_from_group("foes")


func _get_move() -> PackedStringArray:
	return moves[_turn % moves.size()].split(" ")


func _get_attack() -> Dictionary:
	return {player = self, target = performer.previewed_player}


func _show() -> void:
	if not is_node_ready():
		return
	%Picture.texture = picture
	%Bar.max_value = max_health
	%Bar.value = health
	%Health.text = "%d / %d" % [health, max_health]
	%Shield.visible = block > 0
	%Block.text = str(block)
	%Intent.visible = not moves.is_empty()
	if moves:
		var move := _get_move()
		var amount := int(move[1])
		if move[0] == "attack" and not Engine.is_editor_hint():
			amount = performer.get_modified_number("damage", amount, _get_attack())
		%Sign.texture = ICONS[move[0]]
		%Amount.text = "" if move[0] == "gain" else str(amount)


## An effect that was aimed shows under its target, and any other under who played it.
func _show_effects() -> void:
	for old in %Effects.get_children():
		%Effects.remove_child(old)
		old.queue_free()
	for effect in performer.get_lasting_effects():
		if (effect.played_target if effect.played_target else effect.played_by) == self:
			var chip: Button = preload("chip.tscn").instantiate()
			var data := effect.played_data
			chip.tooltip_text = "%s: %s" % [tr(data.name), effect.get_filled_description()]
			chip.accessibility_name = chip.tooltip_text
			chip.focus_entered.connect(explained.emit.bind(chip.tooltip_text))
			chip.focus_exited.connect(explained.emit.bind(""))
			chip.get_node("Art").texture = data.icon
			chip.get_node("Count").text = str(effect.lasting_count) if effect.lasting_count else ""
			chip.set_meta("effect", effect.get_instance_id())
			%Effects.add_child(chip)
	_show()


func _flash(effect: CardAction) -> void:
	for chip: Button in %Effects.get_children():
		if chip.get_meta("effect") == effect.get_instance_id():
			chip.modulate = Color(2.2, 2.2, 2.2)
			chip.create_tween().tween_property(chip, "modulate", Color.WHITE, 0.3)


func _pop(text: String) -> void:
	var number := Label.new()
	number.text = text
	number.theme_type_variation = &"Big"
	add_child(number)
	number.position = size * Vector2(randf_range(0.35, 0.65), 0.4) - number.size / 2.0
	var rise := number.create_tween()
	rise.tween_property(number, "position:y", size.y * -0.2, 0.7).as_relative()
	rise.parallel().tween_property(number, "modulate:a", 0.0, 0.3).set_delay(0.4)
	rise.tween_callback(number.queue_free)
