extends Control
## The first turn's two signs, one over each half of the field.

const Field := preload("../field/field.gd")

@onready var _field: Field = get_parent()


func _ready() -> void:
	_field.resized.connect(_place)
	for sign_board: Control in get_children():
		sign_board.minimum_size_changed.connect(_place, CONNECT_DEFERRED)
	_place()


func _place() -> void:
	var geometry := _field.geometry
	for half in get_child_count():
		var sign_board: Control = get_child(half)
		var width := geometry.lane_width * 2.9 if geometry.is_upright else geometry.length * 0.44
		sign_board.size = Vector2(minf(width, 400.0), 0.0)
		var centre := geometry.lane_area(1 + half * geometry.HALF).get_center()
		sign_board.position = (centre - sign_board.size / 2.0).round()
