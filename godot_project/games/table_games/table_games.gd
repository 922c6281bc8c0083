@tool
extends "res://app/table/app_table.gd"
## The app's table for the games in `list.gd`.

const List := preload("list.gd")

## Which of them it plays.
var game_name := "hearts":
	set(value):
		game_name = value
		game = List.make(value)


func _ready() -> void:
	if not Engine.is_editor_hint():
		game = game if game else List.make(game_name)
		if not plays_online:
			finished.connect(func(_outcome: int) -> void: List.take_finished(game_name))
	super()


func _settle_rules() -> void:
	save_path = List.get_save_path(game_name)


func _take_up_rules() -> void:
	game = manager.game
	seats = seats if plays_online else manager.seats
