@tool
extends RefCounted
## Places a trick game's zones in the room there is, with cards as large as will fit.

enum BaizePlan {
	## Scores on the left, grids in the middle, hands and the trick on the right.
	WIDE,
	## Scores on the left, and everything else in one stack.
	STACK,
	## One stack between two score bars.
	UPRIGHT,
}

const BaizeSpread := preload("spread.gd")

# Lengths in capitals that belong to cards are for a card 100 wide, and scale with it.
const SLOT_GAP := Vector2(13, 16)
## How far a bottom card peeps out from under the open one.
const PEEP := Vector2(7, 10)
## How much larger the trick's place is than a card.
const TRICK_RIM := Vector2(132, 20)
const STOCK_WIDTH := 116.0
## The strip of a card in a hand that shows its index, and the usual one, as shares of its width.
const HAND_STEPS := Vector2(0.31, 0.72)
const FAR_HAND_SCALE := 0.62
const CARD_GAP := 14.0

const GAP := 6.0
const BAR_HEIGHT := 54.0
const STATUS_HEIGHT := 44.0
## What a finger gets of each card: all that it needs, or as much as the screen allows.
const TOUCHES: Array[float] = [BaizeSpread.TOUCH, 38.0, 32.0, 0.0]

## The hands' spacing by place, and the rows of the near one.
var spacings: Array[float] = [72.0, 72.0]
var hand_rows := 1

var _board: Control
var _rules: TrickRules
var _card: Vector2
var _trick: Vector2
var _scale := 1.0
var _touch := 0.0
var _plan: BaizePlan
## All that the plan was chosen by. The search takes too long to repeat for each round.
var _planned_for := []


func _init(board: Control) -> void:
	_board = board


func lay_out(rules: TrickRules) -> void:
	_rules = rules
	_card = _board.card
	_trick = _card + TRICK_RIM
	var counts := [rules.hand_size, rules.stock_size, rules.grid_rows, rules.grid_columns]
	var given := [_board.frame.size, _board.is_roomy, counts]
	if given != _planned_for:
		_planned_for = given
		_plan = _choose_plan()
	_board.is_upright = _plan == BaizePlan.UPRIGHT
	for plate: Control in _board.plates:
		plate.is_small = false
	for label: Label in _board.part("RoundInfo").get_children():
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_LEFT
	for label: String in ["RoundNumber", "MatchScore"]:
		_board.part(label).add_theme_font_size_override(&"font_size", 17 if _board.is_roomy else 14)
	if _plan == BaizePlan.UPRIGHT:
		_place_bars()
	else:
		_place_score_column()
	if _plan == BaizePlan.WIDE:
		_place_wide(_card_area(_plan))
	else:
		_place_stack(_card_area(_plan))


## Also settles the scale, and the room for a finger.
func _choose_plan() -> BaizePlan:
	var plan := BaizePlan.UPRIGHT
	for touch in TOUCHES:
		_touch = touch
		plan = BaizePlan.UPRIGHT
		var best := _fit(plan)
		for other: BaizePlan in (
			[BaizePlan.STACK, BaizePlan.WIDE] if _board.frame.size.aspect() > 1.0 else []
		):
			var fit := _fit(other)
			if fit >= best * 0.95:
				plan = other
				best = fit
		_scale = maxf(best, 0.1)
		if best > 0.0:
			break
	return plan


## The largest scale of cards that a plan has room for, or 0 if a finger would miss them.
func _fit(plan: BaizePlan) -> float:
	var least := maxf(_touch / minf(_card.x, _card.y), 0.1)
	_scale = maxf(_board.get_largest_zoom(), least)
	var best := 0.0
	# Cards that are a little smaller are worth a hand in one row.
	while _scale >= maxf(least, best * 0.88):
		if _has_room(plan):
			if not _has_hands() or _spread_hand(_get_hand_width(plan)).rows == 1:
				return _scale
			best = maxf(best, _scale)
		_scale *= 0.985
	return best


func _get_hand_width(plan: BaizePlan) -> float:
	var beside := (_grid_size().x + CARD_GAP) * _scale if plan == BaizePlan.WIDE else 0.0
	return _card_area(plan).size.x - beside


func _has_room(plan: BaizePlan) -> bool:
	var room := _card_area(plan).size
	var grid := _grid_size() * _scale
	if plan == BaizePlan.WIDE:
		var beside := _get_hand_width(plan)
		var height := _hands_height(beside) + (_trick.y + CARD_GAP) * _scale + STATUS_HEIGHT
		height = maxf(height, grid.y * 2.0 + CARD_GAP * 1.5 * _scale)
		return _rules.grid_rows > 0 and beside >= _middle_width() * _scale and height <= room.y
	var middle := (_middle_width() + (_card.x * 1.9 if plan == BaizePlan.UPRIGHT else 0.0)) * _scale
	var gaps := CARD_GAP / 2.0 * _scale * (_stack_rows() + 1)
	return maxf(grid.x, middle) <= room.x and _stack_height(room.x) + gaps <= room.y


func _card_area(plan: BaizePlan) -> Rect2:
	var whole := Rect2(Vector2.ZERO, _board.frame.size)
	if plan == BaizePlan.UPRIGHT:
		return whole.grow_individual(0, -BAR_HEIGHT - GAP, 0, -BAR_HEIGHT - GAP)
	return whole.grow_side(SIDE_LEFT, -_column_width() - GAP * 2.0)


func _place_wide(area: Rect2) -> void:
	var grid := _grid_size() * _scale
	var beside := area.size.x - grid.x - CARD_GAP * _scale
	var hand := _spread_hand(beside)
	var spare := beside - maxf(_middle_width() * _scale, hand.size.x if _has_hands() else 0.0)
	# The grids take the middle of the screen if the trick and the hands still fit beside them.
	var centred: float = (_board.frame.size.x - grid.x) / 2.0 - area.position.x
	var left := area.position.x + clampf(centred, 0.0, maxf(spare - GAP * 4.0, 0.0))
	var middle := area.get_center().y
	var apart := (grid.y + minf(area.size.y - grid.y * 2.0, CARD_GAP * 3.0 * _scale)) / 2.0
	_place_grids(left + grid.x / 2.0, middle - apart, middle + apart)

	var side := area.grow_side(SIDE_LEFT, area.position.x - left - grid.x - CARD_GAP * _scale)
	var x := side.get_center().x
	_place_hands(side, hand, _far_hand_height() / 2.0, side.size.y - hand.size.y / 2.0)
	var y := middle - STATUS_HEIGHT / 2.0
	if _has_hands():
		y = minf(middle, area.end.y - hand.size.y - STATUS_HEIGHT - _trick.y * _scale / 2.0)
	_place_middle(side, x + (STOCK_WIDTH * _scale / 2.0 if _rules.stock_size > 0 else 0.0), y)
	var under := y + _trick.y * _scale / 2.0
	_put(_board.part("Status"), Rect2(side.position.x, under, side.size.x, STATUS_HEIGHT))


func _place_stack(area: Rect2) -> void:
	var grid := _grid_size().y * _scale
	var hand := _spread_hand(area.size.x)
	var near := hand.size.y if _has_hands() else 0.0
	var status := _stack_status_height()
	var heights: Array[float] = [_far_hand_height(), grid, _trick.y * _scale + status, grid, near]
	var spare := area.size.y - _stack_height(area.size.x)
	var gap := spare / (_stack_rows() + 1.0)
	var centres: Array[float] = []
	var top := gap
	for height in heights:
		centres.append(top + height / 2.0)
		top += height + (gap if height > 0.0 else 0.0)

	var x := area.get_center().x
	var y := area.position.y + centres[2] - status / 2.0
	_place_hands(area, hand, centres[0], centres[4])
	_place_grids(x, area.position.y + centres[1], area.position.y + centres[3])
	_put(
		_board.part("Status"),
		Rect2(area.position.x, y + _trick.y * _scale / 2.0, area.size.x, status)
	)
	if not _board.is_upright:
		_place_middle(area, x, y)
		return

	# The trump marker stands at the left end of the middle row, and the round at its right end.
	var marker := _card * _scale * 0.72
	var trick_x := maxf(x, marker.x + GAP * 2.0 + (_middle_width() - _trick.x / 2.0) * _scale)
	var taken := marker.x + GAP if _rules.stock_size > 0 else 0.0
	_place_middle(area.grow_side(SIDE_LEFT, -taken), trick_x, y)
	var trick_left := trick_x - (_middle_width() - _trick.x / 2.0) * _scale
	_set_down("trump_zone", Vector2(trick_left / 2.0, y), _card, _scale * 0.72)
	var right := trick_x + _trick.x * _scale / 2.0 + GAP
	_put(_board.part("RoundInfo"), Rect2(right, y - 45.0, area.size.x - right, 90.0))


func _place_grids(x: float, far_y: float, near_y: float) -> void:
	var size := (_grid_size() - PEEP).max(_card)
	var peep := PEEP * _scale / 2.0
	_set_down("far_grid", Vector2(x, far_y) - peep, size, _scale)
	_set_down("far_bottom_grid", Vector2(x, far_y) + peep, size, _scale)
	_set_down("near_grid", Vector2(x, near_y) - peep, size, _scale)
	_set_down("near_bottom_grid", Vector2(x, near_y) + peep, size, _scale)
	for zone: RefCounted in _board.zones:
		if zone.is_automatic and zone.name in ["grid", "bottom_grid", "hand"]:
			zone.pool.visible = _has_hands() if zone.name == "hand" else _rules.grid_rows > 0


func _place_hands(area: Rect2, hand: BaizeSpread, far_y: float, near_y: float) -> void:
	var top := Vector2(area.get_center().x, area.position.y)
	var size := Vector2(minf(area.size.x, hand.widest + GAP * 2.0), hand.size.y)
	var corner: Vector2 = _board.frame.position + top + Vector2(0, near_y) - size / 2.0
	_board.by_property.near_hand.lay_spread(Rect2(corner, size), hand)
	spacings[0] = hand.step / hand.zoom
	hand_rows = hand.rows
	var zoom := _scale * FAR_HAND_SCALE
	var far := Vector2(area.size.x * FAR_HAND_SCALE, _far_hand_height()) / zoom
	_set_down("far_hand", top + Vector2(0, far_y), far.max(_card), zoom)
	var note: Vector2 = _board.lock_note.get_combined_minimum_size()
	_put(_board.lock_note, Rect2(top + Vector2(0, near_y) - note / 2.0, note))


## Places the trick at a point, the stock to its left, and the trumps to choose from across `row`.
func _place_middle(row: Rect2, x: float, y: float) -> void:
	var has_stock := _rules.stock_size > 0
	var stock_x := x - (_trick.x + STOCK_WIDTH) * _scale / 2.0
	_set_down("play_zone", Vector2(x, y), _trick, _scale)
	_set_down("deck", Vector2(stock_x if has_stock else x, y), _card, _scale)
	var left := stock_x + STOCK_WIDTH * _scale / 2.0 if has_stock else row.position.x
	var choices := Vector2((_card.x + SLOT_GAP.x) * (5 if _rules.allow_no_trump else 4), _card.y)
	var zoom := minf(_scale, (row.end.x - left) / choices.x)
	var half := choices.x * zoom / 2.0
	_set_down("choice_zone", Vector2(clampf(x, left + half, row.end.x - half), y), choices, zoom)


func _place_score_column() -> void:
	var width := _column_width()
	var height: float = _board.frame.size.y
	var plate := BAR_HEIGHT * (1.3 if _board.is_roomy else 1.0)
	var gap := GAP * (3.0 if _board.is_roomy else 1.0)
	var buttons: float = _board.measure("MenuButtons").y
	_put(_board.part("MenuButtons"), Rect2(0, 0, 0, 0))
	_put(_board.part("PlayButtons"), Rect2(0, height - buttons, 0, 0))

	var free := height - 2.0 * (buttons + plate + gap * 2.0)
	var marker := _card * minf(free / _card.y, width * 0.36 / _card.x)
	var apart := marker.y / 2.0 + minf((free - marker.y) / 2.0, gap * 2.0) + gap
	_place_seat(
		_board.plates[1], "far_tricks", Rect2(0, height / 2.0 - apart - plate, width, plate)
	)
	_place_seat(_board.plates[0], "near_tricks", Rect2(0, height / 2.0 + apart, width, plate))
	_set_down("trump_zone", Vector2(marker.x, height) / 2.0, _card, marker.x / _card.x)
	var beside := marker.x + gap
	_put(
		_board.part("RoundInfo"), Rect2(beside, (height - marker.y) / 2.0, width - beside, marker.y)
	)


func _place_bars() -> void:
	var size: Vector2 = _board.frame.size
	var menu: Vector2 = _board.measure("MenuButtons")
	var play: Vector2 = _board.measure("PlayButtons")
	var low := size.y - BAR_HEIGHT
	_put(_board.part("MenuButtons"), Rect2(0, (BAR_HEIGHT - menu.y) / 2.0, 0, 0))
	_put(_board.part("PlayButtons"), Rect2(0, low + (BAR_HEIGHT - play.y) / 2.0, 0, 0))
	var width := minf(size.x - maxf(menu.x, play.x) - GAP, 280.0)
	_place_seat(_board.plates[1], "far_tricks", Rect2(size.x - width, 0, width, BAR_HEIGHT))
	_place_seat(_board.plates[0], "near_tricks", Rect2(size.x - width, low, width, BAR_HEIGHT))


## Places a seat's score, with the tricks that it has won at the right.
func _place_seat(plate: Control, tricks: String, rect: Rect2) -> void:
	var zoom := rect.size.y / _card.y * 0.94
	var pile := _card.x * zoom
	_put(plate, rect.grow_side(SIDE_RIGHT, -pile - GAP * 1.5))
	_set_down(tricks, Vector2(rect.end.x - pile / 2.0, rect.get_center().y), _card, zoom)


func _set_down(property: String, centre: Vector2, size: Vector2, zoom: float) -> void:
	var corner: Vector2 = _board.frame.position + centre - size * zoom / 2.0
	_board.by_property[property].lay(Rect2(corner, size * zoom), zoom)


func _put(control: Control, rect: Rect2) -> void:
	_board.put(control, rect)


func _column_width() -> float:
	return 232.0 if _board.is_roomy else 190.0


func _has_hands() -> bool:
	return _rules.hand_size > 0 or _rules.stock_size > 0


func _grid_size() -> Vector2:
	if _rules.grid_rows == 0:
		return Vector2.ZERO
	return Vector2(_rules.grid_columns, _rules.grid_rows) * (_card + SLOT_GAP) - SLOT_GAP + PEEP


func _spread_hand(width: float) -> BaizeSpread:
	# A seat that plays from its grid while it draws builds up a larger hand than it was dealt.
	var drawn := mini(floori(_rules.stock_size / 2.0), _rules.grid_rows * _rules.grid_columns)
	var hand := BaizeSpread.new(_card * _scale, _scale)
	hand.spread(_rules.hand_size + drawn, width, HAND_STEPS, _touch)
	return hand


func _far_hand_height() -> float:
	return _card.y * (1.0 + BaizeSpread.ARCH.y) * _scale * FAR_HAND_SCALE if _has_hands() else 0.0


func _hands_height(width: float) -> float:
	return _spread_hand(width).size.y + _far_hand_height() if _has_hands() else 0.0


func _middle_width() -> float:
	return _trick.x + (STOCK_WIDTH if _rules.stock_size > 0 else 0.0)


func _stack_rows() -> int:
	return 1 + (2 if _has_hands() else 0) + (2 if _rules.grid_rows > 0 else 0)


func _stack_height(width: float) -> float:
	var middle := (_grid_size().y * 2.0 + _trick.y) * _scale
	return _hands_height(width) + middle + _stack_status_height()


func _stack_status_height() -> float:
	return STATUS_HEIGHT * (1.0 if _board.is_roomy else 0.6)
