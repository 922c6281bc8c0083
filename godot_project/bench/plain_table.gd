extends RefCounted
## The plain way to run rules: a table in GDScript with as much of BaizeState as Crazy Eights uses.
## It checks nothing, and does not track what each seat knows.

const SEEN_BY_NONE := 0
const SEEN_BY_OWNER := 1
const SEEN_BY_ALL := 2

var seats := 4
var turn := 0
var values := {}
var offers: Array[Move] = []
var is_over := false
var scores := PackedInt32Array([0, 0, 0, 0])

## Each name has one list of cards, or one for each seat.
var _zones: Dictionary[String, Array] = {}
## The list that each card lies in.
var _places: Array[Array] = []


class Move:
	var verb: String
	var card := -1
	var zone: String
	var value: Variant


## A copy in which the stock and the other seats' hands are dealt afresh.
func sample(seat: int) -> RefCounted:
	var copy: RefCounted = get_script().new()
	copy.turn = turn
	copy.values = values.duplicate(true)
	copy.redeal(_zones.duplicate(true), seat)
	return copy


func redeal(zones: Dictionary[String, Array], seat: int) -> void:
	_zones = zones
	var hidden: Array = zones.hand + zones.stock
	hidden.remove_at(seat)
	var unseen := []
	for cards: Array in hidden:
		unseen.append_array(cards)
	unseen.shuffle()
	for cards: Array in hidden:
		for index in cards.size():
			cards[index] = unseen.pop_back()
	_places.resize(52)
	for lists: Array in zones.values():
		for cards: Array in lists:
			for card: int in cards:
				_places[card] = cards


func add_zone(name: String, _seen: int) -> void:
	_zones[name] = [[]]


func add_seat_zone(name: String, _seen: int) -> void:
	_zones[name] = range(seats).map(func(_seat: int) -> Array: return [])


func add_standard_deck(zone: String) -> void:
	_cards(zone).assign(range(52))
	_places.resize(52)
	_places.fill(_cards(zone))


func get_cards(zone: String, seat := 0) -> PackedInt32Array:
	return PackedInt32Array(_cards(zone, seat))


func get_top_card(zone: String, seat := 0) -> int:
	return _cards(zone, seat).back()


func get_card_count(zone: String, seat := 0) -> int:
	return _cards(zone, seat).size()


func get_suit(card: int) -> int:
	return card % 4 + 1


func get_rank(card: int) -> int:
	return (card >> 2) + 2


func move_card(card: int, zone: String, seat := 0) -> void:
	_places[card].erase(card)
	_places[card] = _cards(zone, seat)
	_places[card].append(card)


func deal(from: String, to: String, count: int, seat := 0) -> void:
	var source := _cards(from, seat)
	for dealt in mini(count, source.size()):
		move_card(source.back(), to, seat)


func shuffle(zone: String, seat := 0) -> void:
	_cards(zone, seat).shuffle()


func next_turn() -> void:
	turn = (turn + 1) % seats


func add_score(seat: int, points: int) -> void:
	scores[seat] += points


func end_round() -> void:
	is_over = true


func offer_card(verb: String, card: int, zone: String) -> void:
	var move := _offer(verb)
	move.card = card
	move.zone = zone


func offer_zone(verb: String, zone: String) -> void:
	_offer(verb).zone = zone


func offer_choice(verb: String, value: Variant = null) -> void:
	_offer(verb).value = value


func get_offer_count() -> int:
	return offers.size()


func _offer(verb: String) -> Move:
	var move := Move.new()
	move.verb = verb
	offers.append(move)
	return move


func _cards(zone: String, seat := 0) -> Array:
	var lists := _zones[zone]
	return lists[seat if lists.size() > 1 else 0]
