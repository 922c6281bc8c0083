extends Node
## A user's game with nothing but the addon's table. It takes the app's `--game` and `--join`.

const TABLE := preload("res://addons/baize/table/table.tscn")
const FIGHT := preload("res://addons/baize/starters/deck_builder/fight.tscn")
const GAMES := {
	"hearts": preload("res://addons/baize/games/hearts.gd"),
	"crazy-eights": preload("res://examples/crazy_eights/crazy_eights.gd"),
}


func _ready():
	var flags := OS.get_cmdline_user_args()
	var table := TABLE.instantiate()
	if "--game" in flags:
		table.game = GAMES[flags[flags.find("--game") + 1]].new()
		table.game.target_score = 0
		table.game.match_rounds = 1
	else:
		table.rules = TrickRules.from_preset("grid-trumps")
		table.rules.rounds = 1
	for seat in range(1, 4):
		var bots = table.players
		bots.set_player(seat, bots.EXPERT_BOT if "expert" in flags else bots.COUNTER_BOT)
	table.plays_online = "--join" in flags
	table.get_node("%Manager").deal_seed = -1 if table.plays_online else 1
	add_child(table)
