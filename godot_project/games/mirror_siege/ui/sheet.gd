extends Control
## A dialog over the table. It scrolls where it does not fit.

## The main button was pressed.
signal confirmed
## The other button was pressed.
signal declined

const Style := preload("../style.gd")
const MARGIN := 8.0
const WIDEST := 600.0

## A picture that takes what height the rest leaves, and the most that it takes.
var _picture: Control
var _tallest := 0.0

@onready var _panel: Control = %Panel
@onready var _scroll: ScrollContainer = %Scroll
@onready var _body: Control = %Body
@onready var _confirm: Button = %Confirm
@onready var _decline: Button = %Decline


func _ready() -> void:
	_confirm.pressed.connect(confirmed.emit)
	_decline.pressed.connect(declined.emit)
	for changed: Signal in [resized, _body.minimum_size_changed, _panel.minimum_size_changed]:
		changed.connect(_fit, CONNECT_DEFERRED)
	_fit()
	Style.tween(self).tween_property(self, ^"modulate:a", 1.0, 0.18).from(0.0)


# A scroll container scrolls only for a focused child, and help has none.
func _input(event: InputEvent) -> void:
	for step: Array in [[&"ui_up", -48], [&"ui_down", 48]]:
		if event.is_action_pressed(step[0], true):
			_scroll.scroll_vertical += step[1]


## Call it once the sheet is in the tree. Without a `decline` text there is one button.
func fill(title: String, text: String, content: Control, confirm: String, decline := "") -> void:
	(%Title as Label).text = title
	(%Text as Label).text = text
	(%Text as Label).visible = text != ""
	if content:
		_body.add_child(content)
	_confirm.text = confirm
	_decline.text = decline
	_decline.visible = decline != ""
	_confirm.grab_focus()


## Lets a picture in the content give up height, from `tallest`, before anything has to scroll.
func shrink_to_fit(picture: Control, tallest: float) -> void:
	_picture = picture
	_tallest = tallest
	_fit()


func focus_confirm() -> void:
	_confirm.grab_focus()


func _fit() -> void:
	var room := size - Vector2.ONE * MARGIN * 2.0
	(%Title as Label).theme_type_variation = &"TitleLabel" if room.y > 480.0 else &"HeadingLabel"
	var height := _panel.get_combined_minimum_size().y + _body.get_combined_minimum_size().y
	if _picture:
		var rest := height - _picture.custom_minimum_size.y
		_picture.custom_minimum_size.y = clampf(floorf(room.y - rest), 0.0, _tallest)
		height = rest + _picture.custom_minimum_size.y
	_panel.size = Vector2(minf(room.x, WIDEST if room.y > 480.0 else 720.0), minf(room.y, height))
	_panel.position = ((size - _panel.size) / 2.0).round()
