extends Pool
## The player's cards: a shallow fan, or two rows where the screen is low.

## A card has been made, and has not yet been dealt.
signal card_made(card: Card)

const Style := preload("../style.gd")
const FACE := preload("face.tscn")
const SHAPE := Vector2(100, 140)
const GAP := 6.0
const COLUMNS := 3
## The most that the outermost card is turned, in radians.
const SPREAD := 0.07

var has_rows := false
## In the order of the run's hand, including a card that has just been dropped on a lane.
var cards: Array[Card] = []

var _card_size := SHAPE


func _init() -> void:
	accepts_drops = false
	resized.connect(_fit)


func _get_target_transform(index: int, count: int) -> Transform2D:
	if has_rows:
		return Transform2D(0.0, get_slot(index).get_center())
	var offset := index - (count - 1) / 2.0
	var lean := offset / 2.0
	var spot := Vector2(offset * (_card_size.x + GAP), (lean * lean - 0.5) * _card_size.y * 0.05)
	return Transform2D(lean * SPREAD, size / 2.0 + spot)


## A place in the two rows. The last is never needed for a card.
func get_slot(index: int) -> Rect2:
	var pitch := (size + Vector2.ONE * GAP) / Vector2(COLUMNS, 2.0)
	var corner := Vector2(index % COLUMNS, floori(index / float(COLUMNS))) * pitch
	return Rect2(corner, pitch - Vector2.ONE * GAP)


func clear() -> void:
	for card in cards:
		remove_item(card)
		card.queue_free()
	cards.clear()


## Deals whatever of the run's hand is not here yet, starting at `source` in the viewport.
func top_up(hand: Array[DualCardData], source: Vector2) -> void:
	for data: DualCardData in hand.slice(cards.size()):
		var card := Card.new()
		card.face_scene = FACE
		card.data = data
		card.rank = data.rank
		card.size = _card_size
		card.double_tap_window = 0.0
		card.accessibility_name = tr("%s or %s") % [tr(data.attack.name), tr(data.defense.name)]
		cards.append(card)
		card_made.emit(card)
		get_parent().add_child(card)
		card.global_position = source - _card_size / 2.0
		add_item(card)
	_fit()


## Lets a played card fade where it is.
func discard(card: Card) -> void:
	cards.erase(card)
	card.interactive = false
	var tween := Style.tween(card)
	tween.tween_property(card, ^"modulate:a", 0.0, 0.12)
	tween.tween_callback(card.queue_free)
	_fit()


func take_back(card: Card) -> void:
	add_item(card, cards.find(card))


func _fit() -> void:
	var count := maxi(cards.size(), 1)
	var room := Vector2((size.x + GAP) / count - GAP, size.y * 0.94)
	if has_rows:
		room = get_slot(0).size
	_card_size = (SHAPE * maxf(minf(room.x / SHAPE.x, room.y / SHAPE.y), 0.1)).round()
	for card in cards:
		card.size = _card_size
		card.zoom_scale = maxf(150.0 / _card_size.x, 1.0) if _card_size.x < 110.0 else 1.0
	update_target_positions()
