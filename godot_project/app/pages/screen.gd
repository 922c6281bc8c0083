extends Control
## What every screen of the app has: a place for the focus to start, and a shape to follow.

signal close_requested
## Asks for another page, by its file name, on top of this one and with these properties set.
signal page_requested(page: String, properties: Dictionary)
signal game_requested(game: String, resume: bool)

## Below this height a screen saves space.
const SHORT := 480.0


func _ready() -> void:
	resized.connect(_arrange)
	_arrange()
	_link_rows()
	for scroll: ScrollContainer in find_children("*", "ScrollContainer", true, false):
		# Following the first focus, which comes before the first layout, would scroll to nowhere.
		scroll.follow_focus = false
		scroll.draw.connect(scroll.set_follow_focus.bind(true), CONNECT_ONE_SHOT)


## Where the focus goes when a key or a gamepad is first used here.
func get_first_focus() -> Control:
	return find_next_valid_focus()


## Called each time the screen comes to the top.
func refresh() -> void:
	pass


func is_upright() -> bool:
	return size.x < maxf(size.y, 600.0)


func _arrange() -> void:
	pass


## Left and right keep to a row of buttons. By itself Godot prefers a wide control just above it.
func _link_rows() -> void:
	for row in find_children("*", "Container", true, false):
		if row is not GridContainer and row is not HBoxContainer:
			continue
		var columns: int = row.columns if row is GridContainer else row.get_child_count()
		for index in range(1, row.get_child_count()):
			var left := row.get_child(index - 1) as BaseButton
			var right := row.get_child(index) as BaseButton
			if left and right and index % columns != 0:
				left.focus_neighbor_right = left.get_path_to(right)
				right.focus_neighbor_left = right.get_path_to(left)
