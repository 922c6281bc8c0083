@tool
extends Button
## A large button with a picture, a title and a line that says what is behind it.

@export var picture: Texture2D
@export var title := ""
@export var description := ""

## The height that it keeps even when its text needs less.
var least_height := 0.0:
	set(value):
		least_height = value
		_fit()

@onready var _content: Control = %Content


func _ready() -> void:
	%Picture.texture = picture
	%Title.text = title
	%Description.text = description
	if not Engine.is_editor_hint():
		accessibility_name = title
		_content.minimum_size_changed.connect(_fit)
		_fit()


func _fit() -> void:
	custom_minimum_size.y = maxf(least_height, _content.get_combined_minimum_size().y)
