extends CardAction


func _when_drawn() -> void:
	await game.sting(game.get_random_foe(), get_card_number("sting"))
