@tool
extends "zone.gd"
## A zone of a BaizeGame, and the room that it asks for.

enum BaizeRole {
	## All seats share it.
	SHARED,
	## The viewer's hand.
	HAND,
	## Another of the viewer's zones.
	OWN,
	## Another seat's.
	FAR,
}

const GRID_GAP := 8.0
const CAPTION_HEIGHT := 24.0
const WIDEST_CAPTION := 110.0
## The least and the usual strip of a covered card, as shares of its width.
const STEPS: Dictionary[String, Vector2] = {
	"hand": Vector2(0.31, 0.68),
	"row": Vector2(0.33, 1.06),
	"fan": Vector2(0.3, 0.42),
	"hidden": Vector2(0.07, 0.24),
}

var role: BaizeRole
var layout: BaizeState.Layout
var seen: BaizeState.Seen
## The most cards that it or another seat's like it has held in this round.
var most := 0
## Whether a person has been offered one of its cards, so that they must be large enough to touch.
var is_touched := false
## Whether that was one that others cover.
var is_reached_into := false
## Whether a card has been offered to it, so that it shows while it is empty.
var is_goal := false
## A grid's columns, or 0 to choose them by the cards and the room.
var columns := 0
var caption: Label
## The room that the caption asks for.
var caption_width := 0.0
var outline: Control


## Whether it takes any room. One that nobody has used in this round does not.
func is_awake() -> bool:
	var is_open := role == BaizeRole.SHARED and seen == BaizeState.SEEN_BY_ALL
	return most > 0 or is_goal or is_open or role == BaizeRole.HAND


## Whether the viewer sees only the backs of its cards.
func is_hidden() -> bool:
	return seen == BaizeState.SEEN_BY_NONE or (seen == BaizeState.SEEN_BY_OWNER and place > 0)


## Whether it is a seat's heap of cards that nobody looks at or touches, such as its tricks.
func is_stash() -> bool:
	var is_heap := place >= 0 and layout == BaizeState.LAYOUT_PILE and is_hidden()
	return is_heap and not is_touched and not is_goal


func is_numbered_with(other: RefCounted) -> bool:
	var is_alike: bool = place == other.place and layout == other.layout
	return is_alike and name.rstrip("0123456789") == other.name.rstrip("0123456789")


## A stock's also tells its `count`. True if it now needs more room.
func write_caption(title: String, count: int) -> bool:
	var is_stock := place < 0 and is_hidden() and pool is Pile
	caption.text = "%s · %d" % [title, count] if is_stock else title
	var font_size := caption.get_theme_font_size(&"font_size")
	var size := caption.get_theme_font(&"font").get_string_size(caption.text, 0, -1, font_size)
	var before := caption_width
	caption_width = clampf(size.x, before, WIDEST_CAPTION)
	return caption_width > before


## `zoom` is that of the shared zones, and `seats` how many sit at the table.
func measure(card: Vector2, zoom: float, width: float, touch: float, seats: int) -> BaizeSpread:
	zoom *= _get_weight(seats)
	touch = touch if is_touched else 0.0
	zoom = maxf(zoom, touch / minf(card.x, card.y))
	var spread := BaizeSpread.new(card * zoom, zoom)
	match layout:
		BaizeState.LAYOUT_SEATS:
			spread = BaizeSpread.new(card * zoom * pool_span(seats), zoom)
		BaizeState.LAYOUT_GRID:
			var pitch := (card + Vector2.ONE * GRID_GAP) * zoom
			var across := columns if columns else _choose_columns()
			if touch and not columns and across * (touch + GRID_GAP) > width:
				across = clampi(floori(width / pitch.x), 1, across)
			var cells := Vector2(across, ceilf(maxf(most, 1.0) / across))
			spread = BaizeSpread.new(cells * pitch - Vector2.ONE * (GRID_GAP * zoom - 1.0), zoom)
		BaizeState.LAYOUT_FAN, BaizeState.LAYOUT_ROW:
			var kind := "row" if layout == BaizeState.LAYOUT_ROW else "fan"
			if role == BaizeRole.HAND or (kind == "fan" and is_hidden()):
				kind = "hand" if role == BaizeRole.HAND else "hidden"
			var steps := STEPS[kind]
			# Cards with text are read whole, and not by their corners.
			if (
				kind == "hand"
				and pool.get_cards().any(func(it: Card) -> bool: return it.data != null)
			):
				steps.y = 0.98
			spread.spread(most, width, steps, touch if is_reached_into else 0.0)
	return spread


## How many cards across and down a zone with one in front of each seat is.
static func pool_span(seats: int) -> Vector2:
	if seats <= 2:
		return Vector2(2.3, 1.2)
	return Vector2(2.7, 1.8) if seats <= 4 else Vector2(4.0, 2.2)


func _get_weight(seats: int) -> float:
	if role == BaizeRole.HAND:
		return 1.08
	if role == BaizeRole.SHARED:
		return 0.8 if layout == BaizeState.LAYOUT_SEATS else 1.0
	var is_aside := (
		is_hidden() and (layout == BaizeState.LAYOUT_PILE or layout == BaizeState.LAYOUT_FAN)
	)
	if is_aside and not (role == BaizeRole.OWN and (is_goal or is_touched)):
		return 0.46
	return 0.9 if seats <= 2 else 0.8 if role == BaizeRole.OWN else 0.55


## A full rectangle if the count makes one that is no more than about twice as wide as a square.
func _choose_columns() -> int:
	var side := sqrt(maxf(most, 1.0))
	for across in range(ceili(side), floori(side * 2.0) + 1):
		if most % across == 0:
			return across
	return ceili(side)
