extends PanelContainer
## A seat's name and score. It lights up on that seat's turn.

@onready var _name: Label = %Name
@onready var _goal: Label = %Goal
@onready var _score: Label = %Score


## `side` is this seat's part of `Manager.get_view()`.
func show_seat(seat_name: String, side: Dictionary, to_move: bool) -> void:
	_name.text = seat_name
	_score.text = str(side.score)
	_goal.text = tr("Goal met") if side.score >= side.quota else tr("Goal: %d") % side.quota
	theme_type_variation = &"ActiveBadge" if to_move else &"Badge"
