extends "sheet.gd"
## The result of a round or a match, and the ways on from it.

signal next_round_requested
signal rematch_requested
signal replay_requested
signal scores_requested
signal leave_requested

const BaizeScoreSheet := preload("score_sheet.gd")
const BaizeStanding := preload("../parts/standing.gd")
const TILE := preload("score_tile.tscn")
const TILE_WIDTH := 88.0

var _match_over := false

@onready var _onward: Button = %Onward


func _ready() -> void:
	super()
	_onward.pressed.connect(_go_on)
	%Leave.pressed.connect(leave_requested.emit)
	%Replay.pressed.connect(replay_requested.emit)
	%Scores.pressed.connect(scores_requested.emit)


## One for each side. They are made ahead, so that the end of a round makes no node.
func make_tiles(count: int) -> void:
	while %Totals.get_child_count() > count:
		%Totals.get_child(-1).free()
	while %Totals.get_child_count() < count:
		%Totals.add_child(TILE.instantiate())
	widest = maxf(420.0, count * (TILE_WIDTH + 8.0) + 32.0)
	_fit()


func show_result(table: Control, standing: BaizeStanding) -> void:
	var manager: Manager = table.manager
	var is_long := standing.round_count != 1
	_match_over = standing.is_over
	%Verdict.text = _judge(table, standing)
	var sides := standing.sides.duplicate()
	sides.sort_custom(_comes_first.bind(manager.viewing_seat))
	var shown := standing.totals if _match_over and is_long else standing.round_scores
	make_tiles(sides.size())
	for index in sides.size():
		var tile: Control = %Totals.get_child(index)
		var has_won: bool = sides[index][0] in standing.winners
		tile.theme_type_variation = &"ActiveBadge" if has_won else &"Inset"
		tile.get_node("%Total").text = str(standing.add_up(shown, sides[index]))
		tile.get_node("%Name").text = BaizeScoreSheet.name_side(table, sides[index])
	%Detail.visible = is_long
	%Detail.text = _describe(table, standing, sides)
	%Leave.visible = table.shows_leave_button
	%Replay.visible = _match_over and manager.can_save()
	%Scores.visible = is_long
	%Others.visible = is_long or %Replay.visible
	_onward.text = tr("Rematch") if _match_over else tr("Next round")
	if not visible:
		open(_onward)


## Shows the same result again, after its replay.
func reopen() -> void:
	open(%Replay)


func _fit() -> void:
	super()
	var tiles := maxi(%Totals.get_child_count(), 1)
	var fitting := floori((_panel.custom_minimum_size.x - 24.0) / TILE_WIDTH * 1.25)
	%Totals.columns = (
		tiles if tiles <= fitting else ceili(tiles / ceilf(tiles / maxf(fitting, 1.0)))
	)


func _comes_first(side: PackedInt32Array, other: PackedInt32Array, viewer: int) -> bool:
	return viewer in side if viewer in side or viewer in other else side[0] < other[0]


func _judge(table: Control, standing: BaizeStanding) -> String:
	var people: Array = table.players.list_people()
	var outcome := standing.get_outcome(people[0]) if people.size() == 1 else -1
	var lines := [tr("The round is drawn"), tr("You win the round"), tr("You lose the round")]
	if _match_over:
		lines = [tr("The match is drawn"), tr("You win the match"), tr("You lose the match")]
	if standing.sides.size() == 1:
		var ending := tr("You win") if standing.winners else tr("Game over")
		return ending if _match_over else tr("End of round %d") % (standing.round_index + 1)
	if standing.is_tied():
		return lines[2] if people.size() == 1 and outcome < 0 else lines[0]
	if (
		outcome > 0
		or standing.winners.is_empty()
		or (people.size() == 1 and table.board.seats == 2)
	):
		return lines[outcome]
	var names := BaizeScoreSheet.name_side(table, standing.winners)
	if _match_over:
		return tr_n("%s wins the match", "%s win the match", standing.winners.size()) % names
	return tr_n("%s wins the round", "%s win the round", standing.winners.size()) % names


func _describe(table: Control, standing: BaizeStanding, sides: Array[PackedInt32Array]) -> String:
	var manager: Manager = table.manager
	var scores := standing.round_scores if _match_over else standing.totals
	var sums := sides.map(
		func(side: PackedInt32Array) -> String: return str(standing.add_up(scores, side))
	)
	if sides.size() > 2:
		for index in sides.size():
			sums[index] = BaizeScoreSheet.name_side(table, sides[index]) + "\u00a0" + sums[index]
	var line := ("–" if sums.size() == 2 and "-" not in "".join(sums) else ", ").join(sums)
	if not _match_over:
		return tr("The match stands at %s") % line
	if manager.game or manager.rules.scoring == TrickRules.SCORING_CARD_POINTS:
		return tr("Points this round: %s") % line
	return tr("Tricks this round: %s") % line


func _go_on() -> void:
	(rematch_requested if _match_over else next_round_requested).emit()
