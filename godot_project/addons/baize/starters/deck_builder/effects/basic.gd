extends CardAction
## Does whatever the card has a number for. Most cards need no other script.


func _perform_action(_data: CardData, target: Variant) -> void:
	if get_card_number("damage"):
		for hit in _get_or("hits", 1):
			for foe: Control in [target] if target else game.get_foes():
				await game.hit(played_by, foe, use_card_number("damage", foe))
	played_by.block += _get_or("block", 0)
	played_by.health += _get_or("heal", 0)
	game.energy += _get_or("energy", 0)
	await game.draw_cards(_get_or("draw", 0))
	var count := _get_or("discard", 0)
	if count > 0:
		for card: Card in await game.choose(tr("Discard %d cards") % count, count):
			game.discards.add_item(card)


## Lasts on its target for the card's turns, and those left of its like there.
func _afflict() -> void:
	var turns: int = get_card_number("turns")
	for other in get_card_performer().get_lasting_effects():
		if other.get_script() == get_script() and other.played_target == played_target:
			turns += other.lasting_count
			other.end_lasting()
	# After strength has been added.
	lasting_order = 1
	start_lasting(turns, "round ended")


func _get_or(number: String, fallback: int) -> int:
	return fallback if get_card_number(number) == null else use_card_number(number, null)
