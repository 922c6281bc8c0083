extends CardAction


func _init() -> void:
	lasting_order = 1
	lasting_count = 1


func _modify_damage(amount: float, details: Dictionary) -> float:
	return amount * 2.0 if details.player == played_by else amount
