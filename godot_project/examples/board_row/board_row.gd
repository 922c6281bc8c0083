extends Control
## Play creatures to the row, tap them, attach acorns and counters, and attack by aiming.

const CARDS: CardSet = preload("../duel/duel.cards.csv")
const DISSOLVE := preload("res://addons/baize/materials/dissolve.tres")


func _ready() -> void:
	%Row.accept_rule = func(items: Array) -> bool: return _is(items[0], "creature")
	%Tray.accept_rule = func(items: Array) -> bool: return items[0] is Item
	for counter in 8:
		%Tray.add_item(preload("counter.tscn").instantiate())
	for id: String in ["tortoise", "bear", "viper"]:
		_make(id, %Foes).add_to_group("foes")
	for id: String in "mouse acorn fox owl acorn wasp stag acorn fox".split(" "):
		_make(id, %Deck)
	%Deck.deal_to(%Hand, 6, 0.1)
	%Deck.item_tapped.connect(%Deck.deal_to.bind(%Hand, 1).unbind(1))
	%Untap.pressed.connect(func() -> void: %Row.get_cards().map(_turn.bind(false)))
	%Row.item_tapped.connect(func(card: Card) -> void: _turn(card, card.pose_rotation == 0.0))


func _make(id: String, pool: Control) -> Card:
	var card: Card = preload("card.tscn").instantiate()
	card.data = CARDS.get_card_data(id)
	pool.add_item(card)
	return card


func _is(item: Control, kind: String) -> bool:
	return item.data.properties.kind == kind if item is Card else kind == "counter"


func _on_creature_played(card: Card) -> void:
	card.drag_mode = Card.DRAG_MODE_TARGET
	card.aim_target_rule = func(_foe: Node) -> bool: return card.pose_rotation == 0.0
	for pool: Pool in [card.ensure_attachment_pool(), card.ensure_counter_pool()]:
		var kind := "boon" if pool.show_behind_parent else "counter"
		pool.accepts_drops = true
		pool.accept_rule = func(items: Array) -> bool: return _is(items[0], kind)
		var bonus := 2 if kind == "boon" else 1
		pool.item_added.connect(_change.bind(card, "bonus", bonus).unbind(1))
		pool.item_removed.connect(_change.bind(card, "bonus", -bonus).unbind(1))


func _change(card: Card, key: String, by: int) -> void:
	card.values[key] += by
	card.get_face().show_values(card.values)


func _attack(card: Card, foe: Control) -> void:
	var power: int = card.data.properties.power + card.values.bonus
	var lunge := create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_IN)
	var way := (foe.global_position - card.global_position) * 0.75
	await lunge.tween_property(card, "pose_offset", way, 0.3).finished
	create_tween().tween_property(card, "pose_offset", Vector2.ZERO, 0.25)
	_turn(card, true)
	if foe is not Card:
		%Life.text = str(maxi(int(%Life.text) - power, 0))
		return
	_change(foe, "damage", power)
	if foe.values.damage >= foe.data.properties.health:
		foe.remove_from_group("foes")
		foe.face_material = DISSOLVE.duplicate()
		var burn := foe.create_tween()
		burn.tween_property(foe.face_material, "shader_parameter/dissolve", 1.0, 0.9)
		burn.tween_callback(foe.queue_free)


func _turn(card: Card, is_tapped: bool) -> void:
	var turn := create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
	turn.tween_property(card, "pose_rotation", PI / 2.0 if is_tapped else 0.0, 0.3)
