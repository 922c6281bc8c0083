extends RefCounted
## Tells the player why a move is not allowed.

const Rules := preload("rules.gd")

var _rules: Rules


func _init(rules: Rules) -> void:
	_rules = rules


## Why the run from `card` cannot go on `pool`.
func for_drop(card: Card, pool: Pile) -> String:
	if pool in _rules.columns:
		if not _rules.fits(card, pool):
			return tr("A card goes on one that is one higher and of the other colour.")
		var limit := _rules.longest_move(pool)
		return (
			tr_n("There is room to move %d card.", "There is room to move %d cards.", limit) % limit
		)
	if pool in _rules.cells:
		return tr("A free cell holds one card.")
	if _rules.fits(card, pool):
		return tr("Cards go to a foundation one at a time.")
	if pool.get_item_count() == 0:
		return tr("A foundation starts with an ace.")
	return tr("A foundation takes the next card of its suit.")


## Why `card` cannot be picked up, or nothing.
func for_lift(card: Card) -> String:
	if card.owner_pool in _rules.foundations:
		return tr("A card on a foundation stays there.")
	if Rules.run_from(card).is_empty():
		return tr("Move the cards on top of it first.")
	return ""


## Why none of `choices`, which are the columns or else the foundations and cells, takes `card`.
func for_send(card: Card, choices: Array[Pile]) -> String:
	if for_lift(card):
		return for_lift(card)
	if choices == _rules.columns:
		for column in choices:
			if column != card.owner_pool and _rules.fits(card, column):
				return for_drop(card, column)
		return tr("No column takes that card.")
	if card != card.owner_pool.get_top_item():
		return tr("Move the cards on top of it first.")
	if card.owner_pool in _rules.cells:
		return tr("No foundation takes that card yet.")
	return tr("No foundation takes that card yet, and the free cells are full.")
