extends "page.gd"
## Asks before a new game replaces an unfinished one.

signal new_game_requested

var game: String


func _ready() -> void:
	super()
	%Continue.pressed.connect(game_requested.emit.bind(game, true))
	%New.pressed.connect(new_game_requested.emit)


## Says whether a new game may cost a loss.
func show_cost(costs: bool) -> void:
	%Cost.visible = costs


func get_first_focus() -> Control:
	return %Continue
