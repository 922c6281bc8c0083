@tool
extends "board.gd"
## The board of any BaizeGame. It learns the zones from the view, and makes room as they fill.

const BaizeGameZone := preload("game_zone.gd")
const BaizeLayout := preload("game_layout.gd")
const BaizeMarker := preload("marker.gd")
const BaizeNotation := preload("../parts/notation.gd")
const BaizeRing := preload("trick_ring.gd")
const BaizeTrickMemory := preload("trick_memory.gd")
## So many choices or fewer are each drawn as the main button.
const FEW_CHOICES := 4

## The viewer's hand, if the game has hands.
var hand: BaizeGameZone
var marker := BaizeMarker.new()
var plate_size: Vector2
var least_plate_width: float
## The most that a plate's text has needed on this screen.
var wanted_plate_width := 0.0

var _layout := BaizeLayout.new(self)
var _memory: BaizeTrickMemory
## The last move of each seat that made one without a card.
var _said: Dictionary[int, String] = {}
var _mover := 0
var _is_due := false
## Whether a person has been shown a card that is not public.
var _had_secrets := false


func _ready() -> void:
	super()
	marker.hide()
	add_child(marker)
	part("LookBack").hide()
	if Engine.is_editor_hint():
		return
	manager.choice_button_box = part("Choices")
	manager.match_changed.connect(prepare)
	manager.round_started.connect(_on_round_started.unbind(1))
	manager.table_reset.connect(func() -> void: _said.clear())
	manager.turn_started.connect(_on_turn_started)
	manager.seat_moved.connect(_on_seat_moved)
	manager.card_played.connect(_on_card_played.unbind(2))
	manager.move_choices_changed.connect(_on_choices_changed)
	manager.game_announced.connect(_on_announced)


func prepare() -> void:
	var view := manager.get_view()
	part("Scores").visible = manager.game.match_rounds > 1 or manager.game.target_score > 0
	if view.get("seats") == seats:
		_learn(view)
	if zones.is_empty():
		arrange()


func preview(view: Dictionary) -> void:
	_learn(view)
	for zone: BaizeGameZone in zones:
		var cards: PackedStringArray = view.zones[_get_key(zone, zone.place)]
		_show_samples(zone, cards.size(), "?" not in cards)
	for place in seats:
		plates[place].show_seat(table.players.get_seat_name(get_seat(place)), "", 0, place == 0)
	part("Status").text = table.players.name_seats(view.prompt) if view.prompt else tr("Your turn")
	_write_captions(view)
	arrange()


func show_view(view: Dictionary) -> void:
	if view.get("seats") != seats:
		return
	_learn(view)
	var standing := BaizeStanding.new(manager, view)
	var awaited := manager.get_awaited_seats()
	var dealer: Variant = _ask(&"_get_dealer", [view], -1)
	for place in seats:
		var seat := get_seat(place)
		var note := str(_ask(&"_get_seat_note", [view, seat], _said.get(seat, "")))
		var seat_name: String = table.players.get_seat_name(seat)
		plates[place].show_seat(seat_name, note, standing.count_score(seat), seat in awaited)
		plates[place].is_dealer = is_same(dealer, seat)
	_widen_plates()
	var suit: Variant = _ask(&"_get_marker_suit", [view], Card.SUIT_NONE)
	var note := str(_ask(&"_get_table_note", [view], ""))
	suit = suit if suit in range(Card.SUIT_SPADES + 1) else Card.SUIT_NONE
	marker.show_marker(suit, note, table.deck_skin)
	if (suit or note) and not marker.visible:
		marker.show()
		_arrange_soon()
	_write_captions(view)


func get_advice(view: Dictionary) -> String:
	var awaited := manager.get_awaited_seats()
	if view.seat in awaited and view.seat in table.players.list_people():
		return table.players.name_seats(tr(view.prompt)) if view.prompt else tr("Your turn")
	if awaited.size() > 1:
		return tr("Waiting for the others")
	return tr("%s to play") % table.players.get_seat_name(awaited[0]) if awaited else ""


func has_secrets(view: Dictionary) -> bool:
	_had_secrets = _had_secrets or view.has_secrets
	return _had_secrets or BaizeState.SEEN_BY_OWNER in view.seen_by.values()


func has_last_trick() -> bool:
	return _memory and _memory.last_trick


func get_last_trick() -> Dictionary:
	return _memory.last_trick


func retire() -> void:
	_memory = null
	for zone in zones:
		manager.set_zone_pool(zone.name, null, maxi(zone.place, 0))
	super()


## The zones of a place that take room, but for the viewer's hand. -1 gives the shared ones.
func list_zones(place: int) -> Array[BaizeGameZone]:
	var listed: Array[BaizeGameZone] = []
	var stash := find_stash(place)
	for zone: BaizeGameZone in zones:
		if zone.place == place and zone != hand and zone != stash and zone.is_awake():
			listed.append(zone)
	return listed


## The zone that lies beside a place's plate, or null.
func find_stash(place: int) -> BaizeGameZone:
	for zone: BaizeGameZone in zones:
		if zone.place == place and zone.is_stash() and zone.is_awake():
			return zone
	return null


## The place of the seat whose zone a pool shows, or -1.
func find_place(pool: Control) -> int:
	var index := zones.find_custom(func(zone: BaizeZone) -> bool: return zone.pool == pool)
	return zones[index].place if index >= 0 else -1


func has_caption(zone: BaizeGameZone) -> bool:
	return zone.caption and (is_roomy or is_upright) and zone != find_stash(zone.place)


func measure_prompt(width: float) -> float:
	return _layout.measure_prompt(width)


func count_choice_rows(width: float) -> int:
	return _layout.count_choice_rows(width)


func _lay_out(glides: bool) -> void:
	_is_due = false
	if plates[0].is_small == is_roomy:
		wanted_plate_width = 0.0
		_widen_plates.call_deferred()
	_layout.lay_out(glides)


func _arrange_soon() -> void:
	if not _is_due:
		_is_due = true
		arrange.call_deferred(true)


## They grow in steps and never shrink, so that the table seldom has to move.
func _widen_plates() -> void:
	for plate in plates:
		if plate.measure_width() > maxf(wanted_plate_width, least_plate_width):
			wanted_plate_width = plate.measure_width() + 4.0
			_arrange_soon()


## Calls one of the optional methods by which a game puts words on this table.
func _ask(method: StringName, arguments: Array, otherwise: Variant) -> Variant:
	return manager.game.callv(method, arguments) if manager.game.has_method(method) else otherwise


func _get_key(zone: BaizeZone, seat: int) -> String:
	return zone.name if zone.place < 0 else "%s/%d" % [zone.name, seat]


## Adds the zones that are new, and notes how full each is.
func _learn(view: Dictionary) -> void:
	var known := zones.size()
	if view.zones.size() > known:
		for key: String in view.zones:
			_learn_zone(key, view)
	for zone: BaizeGameZone in zones:
		zone.columns = maxi(table.grid_columns.get(zone.name, 0), 0)
		_grow(zone, view.zones.get(_get_key(zone, get_seat(zone.place)), []).size())
	_put_heaps_away(view)
	if zones.size() > known:
		arrange()


## Heaps that have emptied, such as those of passed cards, give up their room.
func _put_heaps_away(view: Dictionary) -> void:
	var heaps := zones.filter(func(zone: BaizeGameZone) -> bool: return zone.is_stash())
	var in_use := {}
	for zone: BaizeGameZone in heaps:
		if zone.pool.get_item_count() or view.zones.get(_get_key(zone, get_seat(zone.place))):
			in_use[zone.name] = true
	for zone: BaizeGameZone in heaps:
		if zone.most > 0 and zone.name not in in_use:
			zone.most = 0
			_arrange_soon()


func _learn_zone(key: String, view: Dictionary) -> void:
	var zone := BaizeGameZone.new()
	zone.name = key.get_slice("/", 0)
	# Every seat has one, so each seat's number serves as a place.
	zone.place = key.get_slice("/", 1).to_int() if "/" in key else -1
	if zones.any(
		func(it: BaizeZone) -> bool: return it.name == zone.name and it.place == zone.place
	):
		return
	zone.layout = view.layouts[key]
	zone.seen = view.seen_by[key]
	zone.role = [
		BaizeGameZone.BaizeRole.SHARED, BaizeGameZone.BaizeRole.OWN, BaizeGameZone.BaizeRole.FAR
	][signi(zone.place) + 1]
	if zone.place == 0 and not hand and key == _find_hand(view):
		zone.role = BaizeGameZone.BaizeRole.HAND
		hand = zone
	zone.is_touched = zone == hand
	zone.is_reached_into = zone == hand
	_add_zone(zone, _make_pool.bind(zone))
	if hand and hand.is_automatic:
		move_child(hand.pool, -1)
	if Engine.is_editor_hint():
		return
	manager.set_zone_pool(zone.name, zone.pool, maxi(zone.place, 0))
	zone.pool.item_added.connect(_on_item_added.bind(zone).unbind(1))
	if zone.layout == BaizeState.LAYOUT_SEATS and zone.place < 0 and not _memory:
		_memory = BaizeTrickMemory.new(self, zone.pool)
		part("LookBack").show()


## Seat 0's first secret fan or row, or else its first fan.
func _find_hand(view: Dictionary) -> String:
	var found := ""
	for key: String in view.zones:
		var is_fan: bool = view.layouts[key] == BaizeState.LAYOUT_FAN
		if key.ends_with("/0") and (is_fan or view.layouts[key] == BaizeState.LAYOUT_ROW):
			if view.seen_by[key] == BaizeState.SEEN_BY_OWNER:
				return key
			found = key if is_fan and not found else found
	return found


func _make_pool(zone: BaizeGameZone) -> Control:
	var pool: Control
	match zone.layout:
		BaizeState.LAYOUT_PILE:
			pool = Pile.new()
			pool.jitter = SHUFFLE[-1] if zone.is_hidden() else 2.0
			pool.stack_offset = Vector2(0, -0.15)
		BaizeState.LAYOUT_GRID:
			pool = Grid.new()
			pool.spacing = Vector2.ONE * BaizeGameZone.GRID_GAP
			pool.columns_fit_width = true
		BaizeState.LAYOUT_SEATS:
			pool = BaizeRing.new()
			pool.seats = seats
		_:
			pool = _make_hand() if zone.layout == BaizeState.LAYOUT_FAN else Hand.new()
			pool.reorderable = false
			pool.mirrored = zone.place > 0 and zone.is_hidden()
	pool.accepts_flings = zone != hand
	pool.hover_to_front = zone == hand
	pool.accessibility_name = BaizeNotation.name_verb(zone.name)
	var is_fan := zone.layout == BaizeState.LAYOUT_FAN
	if zone.layout != BaizeState.LAYOUT_GRID and not (is_fan and (zone == hand or zone.place > 0)):
		zone.outline = _add_outline(pool, &"DropZone" if pool is BaizeRing else &"CardSlot")
		zone.outline.set_offsets_preset(
			PRESET_FULL_RECT, PRESET_MODE_MINSIZE, 0 if pool is BaizeRing else 2
		)
	if (
		zone != hand
		and pool is not BaizeRing
		and (zone.place <= 0 or (seats == 2 and not zone.is_hidden()))
	):
		zone.caption = _add_label(self, &"MutedLabel")
		zone.caption.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	return pool


func _write_captions(view: Dictionary) -> void:
	for zone: BaizeGameZone in zones:
		var count: int = view.zones.get(_get_key(zone, get_seat(zone.place)), []).size()
		if zone.outline and zone.layout == BaizeState.LAYOUT_FAN:
			zone.outline.modulate.a = float(count == 0)
		if zone.caption and zone.write_caption(BaizeNotation.name_verb(zone.name), count):
			_arrange_soon()
	if part("Heading").text != tr(manager.game.title):
		_arrange_soon()
	part("Heading").text = tr(manager.game.title)
	part("RoundNumber").text = describe_goal(BaizeStanding.new(manager, view))
	part("MatchScore").text = ""
	for label: Label in part("RoundInfo").get_children():
		label.visible = label.text != ""


## All seats' zones of one name get the same room, but for the viewer's hand.
func _grow(zone: BaizeGameZone, count: int) -> void:
	if count <= zone.most or (zone.layout == BaizeState.LAYOUT_PILE and zone.most > 0):
		return
	for like: BaizeGameZone in zones:
		if like.name == zone.name and (like == hand) == (zone == hand):
			like.most = count
	_arrange_soon()


func _on_item_added(zone: BaizeGameZone) -> void:
	# A stock that is dealt out whole is only passed through.
	if manager.state not in [Manager.STATE_IDLE, Manager.STATE_SHUFFLING, Manager.STATE_ROUND_OVER]:
		_grow(zone, zone.pool.get_item_count())


func _on_round_started() -> void:
	_said.clear()
	var view := manager.get_view()
	for zone: BaizeGameZone in zones:
		zone.most = 0
		zone.is_goal = false
	_learn(view)
	_arrange_soon()
	for zone: BaizeGameZone in zones:
		if zone.is_automatic and zone.place < 0 and zone.is_hidden():
			_shuffle(zone.pool)


## Makes room for what the person to move may touch, and for where it may go.
func _on_turn_started(seat: int) -> void:
	_said.erase(seat)
	if seat not in table.players.list_people() or table.is_replaying():
		return
	var offered := list_cards().filter(func(each: Card) -> bool: return each.highlighted)
	var moves := " ".join(manager.get_seat_moves(seat)) + " "
	for zone: BaizeGameZone in zones:
		var was := [zone.is_touched, zone.is_reached_into, zone.is_goal]
		var holds := func(each: Card) -> bool: return each.owner_pool == zone.pool
		var key := _get_key(zone, get_seat(zone.place))
		var is_tapped := ":%s " % key in moves
		zone.is_touched = zone.is_touched or is_tapped or offered.any(holds)
		var covered: Array = zone.pool.get_cards().slice(0, -1)
		zone.is_reached_into = zone.is_reached_into or covered.any(offered.has)
		if not zone.is_goal and zone != hand:
			var takes := func(each: Card) -> bool:
				return not holds.call(each) and zone.pool.can_accept(each)
			zone.is_goal = is_tapped or offered.any(takes)
		if was != [zone.is_touched, zone.is_reached_into, zone.is_goal]:
			_arrange_soon()
	# Numbered zones, such as `column_1` to `column_7`, get their room together and so stay put.
	for zone: BaizeGameZone in zones:
		for other: BaizeGameZone in zones if zone.is_touched else []:
			if other.is_numbered_with(zone):
				other.is_touched = true
				other.is_reached_into = other.is_reached_into or zone.is_reached_into


func _on_seat_moved(seat: int, verb: String) -> void:
	_mover = seat
	if not table.players.is_you(seat):
		_said[seat] = BaizeNotation.name_verb(verb)


func _on_card_played() -> void:
	_said.erase(_mover)
	part("Hud").refresh()


func _on_choices_changed(choices: Array[Dictionary]) -> void:
	for button: Button in part("Choices").get_children():
		button.theme_type_variation = &"PrimaryButton" if choices.size() <= FEW_CHOICES else &""
		button.custom_minimum_size.x = 44.0
		if "{seat_" in button.text:
			button.text = table.players.name_seats(tr(button.text))
	_arrange_soon()


func _on_announced(news: String, value: Variant) -> void:
	var names := PackedStringArray(range(seats).map(table.players.get_seat_name))
	var text := str(_ask(&"_get_announcement", [news, value, names], ""))
	if text:
		table.say(BaizeNotation.name_cards(text))
