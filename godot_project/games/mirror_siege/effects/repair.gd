extends CardAction
## Restores a damaged castle.


func _can_perform(_data: CardData, lane: Variant) -> bool:
	return game.can_repair(lane)


func _perform_action(data: CardData, lane: Variant) -> void:
	game.repair(lane, data.properties.repair)
