extends CardAction


func _when_hit(details: Dictionary) -> void:
	if details.target == played_by:
		await game.sting(details.player, get_card_number("sting"))
