extends "basic.gd"


func _perform_action(data: CardData, target: Variant) -> void:
	await super(data, target)
	# After strength has been added.
	lasting_order = 1
	start_lasting(get_card_number("turns"), "round ended")


func _modify_damage(amount: float, details: Dictionary) -> float:
	return amount * 1.5 if details.target == played_target else amount
