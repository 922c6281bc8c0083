extends CardAction
## Puts an archer on the wall at the lane's end.


func _can_perform(data: CardData, lane: Variant) -> bool:
	return game.can_post_archer(lane, data.properties.damage, data.properties.range)


func _perform_action(data: CardData, lane: Variant) -> void:
	game.post_archer(lane, data.properties.damage, data.properties.range)
