@tool
extends "res://app/table/app_table.gd"
## The app's table for the two-seat trick games.

const Saves := preload("saves.gd")

## What the far seat is called. Empty names it after its level.
var opponent_name := "":
	set(value):
		opponent_name = value
		if is_node_ready():
			_name_opponent()
var opponent: AiPlayer:
	get:
		return players.get_bot(1)


static func has_save() -> bool:
	return Saves.save_store().exists()


static func has_begun() -> bool:
	return Saves.summarise().get("begun", false)


func _settle_rules() -> void:
	rules = rules if rules else GRID_TRUMPS
	rules = rules.duplicate() if rounds > 0 else rules


func _take_up_rules() -> void:
	rules = manager.rules
	_name_opponent()


func _name_opponent() -> void:
	players.set_seat_name(1, opponent_name)
	%Hud.refresh()
