extends "page.gd"
## The player's results: totals, then a row for each game and opponent that has been played.

const Games := preload("../games.gd")
const Statistics := preload("../statistics.gd")
const TrickMatch := preload("../trick_match.gd")
const ROW := preload("../widgets/tally_row.tscn")

var statistics: Statistics


func _ready() -> void:
	super()
	%Reset.pressed.connect(_ask.bind(true))
	%Keep.pressed.connect(_ask.bind(false))
	%Erase.pressed.connect(_erase)


func refresh() -> void:
	var played := statistics.count_played(Statistics.ALL)
	var all := statistics.get_tally(Statistics.ALL)
	%Played.text = str(played)
	%Won.text = "%d%%" % roundi(100.0 * all.won / played) if played else "–"
	%Streak.text = str(all.best_streak)
	%Nothing.visible = played == 0
	_actions.visible = played > 0
	_fill(%ByGame, TrickMatch.VARIANTS.merged(Games.TITLES), "")
	_fill(%ByOpponent, TrickMatch.OPPONENTS, TrickMatch.OPPONENT_TALLY)


func _arrange() -> void:
	super()
	%Tables.vertical = is_upright()


## Replaces the rows under a section's heading.
func _fill(section: Control, titles: Dictionary, prefix: String) -> void:
	for row: Node in section.get_children().slice(1):
		row.free()
	for key: String in titles:
		if statistics.count_played(prefix + key) > 0:
			var row := ROW.instantiate()
			section.add_child(row)
			row.show_tally(titles[key], statistics.get_tally(prefix + key))
	section.visible = section.get_child_count() > 1


func _ask(asking: bool) -> void:
	var focused: bool = %Reset.has_focus() or %Keep.has_focus()
	%Reset.visible = not asking
	%Keep.visible = asking
	%Erase.visible = asking
	if focused:
		(%Keep if asking else %Reset).grab_focus()


func _erase() -> void:
	statistics.clear()
	refresh()
