extends Control
## Scales its first child, a hand of cards that is only for show, to fill this control.

@onready var _hand: Control = get_child(0)


func _ready() -> void:
	resized.connect(_fit)
	_fit()


func _fit() -> void:
	var room := size / _hand.size
	_hand.scale = Vector2.ONE * maxf(minf(room.x, room.y), 0.01)
	_hand.position = (size - _hand.size * _hand.scale) / 2.0
