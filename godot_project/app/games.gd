extends RefCounted
## The games behind the front door. `docs/app.md` says what a game's scene must offer.

const LaunchFlags := preload("res://games/grid_trumps/launch_flags.gd")
const TableGames := preload("res://games/table_games/list.gd")

const TRICKS := "tricks"
const MIRROR_SIEGE := "mirror-siege"
const FREECELL := "freecell"
const NETWORK := "network"

const SCENES: Dictionary[String, String] = {
	TRICKS: "res://games/grid_trumps/grid_trumps.tscn",
	MIRROR_SIEGE: "res://games/mirror_siege/mirror_siege.tscn",
	FREECELL: "res://games/freecell/freecell.tscn",
	NETWORK: "res://games/grid_trumps/online/online.tscn",
	"hearts": TableGames.SCENE,
	"spades": TableGames.SCENE,
	"euchre": TableGames.SCENE,
	"oh-hell": TableGames.SCENE,
	"crazy-eights": TableGames.SCENE,
	"gin-rummy": TableGames.SCENE,
}
# TRANSLATE
const TITLES: Dictionary[String, String] = {
	TRICKS: "Trick games",
	MIRROR_SIEGE: "Mirror Siege",
	FREECELL: "FreeCell",
	NETWORK: "Play a friend",
	"hearts": "Hearts",
	"spades": "Spades",
	"euchre": "Euchre",
	"oh-hell": "Oh Hell",
	"crazy-eights": "Crazy Eights",
	"gin-rummy": "Gin Rummy",
}
const NETWORK_FLAGS: Array[String] = ["--host", "--join", "--serve"]
## A trick game is played as it was released, with no waiting room, unless it has one of these.
const ROOM_FLAGS: Array[String] = [
	"--bots",
	"--bot-delay",
	"--turn-clock",
	"--grace",
	"--watch",
	"--new-table",
	"--health",
	"--keep",
	"--max-tables",
	"--max-connections",
	"--max-per-address",
	"--code-prefix",
]


static func exists(game: String) -> bool:
	return game in SCENES and ResourceLoader.exists(SCENES[game])


## Whether it is one of those that are a BaizeGame on the addon's table.
static func is_table_game(game: String) -> bool:
	return game in TableGames.SCRIPTS


static func has_save(game: String) -> bool:
	if not exists(game):
		return false
	if is_table_game(game):
		return TableGames.save_store(game).exists()
	var script := _script_of(game)
	return script.has_method(&"has_save") and script.call(&"has_save")


## Whether a new game in place of a begun one counts as a loss. A friend's match is never replaced
## from here: its lobby opens first.
static func can_be_given_up(game: String) -> bool:
	return is_table_game(game) or (game != NETWORK and _script_of(game).has_method(&"has_begun"))


## Whether the player has moved in the game's save.
static func has_begun(game: String) -> bool:
	if is_table_game(game):
		return has_save(game) and TableGames.summarise(game).get("begun", false)
	return can_be_given_up(game) and has_save(game) and _script_of(game).call(&"has_begun")


## The game that Continue opens: the last one played if it is unfinished, else any that is.
static func find_unfinished() -> String:
	for game: String in [Preferences.last_game] + SCENES.keys():
		if has_save(game):
			return game
	return ""


## The game that the words after `--` ask for, or "". Flags that name none mean the trick table,
## unless `--rules` names a table game and no file.
static func named_by(flags: PackedStringArray) -> String:
	var game := TRICKS if flags else ""
	var rules := _value_of(flags, "--rules")
	rules = "" if FileAccess.file_exists(LaunchFlags.as_typed(rules)) else rules
	var first := rules.get_slice(",", 0)
	var has_room := is_table_game(first) or "," in rules or LaunchFlags.names_any(flags, ROOM_FLAGS)
	if LaunchFlags.names_any(flags, ["--game"]):
		game = _value_of(flags, "--game")
		game = game if game else "?"
	elif LaunchFlags.names_any(flags, NETWORK_FLAGS) and not has_room:
		game = NETWORK
	return first if game == TRICKS and is_table_game(first) else game


## The games to try at a host that names this one. A trick game may have a waiting room, or not.
static func named_by_host(game_id: String) -> Array:
	if game_id == "baize-tricks":
		return [TRICKS, NETWORK]
	return [TableGames.find_by_id(game_id)].filter(is_table_game)


static func _script_of(game: String) -> Script:
	return load(SCENES[game].get_basename() + ".gd")


static func _value_of(flags: PackedStringArray, wanted: String) -> String:
	for index in flags.size():
		if flags[index].get_slice("=", 0) == wanted:
			return LaunchFlags.value_at(flags, index)
	return ""
