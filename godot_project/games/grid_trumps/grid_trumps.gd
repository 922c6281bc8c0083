@tool
extends "res://addons/baize/table/table.gd"
## The addon's table, with the app's flags, settings and save. Set its properties before adding it.

const Saves := preload("saves.gd")
const LaunchFlags := preload("launch_flags.gd")

@export var opponent_level := AiPlayer.LEVEL_CLASSIC
## Rounds in a match, or 0 for as many as the rules say.
@export_range(0, 99) var rounds := 0

## Whether to take up the saved match, with its own rules and opponent.
var resume := false
## What the far seat is called. Empty names it after its level.
var opponent_name := "":
	set(value):
		opponent_name = value
		if is_node_ready():
			_name_opponent()
var opponent: AiPlayer:
	get:
		return players.get_bot(1)

@onready var _flags: LaunchFlags = %LaunchFlags


static func has_save() -> bool:
	return Saves.save_store().exists()


static func has_begun() -> bool:
	return Saves.summarise().get("begun", false)


func _ready() -> void:
	if Engine.is_editor_hint():
		super()
		return
	var problem := _flags.apply()
	if problem:
		printerr(problem)
		manager.auto_start = false
		get_tree().quit(LaunchFlags.USAGE_ERROR)
		return
	rules = rules if rules else GRID_TRUMPS
	if rounds > 0:
		rules = rules.duplicate()
		rules.rounds = rounds
	keeps_match = keeps_match and not _flags.is_autoplay()
	saved_match = BaizeSavedMatch.CONTINUE if resume else BaizeSavedMatch.REPLACE
	%Dialogs.shows_results = not _flags.is_autoplay()
	%Saves.notes = {"opponent": LaunchFlags.LEVELS[opponent_level]}
	_seat_opponent()
	super()
	# The save may have had other rules, and another opponent.
	rules = manager.rules
	opponent_level = Saves.level_in(%Saves.notes, opponent_level)
	_seat_opponent()
	lay_table()
	_name_opponent()
	Preferences.changed.connect(_follow_preferences)
	_follow_preferences()


func start_match() -> void:
	%Saves.notes = {"opponent": LaunchFlags.LEVELS[opponent_level]}
	_seat_opponent()
	super()


func _seat_opponent() -> void:
	players.set_player(1, players.NOVICE_BOT + opponent_level)


func _name_opponent() -> void:
	players.set_seat_name(1, opponent_name)
	%Hud.refresh()


func _follow_preferences() -> void:
	var cover := Preferences.get_cover()
	cover_picture = cover.pattern
	cover_picture_width = cover.pattern_width
	cover_grain = cover.grain
	cover_vignette = cover.vignette
	sound_vibrates = Preferences.haptics
	BaizeLooks.apply(self)
