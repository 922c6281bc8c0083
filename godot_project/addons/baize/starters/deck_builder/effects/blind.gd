extends CardAction


func _perform_action(_data: CardData, _target: Variant) -> void:
	lasting_order = 1
	start_lasting(get_card_number("turns"), "round ended")


func _modify_damage(amount: float, details: Dictionary) -> float:
	return amount * 0.75 if details.player == played_target else amount
