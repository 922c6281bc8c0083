extends CardAction


func _modify_damage(amount: float, details: Dictionary) -> float:
	return amount + get_card_number("strength") if details.player == played_by else amount
