extends "basic.gd"


func _perform_action(data: CardData, target: Variant) -> void:
	await super(data, target)
	_afflict()


func _modify_damage(amount: float, details: Dictionary) -> float:
	return amount * 1.5 if details.target == played_target else amount
