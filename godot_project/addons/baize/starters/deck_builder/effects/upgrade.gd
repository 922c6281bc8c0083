extends "basic.gd"
## A card's row names the number that an upgrade changes, and what it becomes.


func _perform_action(data: CardData, target: Variant) -> void:
	await super(data, target)
	for card: Card in await game.choose(tr("Upgrade a card"), 1, _can_upgrade):
		card.values[card.data.properties.upgrade] = card.data.properties.upgrade_to
		card.values.name_suffix = "+"
		card.pose_scale = Vector2.ONE * 1.3
		await card.create_tween().tween_property(card, "pose_scale", Vector2.ONE, 0.3).finished


func _can_upgrade(card: Card) -> bool:
	return "upgrade" in card.data.properties and "name_suffix" not in card.values
