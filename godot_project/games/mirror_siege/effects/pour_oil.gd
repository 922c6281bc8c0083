extends CardAction
## Burns every attacker at the wall.


func _perform_action(data: CardData, lane: Variant) -> void:
	game.pour_oil(lane, data.properties.damage)
