extends "page.gd"
## Sets up a trick match: the game, the opponent and the length.

const Games := preload("../games.gd")
const TrickMatch := preload("../trick_match.gd")


func _ready() -> void:
	super()
	%Variant.chosen.connect(_choose.bind("variant"))
	%Opponent.chosen.connect(_choose.bind("opponent"))
	%Rounds.chosen.connect(_choose.bind("rounds"))
	%Surprise.pressed.connect(page_requested.emit.bind("surprise", {}))
	%Play.pressed.connect(game_requested.emit.bind(Games.TRICKS, false))


func refresh() -> void:
	var invented := TrickMatch.find_invented()
	%Invented.visible = invented != null
	if invented:
		%Invented.text = invented.title
	var choices := TrickMatch.get_choices()
	%Variant.select(choices.variant)
	%Opponent.select(choices.opponent)
	%Rounds.select(choices.rounds)
	%AboutVariant.text = %Variant.get_selected().accessibility_description
	%AboutOpponent.text = %Opponent.get_selected().accessibility_description


func get_first_focus() -> Control:
	return %Play


func _choose(value: Variant, setting: String) -> void:
	Preferences.choose(setting, value)
	refresh()
