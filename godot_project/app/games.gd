extends RefCounted
## The games behind the front door. `docs/app.md` says what a game's scene must offer.

const LaunchFlags := preload("res://games/grid_trumps/launch_flags.gd")

const TRICKS := "tricks"
const MIRROR_SIEGE := "mirror-siege"
const FREECELL := "freecell"
const NETWORK := "network"

const SCENES: Dictionary[String, String] = {
	TRICKS: "res://games/grid_trumps/grid_trumps.tscn",
	MIRROR_SIEGE: "res://games/mirror_siege/mirror_siege.tscn",
	FREECELL: "res://games/freecell/freecell.tscn",
	NETWORK: "res://games/grid_trumps/online/online.tscn",
}
# TRANSLATE
const TITLES: Dictionary[String, String] = {
	TRICKS: "Trick games",
	MIRROR_SIEGE: "Mirror Siege",
	FREECELL: "FreeCell",
	NETWORK: "Play a friend",
}
const NETWORK_FLAGS: Array[String] = ["--host", "--join", "--serve"]


static func exists(game: String) -> bool:
	# A browser has no ENet.
	if game == NETWORK and OS.has_feature("web"):
		return false
	return game in SCENES and ResourceLoader.exists(SCENES[game])


static func has_save(game: String) -> bool:
	if not exists(game):
		return false
	var script := _script_of(game)
	return script.has_method(&"has_save") and script.call(&"has_save")


## Whether a new game in place of a begun one counts as a loss. A friend's match is never replaced
## from here: its lobby opens first.
static func can_be_given_up(game: String) -> bool:
	return game != NETWORK and _script_of(game).has_method(&"has_begun")


## Whether the player has moved in the game's save.
static func has_begun(game: String) -> bool:
	return can_be_given_up(game) and has_save(game) and _script_of(game).call(&"has_begun")


## The game that Continue opens: the last one played if it is unfinished, else any that is.
static func find_unfinished() -> String:
	for game: String in [Preferences.last_game] + SCENES.keys():
		if has_save(game):
			return game
	return ""


## The game that the words after `--` ask for, or "". Flags that name none mean the trick table.
static func named_by(flags: PackedStringArray) -> String:
	for index in flags.size():
		if flags[index].get_slice("=", 0) == "--game":
			var game := LaunchFlags.value_at(flags, index)
			return game if game else "?"
	if names_any(flags, NETWORK_FLAGS):
		return NETWORK
	return TRICKS if flags else ""


## Whether the words after `--` hold one of `wanted`, with or without a value.
static func names_any(flags: PackedStringArray, wanted: Array[String]) -> bool:
	for flag in flags:
		if flag.get_slice("=", 0) in wanted:
			return true
	return false


static func _script_of(game: String) -> Script:
	return load(SCENES[game].get_basename() + ".gd")
