@tool
extends RefCounted
## Who sits at each seat of a table. Its properties `seat_0/player`, `seat_0/name` and so on.

enum {
	PERSON,
	NOVICE_BOT,
	CLASSIC_BOT,
	COUNTER_BOT,
	EXPERT_BOT,
	## Neither a person at this screen nor one of the table's bots, but a node of your own or a peer.
	OTHER,
}

const KINDS := "Person,Novice Bot,Classic Bot,Counter Bot,Expert Bot,Other"
const MOST_SEATS := 8
# TRANSLATE
const LEVEL_NAMES: Array[String] = ["Novice", "Classic", "Counter", "Expert"]
# TRANSLATE
const BOT_NAMES: Array[String] = [
	"Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple"
]

var _table: Control
## For the next match, and in this one.
var _players: Array[int] = []
var _seated: Array[int] = []
var _names := PackedStringArray()
var _bots: Dictionary[int, AiPlayer] = {}
var _count := 2


static func get_default(property: StringName) -> Variant:
	var seat := _seat_of(property)
	if seat < 0:
		return null
	if property.ends_with("/name"):
		return ""
	return PERSON if seat == 0 else CLASSIC_BOT


static func _seat_of(property: StringName) -> int:
	if not property.begins_with("seat_") or property.substr(6) not in ["/player", "/name"]:
		return -1
	return "01234567".find(property.substr(5, 1))


func _init(table: Control) -> void:
	_table = table
	_names.resize(MOST_SEATS)
	for seat in MOST_SEATS:
		_players.append(get_default("seat_%d/player" % seat))
	_seated = _players.duplicate()


## The seats past `count` are stored, and not shown.
func list_properties(count: int) -> Array[Dictionary]:
	var list: Array[Dictionary] = [{"name": "", "type": TYPE_NIL, "usage": PROPERTY_USAGE_GROUP}]
	for seat in MOST_SEATS:
		var player := {"name": "seat_%d/player" % seat, "type": TYPE_INT}
		player.merge({"hint": PROPERTY_HINT_ENUM, "hint_string": KINDS})
		for property: Dictionary in [player, {"name": "seat_%d/name" % seat, "type": TYPE_STRING}]:
			property.usage = PROPERTY_USAGE_EDITOR if seat < count else PROPERTY_USAGE_NONE
			if get_property(property.name) != get_default(property.name):
				property.usage |= PROPERTY_USAGE_STORAGE
			list.append(property)
	return list


func get_property(property: StringName) -> Variant:
	var seat := _seat_of(property)
	if seat < 0:
		return null
	if property.ends_with("/name"):
		return _names[seat]
	return _players[seat]


func set_property(property: StringName, value: Variant) -> bool:
	var seat := _seat_of(property)
	if seat >= 0 and property.ends_with("/name"):
		set_seat_name(seat, str(value))
	elif seat >= 0 and value is int:
		set_player(seat, value)
	return seat >= 0


## It counts from the next match.
func set_player(seat: int, player: int) -> void:
	if seat < 0 or seat >= MOST_SEATS or player not in range(OTHER + 1):
		push_error(
			(
				"set_player needs a seat from 0 to 7 and a player from 0 to 5, not %d and %d."
				% [seat, player]
			)
		)
	else:
		_players[seat] = player


func get_player(seat: int) -> int:
	return _players[seat]


## An empty name leaves it to the table.
func set_seat_name(seat: int, seat_name: String) -> void:
	if seat < 0 or seat >= MOST_SEATS:
		push_error("set_seat_name needs a seat from 0 to 7, not %d." % seat)
	else:
		_names[seat] = seat_name


func get_seat_name(seat: int) -> String:
	if _names[seat]:
		return _names[seat]
	if is_you(seat):
		return tr("You")
	if _seated[seat] in [PERSON, OTHER]:
		return tr("Player %d") % (seat + 1)
	if _count == 2 and list_people():
		return tr(LEVEL_NAMES[_seated[seat] - NOVICE_BOT])
	return tr(BOT_NAMES[seat - 1])


## Puts each seat's name in place of `{seat_0}`, `{seat_1}` and so on.
func name_seats(text: String) -> String:
	var names := {}
	for seat in _count if "{seat_" in text else 0:
		names["seat_%d" % seat] = get_seat_name(seat)
	return text.format(names)


## The node that plays a seat, or null.
func get_bot(seat: int) -> AiPlayer:
	return _bots[seat] if is_instance_valid(_bots.get(seat)) else null


## Whether the seat is that of the only person at this screen.
func is_you(seat: int) -> bool:
	return list_people() == [seat]


func list_people() -> Array:
	return range(_count).filter(func(seat: int) -> bool: return _seated[seat] == PERSON)


func find_first_person(count: int) -> int:
	return maxi(_players.slice(0, count).find(PERSON), 0)


## The first `count` seats are taken by the players that they now have.
func take_seats(count: int) -> void:
	_count = count
	_seated = _players.duplicate()
	seat_bots()


## Gives each seated bot an AiPlayer, unless they are `absent`.
func seat_bots(absent := false) -> void:
	for seat in MOST_SEATS:
		var level := _seated[seat] - NOVICE_BOT
		var bot := get_bot(seat)
		if absent or seat >= _count or level not in range(LEVEL_NAMES.size()):
			if bot:
				bot.free()
			_bots.erase(seat)
		elif not Engine.is_editor_hint():
			_seat_bot(seat).level = level as AiPlayer.Level


## The players and their names as plain data, for a save.
func to_notes() -> Array:
	return range(MOST_SEATS).map(func(seat: int) -> Array: return [_seated[seat], _names[seat]])


## Takes whatever is sound in what [method to_notes] gave.
func restore(notes: Variant) -> void:
	for seat in mini(notes.size() if notes is Array else 0, MOST_SEATS):
		match notes[seat]:
			[var player, var seat_name] when player is int and seat_name is String:
				if player in range(OTHER + 1):
					_players[seat] = player
					_names[seat] = seat_name


func _seat_bot(seat: int) -> AiPlayer:
	if not get_bot(seat):
		_bots[seat] = AiPlayer.new()
		_bots[seat].name = "Bot%d" % seat
		_bots[seat].manager = _table.manager
		_bots[seat].seat = seat
		_table.manager.add_child(_bots[seat])
	return _bots[seat]
