@tool
extends RefCounted
## Finds the plan for a BaizeGame's table with the largest cards, and places everything by it.

const BaizeGameZone := preload("game_zone.gd")
const BaizePlan := preload("game_plan.gd")
const BaizeSpread := preload("spread.gd")

## What a finger gets of each card: all that it needs, or as much as the screen allows.
const TOUCHES: Array[float] = [BaizeSpread.TOUCH, 36.0, 28.0, 0.0]
## By the number of seats, how many usually sit at each side.
const USUAL_FLANKS: Array[int] = [0, 0, 0, 1, 1, 1, 1, 2, 2]
const SMALLEST_ZOOM := 0.3
const CHOICE_GAP := 6.0
## More rows of choices scroll, on a low screen and on any other. The half row shows that they do.
const MOST_ROWS: Array[float] = [1.5, 3.5]
## From this width the choices stand beside the prompt on a low screen.
const WIDE_PROMPT := 340.0
## The width that the prompt then keeps.
const LEAST_PROMPT := 150.0

var _board: Control
var _glides := false


func _init(board: Control) -> void:
	_board = board


func lay_out(glides: bool) -> void:
	_glides = glides
	var room: Vector2 = _board.frame.size
	_board.is_upright = room.x < room.y
	_board.plate_size = Vector2(176, 56) if _board.is_roomy else Vector2(132, 46)
	var wanted: float = minf(_board.wanted_plate_width, _board.plate_size.x * 1.2)
	_board.plate_size.x = maxf(_board.plate_size.x, wanted)
	_board.least_plate_width = maxf(150.0 if _board.is_roomy else 104.0, wanted)
	var play: Vector2 = _board.measure("PlayButtons")
	var corner := Vector2(0, room.y - play.y) if _board.is_upright else Vector2(room.x - play.x, 0)
	_board.put(_board.part("MenuButtons"), Rect2())
	_board.put(_board.part("PlayButtons"), Rect2(corner, Vector2.ZERO))
	var plan := _choose_plan()
	# Cards that are dealt from a zone with no room come from the middle.
	var card: Vector2 = _board.card * plan.zoom
	for zone: BaizeGameZone in _board.zones:
		if not zone.is_awake():
			zone.lay(Rect2(_board.frame.get_center() - card / 2.0, card), plan.zoom)
		if zone.caption:
			zone.caption.visible = zone.is_awake() and _board.has_caption(zone)
		if zone.outline:
			zone.outline.visible = zone.is_awake()
	plan.set_out(_lay)
	_place_prompt(plan.get_prompt_rect())
	_place_info(plan.get_info_rect())


## The height of the prompt and the choices. One row of those is always kept free.
func measure_prompt(width: float) -> float:
	var status := 44.0 if _board.is_upright else 34.0
	if not _is_inline(width):
		return status + _measure_choices(width).y + CHOICE_GAP
	return _measure_choices(width - LEAST_PROMPT).y + CHOICE_GAP / 2.0


func count_choice_rows(width: float) -> int:
	return ceili(_measure_all_choices(width).y / (_board.measure("MenuButtons").y + CHOICE_GAP))


func _choose_plan() -> BaizePlan:
	var best: BaizePlan
	var usual := USUAL_FLANKS[_board.seats]
	var flanks := range(ceili(_board.seats / 2.0))
	# The likeliest goes first, as a good plan cuts the search for the others short.
	flanks.erase(usual)
	flanks.push_front(usual)
	for touch in TOUCHES:
		for flank: int in flanks:
			for is_stacked: bool in [true, false]:
				var favour := 1.25 if flank == usual else 1.0
				favour *= 1.3 if is_stacked and (_board.is_roomy or _board.is_upright) else 1.0
				best = _improve(best, favour, [touch, flank, is_stacked])
		if best:
			return best
	return BaizePlan.new(_board, SMALLEST_ZOOM, 0.0, usual, false)


## Tries ever smaller cards, for as long as they could beat `best`.
func _improve(best: BaizePlan, favour: float, way: Array) -> BaizePlan:
	var zoom: float = minf(_board.get_largest_zoom(), _board.frame.size.x / 370.0)
	while zoom >= SMALLEST_ZOOM and (not best or zoom * favour > best.merit):
		var plan := BaizePlan.new(_board, zoom, way[0], way[1], way[2])
		plan.merit *= favour
		if plan.fits and (not best or plan.merit > best.merit):
			best = plan
		zoom *= 0.95
	return best


func _lay(subject: Object, rect: Rect2, spread: BaizeSpread) -> void:
	if subject is Control:
		if subject in _board.plates:
			subject.is_small = not _board.is_roomy
		subject.custom_minimum_size = rect.size.round()
		_board.put(subject, rect)
		return
	var zone: BaizeGameZone = subject
	zone.lay_spread(Rect2(rect.position + _board.frame.position, rect.size), spread, _glides)
	if zone.caption:
		var under := Rect2(rect.position.x, rect.end.y, rect.size.x, BaizeGameZone.CAPTION_HEIGHT)
		var more := maxf(zone.caption_width - rect.size.x, 0.0) / 2.0 + 2.0
		_board.put(zone.caption, under.grow_individual(more, -6, more, 0))


## The game's title and goal show only where each has a line to itself.
func _place_info(rect: Rect2) -> void:
	var info: Control = _board.part("RoundInfo")
	info.show()
	for label: Label in info.get_children():
		var font_size := label.get_theme_font_size(&"font_size")
		var size := label.get_theme_font(&"font").get_string_size(label.text, 0, -1, font_size)
		info.visible = info.visible and size.x < rect.size.x - 2.0
		label.horizontal_alignment = (
			HORIZONTAL_ALIGNMENT_LEFT if _board.is_upright else HORIZONTAL_ALIGNMENT_RIGHT
		)
	_board.put(info, rect)


func _is_inline(width: float) -> bool:
	if _board.is_upright or _board.is_roomy or width < WIDE_PROMPT:
		return false
	var beside := _measure_all_choices(width - LEAST_PROMPT).y
	return beside < _board.measure("MenuButtons").y * 2.5


## As much of them as shows at once.
func _measure_choices(width: float) -> Vector2:
	var size := _measure_all_choices(width)
	var pitch: float = _board.measure("MenuButtons").y + CHOICE_GAP
	var most := MOST_ROWS[int(_board.is_upright or _board.is_roomy)]
	return Vector2(width, most * pitch) if size.y > ceilf(most) * pitch else size


func _measure_all_choices(width: float) -> Vector2:
	var size := Vector2(0, _board.measure("MenuButtons").y)
	var row := size.y
	var used := -CHOICE_GAP
	for button: Control in _board.part("Choices").get_children():
		var own := button.get_combined_minimum_size().x if button.visible else -CHOICE_GAP
		if used > 0.0 and used + CHOICE_GAP + own > width:
			size.y += row + CHOICE_GAP
			used = -CHOICE_GAP
		used += CHOICE_GAP + own
		size.x = maxf(size.x, used)
	return size


## The narrowest that the choices can be in as many rows, so that the last is about as full.
func _even_out(size: Vector2) -> Vector2:
	var narrower := _measure_all_choices(size.x - 1.0)
	return _even_out(narrower) if narrower.y == size.y and narrower.x < size.x - 0.5 else size


func _place_prompt(rect: Rect2) -> void:
	var is_inline := _is_inline(rect.size.x)
	var size := _measure_choices(rect.size.x - (LEAST_PROMPT if is_inline else 0.0))
	var scrolls := not is_inline and _measure_all_choices(rect.size.x).y > size.y
	size = size if scrolls else _even_out(size)
	var status := rect.grow_side(SIDE_BOTTOM, -CHOICE_GAP / 2.0)
	var choices := Rect2(rect.position.x, rect.end.y - CHOICE_GAP - size.y, rect.size.x, size.y)
	if size.x > 0.0:
		var aside := maxf(rect.size.x - size.x - 2.0, 0.0) / 2.0
		choices = choices.grow_individual(-aside, 0, -aside, 0)
	if size.x > 0.0 and is_inline:
		status.size.x = minf(rect.size.x - size.x - CHOICE_GAP, 260.0)
		status.position.x += (rect.size.x - status.size.x - size.x - CHOICE_GAP) / 2.0
		choices = Rect2(status.end.x + CHOICE_GAP, rect.position.y, size.x + 1.0, size.y)
	elif size.x > 0.0:
		status.size.y = choices.position.y - rect.position.y
	_board.put(_board.part("Status"), status)
	var scroll: ScrollContainer = _board.part("ChoiceScroll")
	scroll.clip_contents = scrolls
	scroll.mouse_filter = Control.MOUSE_FILTER_STOP if scrolls else Control.MOUSE_FILTER_IGNORE
	scroll.vertical_scroll_mode = (
		ScrollContainer.SCROLL_MODE_AUTO if scrolls else ScrollContainer.SCROLL_MODE_SHOW_NEVER
	)
	_board.put(scroll, choices)
