@tool
extends "built_in.gd"
## Hearts, for three to five seats. The lowest score wins once somebody reaches the target.

## Where three cards go before each round. `rotate` takes left, right, across and none in turn.
## Only four seats can pass across.
@export_enum("rotate", "left", "across", "right", "none") var passing := "rotate"
## Whether the jack of diamonds takes 10 off the score of the seat that wins it.
@export var jack_of_diamonds := false


func _init() -> void:
	_set_up("hearts", "Hearts", 3, 5)
	lowest_wins = true
	target_score = 100


func _get_built_in_rules() -> String:
	return "hearts"


func _get_seat_note(view: Dictionary, seat: int) -> String:
	if view.values.phase == "passing":
		return tr("Choosing") if seat in view.seats_to_move else tr("Ready")
	return tr("Took %d · %d pts") % [view.values.tricks[seat], view.values.points[seat]]


func _get_announcement(news: String, value: Variant, names: PackedStringArray) -> String:
	if news == "received" and value:
		return tr("You get the {card_%s}, the {card_%s} and the {card_%s}") % value
	var shooter := _find_feat(value, "moons", true) if news == "scored" else -1
	return tr("%s shot the moon!") % names[shooter] if shooter >= 0 else ""


func _get_help() -> Dictionary:
	var help := {
		tr("The aim"):
		_describe_aim(
			tr("Each heart that you take costs 1 point, and the queen of spades 13."),
			tr("The lowest score wins once somebody reaches {0}.")
		),
		tr("Passing"):
		tr(
			(
				"Before the play, choose three cards to give away. The line above your hand says "
				+ "where they go. High spades and high hearts are good ones to be rid of."
			)
		),
		tr("The play"):
		tr(
			(
				"The lowest club leads. Follow the suit that was led if you can. The highest card "
				+ "of that suit wins the trick, and leads to the next. No points may be thrown on "
				+ "the first trick, and no heart may be led until a heart or the queen of spades "
				+ "has been played, unless you hold nothing else."
			)
		),
		tr("Shooting the moon"):
		tr("Take all the hearts and the queen, and you score 0 while the others each score 26."),
	}
	if passing == "none":
		help.erase(tr("Passing"))
	if jack_of_diamonds:
		help[tr("House rule")] = tr("The jack of diamonds takes 10 points off your score.")
	return help
