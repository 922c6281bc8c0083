@tool
extends RefCounted
## Follows the cards of a zone with `LAYOUT_SEATS`: who laid each, and what the last trick was.

const BaizeNotation := preload("../parts/notation.gd")
const FACE: Array[String] = [
	"suit", "rank", "joker_style", "data", "values", "face_scene", "face_up"
]

## As `Board.get_last_trick` gives it, or empty.
var last_trick := {}

var _board: Control
var _pool: Control
## The seat of each card that lies there.
var _seats: Dictionary[Control, int] = {}
var _plays := []
var _mover := 0


func _init(board: Control, pool: Control) -> void:
	_board = board
	_pool = pool
	var manager: Manager = board.manager
	manager.seat_moved.connect(_on_seat_moved.unbind(1))
	manager.card_played.connect(_on_card_moved.bind(null))
	manager.card_dealt.connect(_on_card_dealt)
	manager.card_changed_zone.connect(_on_card_moved)
	manager.card_revealed.connect(_note.unbind(1))
	manager.table_reset.connect(_recall)
	manager.round_started.connect(_recall.unbind(1))
	manager.trick_won.connect(_on_trick_won)


func _on_seat_moved(seat: int) -> void:
	_mover = seat


## Built-in games take a trick away whole, and tell of no single card.
func _on_trick_won(seat: int) -> void:
	last_trick = {"winner": seat, "plays": _plays}
	_plays = []


func _on_card_dealt(card: Card, to: Control) -> void:
	_on_card_moved(card, _pool if card in _seats and _plays else null, to)


func _on_card_moved(card: Card, from: Control, to: Control) -> void:
	if card and card.owner_pool == _pool:
		var place: int = _board.find_place(from)
		_seats[card] = _board.get_seat(place) if place >= 0 else _mover
		_note()
	elif from == _pool:
		_seats.erase(card)
		if _plays:
			var place: int = _board.find_place(to)
			last_trick = {"winner": _board.get_seat(place) if place >= 0 else -1, "plays": _plays}
		_plays = []


## After an undo or a load it goes by the game's values. Without them, the cards are taken to be
## from the seats just before the one to move.
func _recall() -> void:
	var view: Dictionary = _board.manager.get_view()
	var values: Dictionary = view.get("values", {})
	var cards: Array[Card] = _pool.get_cards()
	var seats := _read_seats(values.get("trick_seats"))
	if seats.size() != cards.size():
		var to_move: int = view.get("to_move", 0)
		seats = _read_seats(range(to_move - cards.size(), to_move))
	_seats.clear()
	for index in cards.size():
		_seats[cards[index]] = seats[index]
	last_trick = _read_trick(values.get("last_trick"))
	_note()


func _read_seats(list: Variant) -> Array:
	var numbers: Array = list if list is Array else []
	numbers = numbers.filter(func(seat: Variant) -> bool: return seat is int)
	return numbers.map(func(seat: int) -> int: return posmod(seat, _board.seats))


func _read_trick(trick: Variant) -> Dictionary:
	match trick:
		{"winner": var winner, "seats": var seats, "cards": var cards} when cards is Array:
			var numbers := _read_seats(seats) + _read_seats([winner])
			var plays := []
			for index: int in cards.size() if numbers.size() == cards.size() + 1 else 0:
				var card := str(cards[index])
				var face := {
					"suit": BaizeNotation.suit_of(card), "rank": BaizeNotation.rank_of(card)
				}
				plays.append({"seat": numbers[index], "face": face})
			return {"winner": numbers[-1], "plays": plays} if plays else {}
	return {}


func _note() -> void:
	var places: Dictionary[Control, int] = {}
	_plays = []
	for card: Card in _pool.get_cards():
		if card not in _seats:
			continue
		var face := {}
		for property in FACE:
			face[property] = card.get(property)
		_plays.append({"seat": _seats[card], "face": face.duplicate(true)})
		places[card] = posmod(_seats[card] - _board.manager.viewing_seat, _board.seats)
	if "places" in _pool:
		_pool.places = places
		_pool.update_target_positions()
