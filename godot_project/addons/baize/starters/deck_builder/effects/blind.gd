extends "basic.gd"


func _perform_action(_data: CardData, _target: Variant) -> void:
	_afflict()


func _modify_damage(amount: float, details: Dictionary) -> float:
	return amount * 0.75 if details.player == played_target else amount
