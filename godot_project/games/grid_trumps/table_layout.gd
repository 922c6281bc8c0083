extends Node
## Places the zones for the rules in play and the room there is, with cards as large as will fit.
##
## Turn `enabled` off to keep the positions that you gave them in the editor.

## The zones have been placed afresh.
signal arranged

enum Plan {
	## Scores on the left, grids in the middle, hands and the trick on the right.
	WIDE,
	## Scores on the left, and everything else in one stack.
	STACK,
	## One stack between two score bars.
	UPRIGHT,
}

# Lengths in capitals that belong to cards are for a card of this size, and scale with it.
const CARD := Vector2(100, 140)
const SLOT_GAP := Vector2(13, 16)
## How far a bottom card peeps out from under the open one.
const PEEP := Vector2(7, 10)
const TRICK := Vector2(232, 160)
const STOCK_WIDTH := 116.0
const HAND_HEIGHT := 162.0
## The strip of a card in a hand that shows its index.
const INDEX_WIDTH := 31.0
const FAR_HAND_SCALE := 0.62
const CARD_GAP := 14.0
const LARGEST_SCALE := 1.7

const GAP := 6.0
const BAR_HEIGHT := 54.0
const STATUS_HEIGHT := 44.0
## A screen with this much on its short side gets margins, and larger scores.
const ROOMY := 560.0
const MARGIN := 10.0
## On a screen wider than this the table keeps to the middle.
const WIDEST_SHAPE := 2.15

@export var enabled := true

var is_upright := false

var _rules: TrickRules
var _scale := 1.0
## The part of the board that is used. All places are measured from its corner.
var _frame: Rect2
var _roomy := false

@onready var _board: Control = %Board


func _ready() -> void:
	_board.resized.connect(_arrange)
	# A grid cannot shrink until the manager has given it the rules' rows and columns.
	for part: Control in [%MenuButtons, %PlayButtons, %LockNote, %NearGrid]:
		part.minimum_size_changed.connect(_arrange)


func arrange_for(rules: TrickRules) -> void:
	_rules = rules
	_arrange()


func _arrange() -> void:
	if not enabled or not _rules or not _board.get_rect().has_area():
		return
	_roomy = minf(_board.size.x, _board.size.y) >= ROOMY
	var too_wide := _board.size.x - _board.size.y * WIDEST_SHAPE
	var inset := Vector2(maxf(MARGIN, too_wide / 2.0), MARGIN).round() if _roomy else Vector2.ZERO
	_frame = Rect2(inset, _board.size - inset * 2.0)
	%Status.add_theme_font_size_override(&"font_size", 20 if _roomy else 16)
	var plan := Plan.UPRIGHT
	for other: Plan in [Plan.STACK, Plan.WIDE]:
		if _frame.size.x > _frame.size.y and _fit(other) >= _fit(plan) * 0.95:
			plan = other
	_scale = clampf(_fit(plan), 0.1, LARGEST_SCALE)
	is_upright = plan == Plan.UPRIGHT
	for label: Label in [%RoundNumber, %MatchScore]:
		label.add_theme_font_size_override(&"font_size", 17 if _roomy else 14)
	if is_upright:
		_place_bars()
	else:
		_place_score_column()
	if plan == Plan.WIDE:
		_place_wide(_card_area(plan))
	else:
		_place_stack(_card_area(plan))
	arranged.emit()


## The largest scale of cards that a plan has room for.
func _fit(plan: Plan) -> float:
	var room := _card_area(plan).size
	var grid := _grid_size()
	if plan == Plan.WIDE:
		if _rules.grid_rows == 0:
			return 0.0
		var across := grid.x + CARD_GAP * 2.0 + maxf(_middle_width(), _hand_width())
		var beside := (room.y - STATUS_HEIGHT) / (_hands_height() + TRICK.y + CARD_GAP)
		return minf(minf(room.x / across, beside), room.y / (grid.y * 2.0 + CARD_GAP * 1.5))
	var middle := _middle_width() + (CARD.x * 1.9 if plan == Plan.UPRIGHT else 0.0)
	var widest := maxf(maxf(grid.x, middle), _hand_width())
	return minf(room.x / widest, (room.y - _stack_status_height()) / _stack_height())


func _card_area(plan: Plan) -> Rect2:
	var whole := Rect2(Vector2.ZERO, _frame.size)
	if plan == Plan.UPRIGHT:
		return whole.grow_individual(0, -BAR_HEIGHT - GAP, 0, -BAR_HEIGHT - GAP)
	return whole.grow_side(SIDE_LEFT, -_column_width() - GAP * 2.0)


func _place_wide(area: Rect2) -> void:
	var grid := _grid_size() * _scale
	var least_side := maxf(_middle_width(), _hand_width()) * _scale
	var spare := area.size.x - grid.x - least_side - CARD_GAP * _scale
	# The grids take the middle of the screen if the trick and the hands still fit beside them.
	var centred := (_frame.size.x - grid.x) / 2.0 - area.position.x
	var left := area.position.x + clampf(centred, 0.0, maxf(spare - GAP * 4.0, 0.0))
	var middle := area.get_center().y
	var apart := (grid.y + minf(area.size.y - grid.y * 2.0, CARD_GAP * 3.0 * _scale)) / 2.0
	_place_grids(left + grid.x / 2.0, middle - apart, middle + apart)

	var side := area.grow_side(SIDE_LEFT, area.position.x - left - grid.x - CARD_GAP * _scale)
	var x := side.get_center().x
	var hand := HAND_HEIGHT * _scale
	_place_hands(side, hand * FAR_HAND_SCALE / 2.0, side.size.y - hand / 2.0)
	var y := middle - STATUS_HEIGHT / 2.0
	if _has_hands():
		y = minf(middle, area.end.y - hand - STATUS_HEIGHT - TRICK.y * _scale / 2.0)
	_place_middle(side, x + (STOCK_WIDTH * _scale / 2.0 if _rules.stock_size > 0 else 0.0), y)
	var under := y + TRICK.y * _scale / 2.0
	_put(%Status, Rect2(side.position.x, under + 2.0, side.size.x, STATUS_HEIGHT))


func _place_stack(area: Rect2) -> void:
	var grid := _grid_size().y * _scale
	var hand := HAND_HEIGHT * _scale if _has_hands() else 0.0
	var status := _stack_status_height()
	var heights: Array[float] = [hand * FAR_HAND_SCALE, grid, TRICK.y * _scale + status, grid, hand]
	var spare := area.size.y - _stack_height(0.0) * _scale - status
	var gap := spare / (_stack_rows() + 1.0)
	var centres: Array[float] = []
	var top := gap
	for height in heights:
		centres.append(top + height / 2.0)
		top += height + (gap if height > 0.0 else 0.0)

	var x := area.get_center().x
	var y := area.position.y + centres[2] - status / 2.0
	_place_hands(area, centres[0], centres[4])
	_place_grids(x, area.position.y + centres[1], area.position.y + centres[3])
	_put(%Status, Rect2(area.position.x, y + TRICK.y * _scale / 2.0, area.size.x, status))
	if not is_upright:
		_place_middle(area, x, y)
		return

	# The trump marker stands at the left end of the middle row, and the round at its right end.
	var marker := CARD * _scale * 0.72
	var trick_x := maxf(x, marker.x + GAP * 2.0 + (_middle_width() - TRICK.x / 2.0) * _scale)
	var taken := marker.x + GAP if _rules.stock_size > 0 else 0.0
	_place_middle(area.grow_side(SIDE_LEFT, -taken), trick_x, y)
	var trick_left := trick_x - (_middle_width() - TRICK.x / 2.0) * _scale
	_set_down(%TrumpZone, Vector2(trick_left / 2.0, y), CARD, _scale * 0.72)
	var right := trick_x + TRICK.x * _scale / 2.0 + GAP
	_put(%RoundInfo, Rect2(right, y - 45.0, area.size.x - right, 90.0))


func _place_grids(x: float, far_y: float, near_y: float) -> void:
	var size := (_grid_size() - PEEP).max(CARD)
	var peep := PEEP * _scale / 2.0
	for grid: Grid in [%FarGrid, %FarBottomGrid, %NearGrid, %NearBottomGrid]:
		grid.spacing = SLOT_GAP
		grid.visible = _rules.grid_rows > 0
	_set_down(%FarGrid, Vector2(x, far_y) - peep, size, _scale)
	_set_down(%FarBottomGrid, Vector2(x, far_y) + peep, size, _scale)
	_set_down(%NearGrid, Vector2(x, near_y) - peep, size, _scale)
	_set_down(%NearBottomGrid, Vector2(x, near_y) + peep, size, _scale)


func _place_hands(area: Rect2, far_y: float, near_y: float) -> void:
	var top := Vector2(area.get_center().x, area.position.y)
	var width := area.size.x / _scale - CARD_GAP * 2.0
	_set_down(%NearHand, top + Vector2(0, near_y), Vector2(width, CARD.y), _scale)
	_set_down(%FarHand, top + Vector2(0, far_y), Vector2(width, CARD.y), _scale * FAR_HAND_SCALE)
	%NearHand.visible = _has_hands()
	%FarHand.visible = _has_hands()
	var note: Vector2 = %LockNote.get_combined_minimum_size()
	_put(%LockNote, Rect2(top + Vector2(0, near_y) - note / 2.0, note))


## Places the trick at a point, the stock to its left, and the trumps to choose from across `row`.
func _place_middle(row: Rect2, x: float, y: float) -> void:
	var has_stock := _rules.stock_size > 0
	var stock_x := x - (TRICK.x + STOCK_WIDTH) * _scale / 2.0
	_set_down(%PlayZone, Vector2(x, y), TRICK, _scale)
	_set_down(%Deck, Vector2(stock_x if has_stock else x, y), CARD, _scale)
	var left := stock_x + STOCK_WIDTH * _scale / 2.0 if has_stock else row.position.x
	var choices := Vector2((CARD.x + SLOT_GAP.x) * (5 if _rules.allow_no_trump else 4), CARD.y)
	var zoom := minf(_scale, (row.end.x - left) / choices.x)
	var half := choices.x * zoom / 2.0
	_set_down(%ChoiceZone, Vector2(clampf(x, left + half, row.end.x - half), y), choices, zoom)


func _place_score_column() -> void:
	var width := _column_width()
	var height := _frame.size.y
	var plate := BAR_HEIGHT * (1.3 if _roomy else 1.0)
	var gap := GAP * (3.0 if _roomy else 1.0)
	var buttons: float = %MenuButtons.get_combined_minimum_size().y
	_put(%MenuButtons, Rect2(0, 0, 0, 0))
	_put(%PlayButtons, Rect2(0, height - buttons, 0, 0))

	var free := height - 2.0 * (buttons + plate + gap * 2.0)
	var marker := CARD * minf(free / CARD.y, width * 0.36 / CARD.x)
	var apart := marker.y / 2.0 + minf((free - marker.y) / 2.0, gap * 2.0) + gap
	_place_seat(%FarPlate, %FarTricks, Rect2(0, height / 2.0 - apart - plate, width, plate))
	_place_seat(%NearPlate, %NearTricks, Rect2(0, height / 2.0 + apart, width, plate))
	_set_down(%TrumpZone, Vector2(marker.x, height) / 2.0, CARD, marker.x / CARD.x)
	var beside := marker.x + gap
	_put(%RoundInfo, Rect2(beside, (height - marker.y) / 2.0, width - beside, marker.y))


func _place_bars() -> void:
	var size := _frame.size
	var menu: Vector2 = %MenuButtons.get_combined_minimum_size()
	var play: Vector2 = %PlayButtons.get_combined_minimum_size()
	var low := size.y - BAR_HEIGHT
	_put(%MenuButtons, Rect2(0, (BAR_HEIGHT - menu.y) / 2.0, 0, 0))
	_put(%PlayButtons, Rect2(0, low + (BAR_HEIGHT - play.y) / 2.0, 0, 0))
	var width := minf(size.x - maxf(menu.x, play.x) - GAP, 280.0)
	_place_seat(%FarPlate, %FarTricks, Rect2(size.x - width, 0, width, BAR_HEIGHT))
	_place_seat(%NearPlate, %NearTricks, Rect2(size.x - width, low, width, BAR_HEIGHT))


## Places a seat's score, with the tricks that it has won at the right.
func _place_seat(plate: Control, tricks: Control, rect: Rect2) -> void:
	var zoom := rect.size.y / CARD.y * 0.94
	var pile := CARD.x * zoom
	_put(plate, rect.grow_side(SIDE_RIGHT, -pile - GAP * 1.5))
	_set_down(tricks, Vector2(rect.end.x - pile / 2.0, rect.get_center().y), CARD, zoom)


func _set_down(pool: Control, centre: Vector2, size: Vector2, zoom: float) -> void:
	pool.scale = Vector2(zoom, zoom)
	pool.size = size
	pool.position = _frame.position + centre - size * zoom / 2.0


func _put(control: Control, rect: Rect2) -> void:
	control.position = (_frame.position + rect.position).round()
	control.size = rect.size.round()


func _column_width() -> float:
	return 232.0 if _roomy else 190.0


func _has_hands() -> bool:
	return _rules.hand_size > 0 or _rules.stock_size > 0


func _grid_size() -> Vector2:
	if _rules.grid_rows == 0:
		return Vector2.ZERO
	return Vector2(_rules.grid_columns, _rules.grid_rows) * (CARD + SLOT_GAP) - SLOT_GAP + PEEP


func _hand_width() -> float:
	# A seat that plays from its grid while it draws builds up a larger hand than it was dealt.
	var drawn := mini(_rules.stock_size / 2, _rules.grid_rows * _rules.grid_columns)
	return CARD.x + CARD_GAP * 2.0 + INDEX_WIDTH * (_rules.hand_size + drawn - 1)


func _hands_height() -> float:
	return HAND_HEIGHT * (1.0 + FAR_HAND_SCALE) if _has_hands() else 0.0


func _middle_width() -> float:
	return TRICK.x + (STOCK_WIDTH if _rules.stock_size > 0 else 0.0)


func _stack_rows() -> int:
	return 1 + (2 if _has_hands() else 0) + (2 if _rules.grid_rows > 0 else 0)


func _stack_height(gap := CARD_GAP / 2.0) -> float:
	return _hands_height() + _grid_size().y * 2.0 + TRICK.y + gap * (_stack_rows() + 1)


func _stack_status_height() -> float:
	return STATUS_HEIGHT * (1.0 if _roomy else 0.6)
