extends RefCounted
## The app's games that are a BaizeGame on the addon's table, and what their saves say.

const LaunchFlags := preload("res://games/grid_trumps/launch_flags.gd")
const Standing := preload("res://addons/baize/table/parts/standing.gd")

const SCENE := "res://games/table_games/table_games.tscn"
const SCRIPTS: Dictionary[String, String] = {
	"hearts": "res://addons/baize/games/hearts.gd",
	"spades": "res://addons/baize/games/spades.gd",
	"euchre": "res://addons/baize/games/euchre.gd",
	"oh-hell": "res://addons/baize/games/oh_hell.gd",
	"crazy-eights": "res://games/table_games/crazy_eights.gd",
	"gin-rummy": "res://games/table_games/gin_rummy.gd",
}
const USUAL_SEATS := 4


static func make(game: String) -> BaizeGame:
	return load(SCRIPTS[game]).new()


## The game whose records carry this id, or "".
static func find_by_id(id: String) -> String:
	return id.replace("_", "-") if id.replace("_", "-") in SCRIPTS else ""


## How many seats the player last chose for a game, within its range.
static func get_chosen_seats(game: String) -> int:
	var seats: Variant = Preferences.seats.get(game)
	var rules := make(game)
	return clampi(seats if seats is int else USUAL_SEATS, rules.min_seats, rules.max_seats)


static func get_save_path(game: String) -> String:
	return "user://%s.json" % game.replace("-", "_")


static func save_store(game: String) -> SaveStore:
	return SaveStore.create(get_save_path(game), "baize-game")


## Erases the save if its match is over, and then gives its summary. Otherwise that is empty.
static func take_finished(game: String) -> Dictionary:
	var summary := summarise(game) if save_store(game).exists() else {}
	if "outcome" not in summary:
		return {}
	save_store(game).erase()
	return summary


## The saved match's opponents' `level`, whether the player has `begun` it by a move, and its
## `outcome` if it is over. Empty unless the save is sound.
static func summarise(game: String) -> Dictionary:
	var path := get_save_path(game)
	var probe := Manager.new()
	probe.game = make(game)
	var summary := {}
	if probe.load_match(path) and probe.load_status == SaveStore.STATUS_LOADED:
		var rounds: Array = JSON.parse_string(FileAccess.get_file_as_string(path)).rounds
		summary.level = LaunchFlags.level_in(probe.save_notes, AiPlayer.LEVEL_CLASSIC)
		summary.begun = rounds.size() > 1 or rounds[0].moves.any(_is_players)
		if probe.get_view().match_over:
			summary.outcome = Standing.new(probe, probe.get_view()).get_outcome(0)
	probe.free()
	return summary


static func _is_players(move: String) -> bool:
	return move.begins_with("0 ")
