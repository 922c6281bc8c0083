@tool
extends RefCounted
## The room that a hand or a row of cards needs. Lengths are in the table's units.

## The least width and height of what a finger is to hit, with a little for rounding.
const TOUCH := 44.5
## How much of a card's height a Hand shows above its next row, at the least and at the most.
const ROW_PITCH := Vector2(0.4, 0.55)
## The extra height and width of a fan that arches, as shares of a card's.
const ARCH := Vector2(0.24, 0.16)

## The size of one card, over that of a card 100 wide.
var zoom: float
## The least that it needs.
var size: Vector2
## The width that it would like.
var widest: float
var rows := 1
## The narrowest and the widest strip of a covered card.
var least_step := 0.0
var step := 0.0


## Something that does not spread.
func _init(own_size: Vector2, own_zoom := 1.0) -> void:
	size = own_size
	widest = own_size.x
	zoom = own_zoom


## Makes room for `count` cards of this size within `width`. `steps` are the least and the usual
## strip of a card, as shares of its width. With `touch`, each shows that much both ways, in rows
## if need be; without it, they shrink to fit.
func spread(count: int, width: float, steps: Vector2, touch: float) -> void:
	var gaps := maxi(count, 1) - 1
	_enlarge(maxf(touch / minf(size.x, size.y), 1.0))
	if not touch:
		_enlarge(minf(width / (size.x * (1.0 + steps.x * gaps)), 1.0))
	elif size.x + maxf(touch, size.x * steps.x) * gaps > width:
		_enlarge(maxf(touch / ROW_PITCH.y / size.y, 1.0))
	var card := size
	least_step = maxf(touch, card.x * steps.x)
	step = maxf(least_step, card.x * steps.y)
	if touch:
		rows = ceili((gaps + 1.0) / (floorf(maxf(width - card.x, 0.0) / least_step) + 1.0))
		gaps = ceili((gaps + 1.0) / rows) - 1
	size.x = card.x + least_step * gaps
	size.y = card.y + maxf(touch, card.y * ROW_PITCH.x) * (rows - 1)
	widest = card.x + step * gaps
	if steps.y < 1.0 and rows == 1 and size.x + card.x * ARCH.x <= width:
		size += card * ARCH
		widest += card.x * ARCH.x


func _enlarge(by: float) -> void:
	size *= by
	zoom *= by
