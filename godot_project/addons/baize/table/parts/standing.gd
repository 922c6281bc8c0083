@tool
extends RefCounted
## How a match stands, read alike from a BaizeGame's view and from a trick game's.

## The seats of each team, or each seat by itself.
var sides: Array[PackedInt32Array] = []
## Counted from 0.
var round_index: int
## 0 if the match goes on to a score.
var round_count: int
var target := 0
var is_round_over: bool
var is_over: bool
## By seat.
var round_scores := PackedInt32Array()
var totals: PackedInt32Array
## The seats that won the match, or else the round that is over.
var winners := PackedInt32Array()

## Whether each partner's score is the whole team's.
var _is_shared: bool


func _init(manager: Manager, view: Dictionary) -> void:
	_is_shared = view.get("partners_share_score", false)
	round_index = view.round
	is_over = view.match_over
	is_round_over = view.to_move < 0
	totals = view.match_scores
	var teams := totals.size()
	if "sides" in view:
		round_count = manager.rules.rounds
		round_scores = [view.sides[0].score, view.sides[1].score]
	else:
		target = manager.game.target_score
		round_count = 0 if target else manager.game.match_rounds
		round_scores = view.scores
		teams = mini(manager.game.team_count, teams) if manager.game.team_count else teams
	for team in teams:
		sides.append(PackedInt32Array(range(team, totals.size(), teams)))
	if "sides" in view and not is_over:
		winners = [0, 1] if view.winner < 0 else [view.winner]
	elif "sides" in view:
		winners = _find_best(totals, false)
	else:
		winners = view.winners if is_over else _find_best(round_scores, manager.game.lowest_wins)


func add_up(scores: PackedInt32Array, side: PackedInt32Array) -> int:
	var sum := 0
	for seat in side.slice(0, 1) if _is_shared else side:
		sum += scores[seat]
	return sum


func get_side(seat: int) -> PackedInt32Array:
	return sides[seat % sides.size()]


## A side's score in the match, with what it has so far in this round.
func count_score(seat: int) -> int:
	var side := get_side(seat)
	return add_up(totals, side) + (0 if is_round_over else add_up(round_scores, side))


## Whether several sides share the win.
func is_tied() -> bool:
	return winners.size() > get_side(winners[0]).size() if winners else false


## 1 if the seat has won, 0 if it has tied for the win, and otherwise -1.
func get_outcome(seat: int) -> int:
	return -1 if seat not in winners else 0 if is_tied() else 1


func _find_best(scores: PackedInt32Array, lowest_wins: bool) -> PackedInt32Array:
	var sums := sides.map(func(side: PackedInt32Array) -> int: return add_up(scores, side))
	var best: int = sums.min() if lowest_wins else sums.max()
	return range(scores.size()).filter(
		func(seat: int) -> bool: return sums[seat % sums.size()] == best
	)
