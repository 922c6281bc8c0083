extends CardAction


func _when_turn_ended() -> void:
	played_by.block += use_card_number("block", null)
