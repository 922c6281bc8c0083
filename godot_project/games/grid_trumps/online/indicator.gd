extends Button
## Three bars for how good the connection is, crossed out while there is none.

## The longest delays, in seconds, that still earn three bars and two.
const GOOD := 0.25
const FAIR := 0.8
const BAR := Vector2(5, 6)
const BAR_GAP := 2.5
# TRANSLATE
const MEANINGS: Array[String] = [
	"No connection", "Poor connection", "Fair connection", "Good connection"
]

@export var network: NetworkTable

var bars := -1


func _ready() -> void:
	network.status_changed.connect(_measure.unbind(1))
	$Refresh.timeout.connect(_measure)
	_measure()


func _draw() -> void:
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


func _measure() -> void:
	var latency := network.get_latency()
	var earned := 3 if latency <= GOOD else 2 if latency <= FAIR else 1
	if network.status != NetworkTable.STATUS_PLAYING:
		earned = 0
	if earned != bars:
		bars = earned
		tooltip_text = MEANINGS[bars]
		accessibility_name = MEANINGS[bars]
		queue_redraw()
