extends RefCounted
## Where things are on the field. Lanes run across a wide field and up a tall one.
##
## "Along" is measured from the player's end, and "across" from the outer side of lane 0.

const HALF := SiegeRun.LANES / 2
## The river's width and the field's margins, in lanes.
const RIVER := 0.5
const MARGINS := Vector2(0.42, 0.14)
const UPRIGHT_MARGINS := Vector2(0.1, 0.1)

var size: Vector2
var is_upright: bool
var length: float
var breadth: float
var lane_width: float
var cell_length: float
## How much of each end a castle takes.
var castle_depth: float
## The height of a figure.
var figure: float

var _margin: float


func _init(field_size := Vector2(1200, 480)) -> void:
	size = field_size.maxf(64.0)
	is_upright = size.y > size.x
	length = maxf(size.x, size.y)
	breadth = minf(size.x, size.y)
	var margins := UPRIGHT_MARGINS if is_upright else MARGINS
	lane_width = breadth / (SiegeRun.LANES + RIVER + margins.x + margins.y)
	_margin = margins.x * lane_width
	castle_depth = length * (0.165 if is_upright else 0.145)
	cell_length = (length - 2.0 * castle_depth) / SiegeRun.CELLS
	figure = minf(lane_width * 1.08, cell_length * 1.15)


static func leads_to_enemy(lane: int) -> bool:
	return lane < HALF


func point(along: float, across: float) -> Vector2:
	return Vector2(across, length - along) if is_upright else Vector2(along, across)


func area(from_along: float, from_across: float, to_along: float, to_across: float) -> Rect2:
	return Rect2(point(from_along, from_across), Vector2.ZERO).expand(point(to_along, to_across))


func across_of(lane: int) -> float:
	return _margin + lane_width * (lane + 0.5 + (0.0 if leads_to_enemy(lane) else RIVER))


func river_across() -> float:
	return _margin + lane_width * (HALF + RIVER / 2.0)


## Cells before 0 and past the last are inside the castles.
func along_of(lane: int, cell: float) -> float:
	var distance := castle_depth + (cell + 0.5) * cell_length
	return distance if leads_to_enemy(lane) else length - distance


func centre_of(lane: int, cell: float) -> Vector2:
	return point(along_of(lane, cell), across_of(lane))


func foot_of(lane: int, cell: float) -> Vector2:
	return centre_of(lane, cell) + Vector2(0.0, figure * 0.3)


## The way that a lane's units walk.
func heading(lane: int) -> Vector2:
	return centre_of(lane, 0).direction_to(centre_of(lane, 1))


## The cell, past a lane's last, where its tower stands.
func tower_cell(lane: int) -> float:
	var inset := lane_width * 0.62
	if is_upright:
		inset = lane_width * (0.42 if leads_to_enemy(lane) else 0.95)
	elif lane % HALF == 1:
		# In a straight column, each archer would hide the tower behind.
		inset += minf(figure * 1.05, castle_depth - inset - figure * 0.55)
	return SiegeRun.CELLS - 0.5 + inset / cell_length


## A lane with the castle ground at both its ends.
func lane_area(lane: int) -> Rect2:
	var across := across_of(lane)
	return area(0.0, across - lane_width / 2.0, length, across + lane_width / 2.0)


## A lane's road, from before its first cell to its tower.
func track_area(lane: int) -> Rect2:
	var across := across_of(lane)
	var end := along_of(lane, tower_cell(lane))
	return area(along_of(lane, -0.6), across - lane_width * 0.37, end, across + lane_width * 0.37)
