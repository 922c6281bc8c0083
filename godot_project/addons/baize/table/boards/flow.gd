@tool
extends RefCounted
## Boxes that are set in centred lines, like words.

const BaizeSpread := preload("spread.gd")

var height := 0.0
## Whether a box is wider than the lines.
var overflows := false

var _width: float
var _gap: float
## Each is a list of boxes, and a box is what it stands for, its Spread, its caption's height, and
## how much wider than the Spread that caption is.
var _lines: Array[Array] = []
var _used := INF
var _line_height := 0.0


func _init(width: float, gap: float) -> void:
	_width = width
	_gap = gap


func add(subject: Object, spread: BaizeSpread, caption := Vector2.ZERO) -> void:
	overflows = overflows or spread.size.x > _width + 0.5
	var width := maxf(spread.size.x, minf(caption.x, _width))
	if _used + _gap + width > _width + 0.5:
		height += _gap / 2.0 if _lines else 0.0
		_lines.append([])
		_used = -_gap
		_line_height = 0.0
	_lines[-1].append([subject, spread, caption.y, width - spread.size.x])
	_used += _gap + width
	height += maxf(spread.size.y + caption.y - _line_height, 0.0)
	_line_height = maxf(_line_height, spread.size.y + caption.y)


func break_line() -> void:
	_used = INF


func count_lines() -> int:
	return _lines.size()


## Calls `lay` with each box's subject, its rectangle and its Spread. Spare width goes to those that
## would like it. `lean` puts the lines to the left (0), in the middle or to the right (1).
func set_out(corner: Vector2, lay: Callable, lean := 0.5) -> void:
	for line in _lines:
		var spare := _width - _gap * (line.size() - 1)
		var wanted := 0.0
		var tallest := 0.0
		var caption := 0.0
		for box: Array in line:
			spare -= box[1].size.x + box[3]
			wanted += box[1].widest - box[1].size.x
			tallest = maxf(tallest, box[1].size.y + box[2])
			caption = maxf(caption, box[2])
		var granted := clampf(spare / wanted, 0.0, 1.0) if wanted > 0.0 else 0.0
		var x := (spare - wanted * granted) * lean
		for box: Array in line:
			var size := Vector2(lerpf(box[1].size.x, box[1].widest, granted), box[1].size.y)
			var y := maxf((tallest - caption - size.y) / 2.0, 0.0)
			lay.call(box[0], Rect2(corner + Vector2(x + box[3] / 2.0, y), size), box[1])
			x += size.x + box[3] + _gap
		corner.y += tallest + _gap / 2.0
