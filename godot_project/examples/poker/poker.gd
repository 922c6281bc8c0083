extends Control
## Select up to five cards and score them as a poker hand. A foil card doubles the multiplier.

const FOIL := preload("res://addons/baize/materials/foil.tres")
const DISSOLVE := preload("res://addons/baize/materials/dissolve.tres")
const KINDS := "High card,Pair,Two pair,Trips,Straight,Flush,Full house,Quads,Straight flush"

var _score := 0


func _ready() -> void:
	for index in 52:
		var card := Card.new()
		card.suit = (1 + index % 4) as Card.Suit
		card.rank = 2 + index % 13
		card.values.foil = index % 7 == 0
		card.face_material = FOIL if card.values.foil else null
		%Deck.add_item(card)
	%Deck.shuffle()
	%Deck.deal_to(%Hand, 8, 0.08)


func _process(_delta: float) -> void:
	for card: Card in %Hand.get_cards():
		var phase := Engine.get_physics_frames() / 30.0 + card.rank + card.suit
		card.pose_rotation = 0.025 * sin(phase)
		card.pose_offset.y = 3.0 * cos(phase * 0.7)


func _sort(key: String) -> void:
	%Hand.sort_items(func(a: Card, b: Card) -> bool: return [a[key], a.rank] > [b[key], b.rank])


func _on_selection_changed(cards: Array) -> void:
	%Play.disabled = cards.is_empty()
	if %Hand.interactive:
		var kind := _judge(cards)
		%Kind.text = KINDS.get_slice(",", kind) if cards else "Select up to five cards"
		%Chips.text = str(10 * (kind + 1) if cards else 0)
		%Mult.text = str(kind + 1 if cards else 0)


func _judge(cards: Array) -> int:
	var ranks := cards.map(func(card: Card) -> int: return card.rank)
	ranks.sort()
	var twins: int = ranks.reduce(func(sum: int, r: int) -> int: return sum + ranks.count(r) - 1, 0)
	if cards.size() < 5 or twins > 0:
		return {0: 0, 2: 1, 4: 2, 6: 3, 8: 6, 12: 7}[twins]
	var is_flush := cards.all(func(card: Card) -> bool: return card.suit == cards[0].suit)
	var is_straight: bool = ranks[4] - ranks[0] == 4 or ranks == [2, 3, 4, 5, 14]
	return mini(4 * int(is_straight) + 5 * int(is_flush), 8)


func _play() -> void:
	%Hand.interactive = false
	%Hand.get_selected_items().map(%Played.add_item)
	await %Played.settled
	for card: Card in %Played.get_cards():
		%Chips.text = str(int(%Chips.text) + card.rank)
		%Mult.text = str(int(%Mult.text) * (2 if card.values.foil else 1))
		var punch := create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
		card.pose_scale = Vector2.ONE * 1.35
		await punch.tween_property(card, "pose_scale", Vector2.ONE, 0.3).finished
	_score += int(%Chips.text) * int(%Mult.text)
	%Score.text = "Score %d" % _score
	var burn := create_tween().set_parallel()
	for card: Card in %Played.get_cards():
		card.face_material = DISSOLVE.duplicate()
		card.face_material.set("shader_parameter/pattern", card.get_index())
		burn.tween_property(card.face_material, "shader_parameter/dissolve", 1.0, 0.9)
	await burn.finished
	for card: Card in %Played.get_cards():
		card.face_material = FOIL if card.values.foil else null
		%Spent.add_item(card)
	%Hand.interactive = true
	_on_selection_changed([])
	%Deck.deal_to(%Hand, 8 - %Hand.get_item_count(), 0.08)
