extends RefCounted
## Writes "How to play" for any rules.

const BaizeNotation := preload("../parts/notation.gd")

var _rules: TrickRules


func _init(rules: TrickRules) -> void:
	# Read back from plain data, so that the cards are in their usual notation however they were typed.
	_rules = TrickRules.from_json(rules.to_json())


## Each heading with its paragraph, in reading order.
func sections() -> Dictionary[String, String]:
	return {
		tr("The aim"): " ".join(_aim()),
		tr("The cards"): " ".join(_cards()),
		tr("Trump"): " ".join(_trump()),
		tr("A trick"): " ".join(_trick()),
	}


func _aim() -> PackedStringArray:
	var lines: PackedStringArray = []
	var quotas := [_rules.chooser_quota, _rules.dealer_quota]
	var even: bool = quotas[0] == quotas[1]
	if _rules.scoring == TrickRules.SCORING_CARD_POINTS:
		lines.append(tr("Win tricks for the points in them: %s.") % _points())
		if even:
			lines.append(tr("A round is won with %d points.") % quotas[0])
		else:
			lines.append(tr("The first to lead needs %d points, and the dealer %d.") % quotas)
	elif even:
		lines.append(tr("A round is won with %d tricks.") % quotas[0])
	else:
		lines.append(tr("The first to lead needs %d tricks, and the dealer %d.") % quotas)
	if _rules.stock_size > 0 and not _rules.stock_tricks_count:
		lines.append(tr("Only the tricks played after the stock has run out count."))
	if _rules.rounds == 1:
		return lines
	lines.append(tr("A match is %d rounds, and the deal alternates.") % _rules.rounds)
	if _rules.match_scoring == TrickRules.MATCH_SCORING_TOTAL_SCORE:
		lines.append(tr("The higher total score wins it."))
	else:
		lines.append(tr("Whoever wins more rounds wins it."))
	return lines


func _cards() -> PackedStringArray:
	var slots := _rules.grid_rows * _rules.grid_columns
	var count := 4 * slots + 2 * _rules.hand_size + _rules.stock_size
	var ranks := " ".join(Array(_words(_rules.rank_order)).map(_rank))
	var lines: PackedStringArray = [
		tr("There are %d cards. From high to low: %s.") % [count, ranks]
	]
	if slots > 0:
		lines.append(tr("Each player has %d face-up cards, with a hidden one under each.") % slots)
		if _rules.turn_up == TrickRules.TURN_UP_AT_ONCE:
			lines.append(tr("A hidden card turns up as soon as it is uncovered."))
		else:
			lines.append(tr("An uncovered card turns up when the trick is over."))
	if _rules.hand_size > 0:
		lines.append(tr("Each player is dealt a hand of %d.") % _rules.hand_size)
	if _rules.hand_lock:
		lines.append(tr("It stays face down until they win a trick or have no other card left."))
	if _rules.stock_size > 0:
		lines.append(tr("The other %d cards are the stock.") % _rules.stock_size)
		lines.append(tr("A trick's winner draws its face-up card, and the loser the next one."))
	return lines


func _trump() -> PackedStringArray:
	var lines: PackedStringArray = []
	var permanent := ", ".join(Array(_words(_rules.permanent_trumps)).map(_card))
	match _rules.trump_rule:
		TrickRules.TRUMP_RULE_CANDIDATES:
			lines.append(
				tr("The first to lead picks a card in their front row: its suit is trump.")
			)
		TrickRules.TRUMP_RULE_NAMED:
			lines.append(tr("The first to lead names the trump suit."))
		TrickRules.TRUMP_RULE_TURNED:
			lines.append(tr("The suit of the first stock card is trump."))
		TrickRules.TRUMP_RULE_NO_TRUMP:
			lines.append(tr("No suit is trump."))
	if _rules.trump_rule in [TrickRules.TRUMP_RULE_CANDIDATES, TrickRules.TRUMP_RULE_NAMED]:
		if _rules.chooser_sees == TrickRules.SIGHT_HAND:
			lines.append(tr("They choose having seen only their hand."))
		elif _rules.chooser_sees == TrickRules.SIGHT_FRONT_ROW:
			lines.append(tr("They choose having seen only their front row."))
	if _rules.allow_no_trump and not permanent:
		lines.append(tr("They may also choose to play without trumps."))
	if permanent:
		lines.append(
			tr("These are always trumps, above all others, highest first: %s.") % permanent
		)
		lines.append(tr("They do not belong to their printed suit."))
		if _rules.allow_no_trump:
			lines.append(tr("In a Grand, they are the only trumps."))
	return lines


func _trick() -> PackedStringArray:
	var lines: PackedStringArray = [tr("Lead any of your face-up cards.")]
	var has_trumps: bool = (
		_rules.trump_rule != TrickRules.TRUMP_RULE_NO_TRUMP
		or _words(_rules.permanent_trumps).size() > 0
	)
	if _rules.must_trump and has_trumps:
		lines.append(
			tr("The other player must follow suit, or failing that play a trump, if able.")
		)
	else:
		lines.append(tr("The other player must follow suit if able, and otherwise plays anything."))
	if _rules.must_overtake:
		lines.append(tr("They must win the trick if they can."))
	if has_trumps:
		lines.append(tr("The higher trump wins, or without one the higher card of the suit led."))
	else:
		lines.append(tr("The higher card of the suit led wins."))
	lines.append(tr("The winner leads next."))
	return lines


func _points() -> String:
	var worths: PackedStringArray = []
	for rank: String in "AKQJT98765432":
		if _rules.card_points.get(rank, 0) > 0:
			worths.append("%s = %d" % [_rank(rank), _rules.card_points[rank]])
	return ", ".join(worths)


func _words(text: String) -> PackedStringArray:
	return text.to_upper().split(" ", false)


func _rank(rank: String) -> String:
	return "10" if rank == "T" else rank


func _card(card: String) -> String:
	return tr(BaizeNotation.SUITS[card.right(1)]) % _rank(card.left(-1))
