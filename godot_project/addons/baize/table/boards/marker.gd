@tool
extends Control
## What a game has to say about the whole table: a suit marker, a few words, or both.

const BaizeSpread := preload("spread.gd")
const ZOOM := 0.62
const NOTE := Vector2(96, 38)

var _card := Card.new()
var _note := Label.new()
var _shape := Vector2(100, 140)


func _init() -> void:
	name = "Marker"
	mouse_filter = MOUSE_FILTER_IGNORE
	_card.interactive = false
	_note.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_note.theme_type_variation = &"MutedLabel"
	_note.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_note.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_note.max_lines_visible = 2
	_note.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_note.add_theme_constant_override(&"line_spacing", -4)
	add_child(_card)
	add_child(_note)
	resized.connect(_arrange)


func show_marker(suit: Card.Suit, note: String, skin: BaizeDeckSkin) -> void:
	if _card.deck_skin != skin:
		_card.deck_skin = skin
	_card.suit = suit
	_card.visible = suit != Card.SUIT_NONE
	_note.text = note
	_arrange()


func measure(card: Vector2, zoom: float) -> BaizeSpread:
	_shape = card
	var size_shown := card * zoom * ZOOM
	return BaizeSpread.new(
		Vector2(maxf(size_shown.x, NOTE.x * minf(zoom, 1.0)), size_shown.y + NOTE.y)
	)


func _arrange() -> void:
	var height := maxf(size.y - NOTE.y, 1.0)
	_card.size = _shape * height / _shape.y
	_card.position = Vector2((size.x - _card.size.x) / 2.0, NOTE.y / 2.0 - 6.0)
	var top := _card.get_rect().end.y + 3.0 if _card.visible else (size.y - NOTE.y) / 2.0
	_note.position = Vector2(-4, top)
	_note.size = Vector2(size.x + 8.0, NOTE.y)
