extends "page.gd"
## Sets up a match of Hearts or another of the table games: the opponents, and how many play.

signal online_requested(game: String)

const Games := preload("../games.gd")
const List := preload("res://games/table_games/list.gd")
const TrickMatch := preload("../trick_match.gd")
# TRANSLATE
const ABOUT: Dictionary[String, String] = {
	"hearts": "Dodge the hearts and the queen of spades, or take them all and shoot the moon.",
	"spades": "Bid your tricks with a partner, and make them. Spades are always trump.",
	"euchre": "A quick partnership game of five tricks, in which two jacks rule.",
	"oh-hell": "Say how many tricks you will take, and take exactly that many.",
	"crazy-eights": "Match the suit or the rank, and be the first out. Eights are wild.",
	"gin-rummy": "Draw and discard until your cards make sets and runs, and then knock.",
}

var game := "hearts"


func _ready() -> void:
	title = Games.TITLES[game]
	%About.text = ABOUT[game]
	var rules := List.make(game)
	for seats in range(rules.min_seats, rules.max_seats + 1):
		var button := Button.new()
		button.name = "Seats%d" % seats
		button.text = str(seats)
		button.theme_type_variation = &"ChoiceButton"
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		%Seats.add_choice(button, seats)
	%Seats.columns = %Seats.get_child_count()
	%Seats.visible = %Seats.columns > 1
	%SeatsHeading.visible = %Seats.visible
	super()
	%Seats.chosen.connect(_choose_seats)
	%Opponent.chosen.connect(_choose_opponent)
	%Rules.pressed.connect(page_requested.emit.bind("how_to_play", {"game": game}))
	%Online.pressed.connect(online_requested.emit.bind(game))
	%Play.pressed.connect(game_requested.emit.bind(game, false))


func refresh() -> void:
	%Seats.select(List.get_chosen_seats(game))
	%Opponent.select(TrickMatch.get_choices().opponent)
	%AboutOpponent.text = %Opponent.get_selected().accessibility_description


func get_first_focus() -> Control:
	return %Play


func _choose_seats(seats: int) -> void:
	Preferences.choose("seats", Preferences.seats.merged({game: seats}, true))


func _choose_opponent(opponent: String) -> void:
	Preferences.choose("opponent", opponent)
	refresh()
