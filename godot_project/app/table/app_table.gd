@tool
@abstract
extends "res://addons/baize/table/table.gd"
## The addon's table, with the app's flags, settings and save. Set its properties before adding it.

const LaunchFlags := preload("res://games/grid_trumps/launch_flags.gd")

@export var opponent_level := AiPlayer.LEVEL_CLASSIC
## Rounds in a match, or 0 for as many as the rules say.
@export_range(0, 99) var rounds := 0

## Whether to take up the saved match, with its own rules and opponents.
var resume := false

@onready var _flags: LaunchFlags = %LaunchFlags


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
	_settle_rules()
	for each: Resource in (
		[game if game else rules] + Array(online_more_games) if rounds > 0 else []
	):
		_set_length(each)
	online_bot_level = opponent_level
	keeps_match = keeps_match and not _flags.is_autoplay()
	saved_match = BaizeSavedMatch.CONTINUE if resume else BaizeSavedMatch.REPLACE
	%Dialogs.shows_results = not _flags.is_autoplay()
	_seat_opponents()
	super()
	if online:
		online.offers_offline = false
	# The save may have had other rules, and other opponents.
	opponent_level = LaunchFlags.level_in(%Saves.notes, opponent_level)
	_seat_opponents()
	_take_up_rules()
	lay_table()
	Preferences.changed.connect(_follow_preferences)
	_follow_preferences()


func start_match() -> void:
	_seat_opponents()
	super()


## Sets the game that the properties and the flags ask for.
@abstract func _settle_rules() -> void

## Makes the properties agree with the manager's match.
@abstract func _take_up_rules() -> void


func _set_length(of_game: Resource) -> void:
	if of_game is TrickRules:
		of_game.rounds = rounds
	else:
		of_game.target_score = 0
		of_game.match_rounds = rounds


func _seat_opponents() -> void:
	%Saves.notes = {"opponent": LaunchFlags.LEVELS[opponent_level]}
	for seat in range(1, players.MOST_SEATS):
		players.set_player(seat, players.NOVICE_BOT + opponent_level)


func _follow_preferences() -> void:
	var cover := Preferences.get_cover()
	cover_picture = cover.pattern
	cover_picture_width = cover.pattern_width
	cover_grain = cover.grain
	cover_vignette = cover.vignette
	sound_vibrates = Preferences.haptics
	BaizeLooks.apply(self)
