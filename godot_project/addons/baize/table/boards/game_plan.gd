@tool
extends RefCounted
## One way to set out a BaizeGame's table: how many seats sit at each side, how large the cards are,
## and what that comes to. From the top there are the far seats, the shared zones, the viewer's own
## zones, the prompt and the viewer's hand.

const BaizeFlow := preload("flow.gd")
const BaizeGameZone := preload("game_zone.gd")
const BaizeSpread := preload("spread.gd")

## Whether it all fits on the board.
var fits := false
## Of those that fit, higher is better.
var merit := 0.0
var zoom: float

var _board: Control
var _touch: float
## How many seats sit at the left, and as many at the right.
var _flank: int
## Whether a seat's cards lie under its plate, and not beside it.
var _is_stacked: bool

var _room: Vector2
var _gap: float
## The least empty height round the zones in the middle.
var _air: float
var _bar: float
var _hand: BaizeSpread
var _hand_rect: Rect2
var _top_rect: Rect2
var _top_seats: int
var _top_columns := 1
var _top_height := 0.0
var _flank_width := 0.0
var _flank_height := 0.0
var _middle: Array[BaizeFlow] = []
var _middle_width: float
var _prompt_width: float
var _prompt_height: float
var _spare: float
var _overflows := false
## How many more lines a seat takes than it would like.
var _wraps := 0


func _init(board: Control, card_zoom: float, touch: float, flank: int, is_stacked: bool) -> void:
	_board = board
	zoom = card_zoom
	_touch = touch
	_flank = flank
	_is_stacked = is_stacked
	_room = board.frame.size
	_gap = 16.0 if board.is_roomy else 6.0
	_air = 24.0 if board.is_roomy or board.is_upright else _gap
	_bar = maxf(board.measure("MenuButtons").y, board.plate_size.y)
	_measure_hand()
	_measure_seats()
	_measure_middle()


## Calls `lay` with each zone, plate or marker, its rectangle and its Spread.
func set_out(lay: Callable) -> void:
	var plate: Vector2 = _board.plate_size
	var foot := Vector2(_room.x - plate.x if _board.is_upright else 0.0, _room.y - plate.y)
	lay.call(_board.plates[0], Rect2(foot, plate), null)
	var stash := _measure_stash()
	if _board.find_stash(0):
		var aside := (
			Vector2(-stash.size.x - _gap, 0) if _board.is_upright else Vector2(0, -plate.y - _gap)
		)
		lay.call(_board.find_stash(0), Rect2(foot + aside, stash.size), stash)
	if _hand:
		lay.call(_board.hand, _hand_rect, _hand)
	var cell := _top_rect.size.x / _top_columns
	for index in _top_seats:
		var line := floori(float(index) / _top_columns)
		var missing := maxi((line + 1) * _top_columns - _top_seats, 0)
		var place := Vector2(index % _top_columns + missing / 2.0, line)
		var corner := _top_rect.position + place * Vector2(cell, _top_height + _gap / 2.0)
		_fill_seat(1 + _flank + index, cell - _gap).set_out(corner + Vector2(_gap / 2.0, 0), lay)
	_set_out_flanks(lay)
	var y := _top_rect.end.y + (_flank_height if _board.is_upright else 0.0)
	var used := _middle.filter(func(flow: BaizeFlow) -> bool: return flow.height > 0.0)
	for flow: BaizeFlow in used:
		y += (_spare + _air) / (used.size() + 0.6) + _gap / 2.0
		flow.set_out(Vector2((_room.x - _middle_width) / 2.0, y), lay)
		y += flow.height


## Where the prompt and the choices go.
func get_prompt_rect() -> Rect2:
	var top := _hand_rect.position.y - _prompt_height
	return Rect2((_room.x - _prompt_width) / 2.0, top, _prompt_width, _prompt_height)


## The corner that the hand leaves free for words about the match. It may be too small for any.
func get_info_rect() -> Rect2:
	if _board.is_upright:
		var left: float = _board.measure("MenuButtons").x + _gap
		return Rect2(left, 0, _room.x - left, _bar)
	var taken := _hand_rect.end.x if _hand else get_prompt_rect().end.x
	var width := minf(_room.x - taken - _gap, _board.plate_size.x * 1.5)
	return Rect2(_room.x - width, _room.y - _bar, width, _bar)


func _measure_hand() -> void:
	var aside: float = 0.0 if _board.is_upright else _board.plate_size.x + _gap
	var bottom := _room.y - (_bar + _gap if _board.is_upright else 0.0)
	_hand_rect = Rect2(aside, bottom, 0, 0)
	if _board.hand:
		var free := _room.x - aside * (2.0 if _board.is_roomy else 1.0)
		_hand = _board.hand.measure(_board.card, zoom, free, _touch, _board.seats)
		var size := Vector2(minf(_hand.widest, free) if _hand.rows == 1 else free, _hand.size.y)
		_hand_rect = Rect2(Vector2(maxf((_room.x - size.x) / 2.0, aside), bottom - size.y), size)


func _measure_seats() -> void:
	var corner := maxf(_board.measure("MenuButtons").x, _board.measure("PlayButtons").x)
	_top_rect = Rect2(corner, 0, _room.x - corner * 2.0, 0)
	if _board.is_upright:
		_top_rect = Rect2(-_gap / 2.0, _bar + _gap, _room.x + _gap, 0)
	_top_seats = _board.seats - 1 - 2 * _flank
	if _top_seats > 0:
		var most := maxi(floori(_top_rect.size.x / (_board.least_plate_width + _gap)), 1)
		var lines := ceili(float(_top_seats) / most)
		_top_columns = ceili(float(_top_seats) / lines)
		_top_height = _fill_seat(1 + _flank, _top_rect.size.x / _top_columns - _gap).height
		_top_rect.size.y = lines * (_top_height + _gap / 2.0) - _gap / 2.0
	if _flank > 0:
		_flank_width = _room.x * (0.2 if _is_stacked else 0.27)
		if _board.is_upright:
			_flank_width = (_room.x - _gap) / 2.0
		_flank_height = _flank * (_fill_seat(1, _flank_width).height + _gap / 2.0)


func _measure_middle() -> void:
	_middle_width = _room.x
	if _flank > 0 and not _board.is_upright:
		_middle_width -= 2.0 * (_flank_width + _gap)
	var shared := _fill(
		_board.list_zones(-1), BaizeFlow.new(_middle_width, _gap * 1.5), _middle_width
	)
	if _board.marker.visible:
		shared.add(_board.marker, _board.marker.measure(_board.card, zoom))
	var own := _fill(_board.list_zones(0), BaizeFlow.new(_middle_width, _gap), _middle_width)
	_middle = [shared, own]
	_prompt_width = _middle_width
	if not _board.is_upright:
		var aside: float = _measure_stash().size.x if _hand else _board.plate_size.x
		_prompt_width = _room.x - 2.0 * (aside + _gap)
		# A long row of choices runs on under the seats at the sides.
		if _board.count_choice_rows(_middle_width) < 2:
			_prompt_width = minf(_middle_width, _prompt_width)
	_prompt_height = _board.measure_prompt(_prompt_width)
	# Without seats beside them, the zones may rise between the rows of buttons but not under one.
	var corner := _top_rect.position.x
	if not _board.is_upright and (_room.x - _middle_width) / 2.0 < corner:
		_top_rect.size.y = maxf(_top_rect.size.y, _bar)
	var needed := _air + _prompt_height + (_flank_height if _board.is_upright else 0.0)
	merit = zoom * pow(0.85, (_hand.rows - 1 if _hand else 0) + _wraps)
	for flow in _middle:
		needed += flow.height + _gap / 2.0 if flow.height else 0.0
		merit *= pow(0.8, maxi(flow.count_lines() - 1, 0))
	_spare = _hand_rect.position.y - _top_rect.end.y - needed
	fits = _spare >= 0.0 and not shared.overflows and not own.overflows and not _overflows
	fits = fits and (_board.is_upright or _flank_height <= _get_flank_span().y)


## The top of the room that the seats at the sides have, and its height.
func _get_flank_span() -> Vector2:
	if _board.is_upright:
		return Vector2(_top_rect.end.y + _gap / 2.0, _flank_height)
	var top := _bar + _gap / 2.0
	if _top_columns > 1 and _flank_width > _top_rect.position.x:
		top = maxf(top, _top_rect.end.y)
	var bottom := _room.y - (_bar * 2.0 + _gap if _board.find_stash(0) else _bar)
	if _hand and _hand_rect.end.x > _room.x - _flank_width:
		bottom = minf(bottom, _hand_rect.position.y)
	if _prompt_width > _middle_width:
		bottom = minf(bottom, get_prompt_rect().position.y)
	return Vector2(top, bottom - top)


func _set_out_flanks(lay: Callable) -> void:
	var span := _get_flank_span()
	var each := _flank_height / maxi(_flank, 1)
	var gap := (span.y - _flank_height) / (_flank + 1.0)
	for index in _flank:
		var y := span.x + gap + index * (each + gap)
		_fill_seat(_flank - index, _flank_width).set_out(Vector2(0, y), lay)
		var right: int = _board.seats - _flank + index
		_fill_seat(right, _flank_width).set_out(Vector2(_room.x - _flank_width, y), lay)


func _measure_stash() -> BaizeSpread:
	var stash_zoom: float = _board.plate_size.y / _board.card.y
	return BaizeSpread.new(_board.card * stash_zoom, stash_zoom)


func _fill_seat(place: int, width: float) -> BaizeFlow:
	var flow := BaizeFlow.new(width, minf(_gap, 10.0))
	var stash: BaizeGameZone = _board.find_stash(place)
	var free := width - (_measure_stash().size.x + _gap if stash else 0.0)
	var plate := BaizeSpread.new(_board.plate_size)
	plate.size.x = minf(_board.least_plate_width, width)
	flow.add(_board.plates[place], plate)
	# A stash with no room beside a wide plate lies under it, beside the seat's other cards.
	var is_under := stash and _is_stacked and plate.size.x > free
	if is_under:
		flow.break_line()
	if stash:
		flow.add(stash, _measure_stash())
	if not _is_stacked:
		free = maxf(free - plate.size.x - _gap, width * 0.25)
	elif not is_under:
		flow.break_line()
		free = width
	_fill(_board.list_zones(place), flow, free)
	_overflows = _overflows or flow.overflows
	_wraps = maxi(_wraps, flow.count_lines() - (2 if _is_stacked else 1))
	return flow


func _fill(zones: Array[BaizeGameZone], flow: BaizeFlow, width: float) -> BaizeFlow:
	for zone in zones:
		var caption := Vector2(zone.caption_width, BaizeGameZone.CAPTION_HEIGHT)
		caption *= float(_board.has_caption(zone))
		flow.add(zone, zone.measure(_board.card, zoom, width, _touch, _board.seats), caption)
	return flow
