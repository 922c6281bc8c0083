@tool
extends Container
## Centres its child, as wide as `max_width` and as tall as it needs to be, within the space it has.

@export_range(200, 1200, 1, "suffix:px") var max_width := 420.0
## A scrolling part of the child, which is given the room to show everything if there is room.
@export var scroll: ScrollContainer


func _ready() -> void:
	scroll.get_child(0).minimum_size_changed.connect(queue_sort)


func _notification(what: int) -> void:
	if what != NOTIFICATION_SORT_CHILDREN:
		return
	var child: Control = get_child(0)
	var content: Control = scroll.get_child(0)
	var height := child.get_combined_minimum_size().y + content.get_combined_minimum_size().y
	var wanted := Vector2(max_width, height).min(size)
	fit_child_in_rect(child, Rect2(((size - wanted) / 2.0).floor(), wanted))
