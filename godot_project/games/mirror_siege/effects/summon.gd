extends CardAction
## Sends a unit down the lane.


func _can_perform(_data: CardData, lane: Variant) -> bool:
	return game.can_summon(lane)


func _perform_action(data: CardData, lane: Variant) -> void:
	var stats := data.properties
	game.summon(
		lane, data.id, stats.health, stats.get("damage", 0), stats.speed, stats.get("aura", 0)
	)
