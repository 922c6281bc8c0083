extends Button
## Three bars for how good the connection is, crossed out while there is none. While the turn
## clock runs, it shows the seconds that are left.

## The longest delays, in seconds, that still earn three bars and two.
const GOOD := 0.25
const FAIR := 0.8
## With so few seconds left, the clock is a warning.
const LATE := 5
const BAR := Vector2(5, 6)
const BAR_GAP := 2.5
# TRANSLATE
const MEANINGS: Array[String] = [
	"No connection", "Poor connection", "Fair connection", "Good connection"
]

@export var network: NetworkTable

var bars := -1
var seconds := -1


func _ready() -> void:
	network.status_changed.connect(_measure.unbind(1))
	_measure()


func _process(_delta: float) -> void:
	_measure()


func _draw() -> void:
	if seconds >= 0 and bars > 0:
		_draw_clock()
		return
	var kind: StringName = [&"ErrorLabel", &"ErrorLabel", &"HeadingLabel", &"Label"][bars]
	var lit := get_theme_color(&"font_color", kind)
	var half := Vector2(BAR.x * 1.5 + BAR_GAP, BAR.y * 1.5)
	var foot := size / 2.0 + Vector2(-half.x, half.y)
	for index in 3:
		var bar := Vector2(BAR.x, BAR.y * (index + 1))
		var corner := foot + Vector2(index * (BAR.x + BAR_GAP), -bar.y)
		draw_rect(Rect2(corner, bar), lit if index < bars else Color(lit, 0.3))
	if bars == 0:
		draw_line(size / 2.0 - half, size / 2.0 + half, lit, 2.0, true)


func _draw_clock() -> void:
	var kind := &"ErrorLabel" if seconds <= LATE else &"HeadingLabel"
	var font := get_theme_font(&"font", &"HeadingLabel")
	var font_size := get_theme_font_size(&"font_size", &"HeadingLabel")
	var baseline := (size.y + font.get_ascent(font_size) - font.get_descent(font_size)) / 2.0
	var color := get_theme_color(&"font_color", kind)
	var left := str(mini(seconds, 999))
	draw_string(
		font, Vector2(0, baseline), left, HORIZONTAL_ALIGNMENT_CENTER, size.x, font_size, color
	)


func _measure() -> void:
	if seconds != ceili(network.get_turn_time_left()):
		seconds = ceili(network.get_turn_time_left())
		queue_redraw()
	var latency := network.get_latency()
	var earned := 3 if latency <= GOOD else 2 if latency <= FAIR else 1
	var is_anothers := network.uses_waiting_room and network.status == network.STATUS_OPPONENT_AWAY
	if network.status != NetworkTable.STATUS_PLAYING and not is_anothers:
		earned = 0
	if earned != bars:
		bars = earned
		tooltip_text = MEANINGS[bars]
		accessibility_name = MEANINGS[bars]
		queue_redraw()
