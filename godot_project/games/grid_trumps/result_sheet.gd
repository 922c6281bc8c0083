extends "sheet.gd"
## The result of a round or a match, and the way on from it.

signal next_round_requested
signal rematch_requested
signal leave_requested

var _match_over := false

@onready var _onward: Button = %Onward


func _ready() -> void:
	super()
	_onward.pressed.connect(_go_on)
	%Leave.pressed.connect(leave_requested.emit)


## `view` is `Manager.get_view()` at the end of a round.
func show_result(view: Dictionary, near: int, opponent_name: String, rules: TrickRules) -> void:
	var totals: Array = [view.match_scores[near], view.match_scores[1 - near]]
	var scores: Array = [view.sides[near].score, view.sides[1 - near].score]
	var by_points := rules.scoring == TrickRules.SCORING_CARD_POINTS
	var this_round := (
		tr("Points this round: %d–%d") if by_points else tr("Tricks this round: %d–%d")
	)
	_match_over = view.match_over
	if _match_over:
		var titles := [tr("The match is drawn"), tr("You win the match"), tr("You lose the match")]
		%Verdict.text = titles[signi(totals[0] - totals[1])]
	elif view.winner < 0:
		%Verdict.text = tr("The round is drawn")
	else:
		%Verdict.text = tr("You win the round") if view.winner == near else tr("You lose the round")
	var shown := totals if _match_over and rules.rounds > 1 else scores
	%NearTotal.text = str(shown[0])
	%FarTotal.text = str(shown[1])
	%FarName.text = opponent_name
	%Detail.visible = rules.rounds > 1
	%Detail.text = this_round % scores if _match_over else tr("The match stands at %d–%d") % totals
	_onward.text = tr("Rematch") if _match_over else tr("Next round")
	open(_onward)


func _go_on() -> void:
	(rematch_requested if _match_over else next_round_requested).emit()
