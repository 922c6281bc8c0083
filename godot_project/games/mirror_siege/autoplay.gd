extends Node
## `--autoplay`: plays the first stage by itself, prints the outcome and quits, with 0 for a win.

const Game := preload("mirror_siege.gd")
const SEED := 1
const MOST_TURNS := 100

@onready var _game: Game = get_parent()


func _ready() -> void:
	_game.awaiting_player.connect(_take_turn, CONNECT_DEFERRED)


func _take_turn() -> void:
	var run := _game.run
	if run.get_phase() != "battle" or run.get_turn() > MOST_TURNS:
		var is_won := run.get_phase() == "draft"
		print("stage 1: %s on turn %d" % ["won" if is_won else "not won", run.get_turn()])
		get_tree().quit(0 if is_won else 1)
		return
	for card: Card in _game.hand.cards.duplicate():
		for lane in SiegeRun.LANES:
			if _game.play(card, lane):
				break
	_game.end_turn()
