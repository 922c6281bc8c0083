extends RefCounted
## Which flags each game takes after `--`. A game reads and checks their values itself.

const Games := preload("games.gd")

const USAGE_ERROR := Games.LaunchFlags.USAGE_ERROR
## Each flag's value, or "" if it takes none, and what it does.
const FLAGS: Dictionary[String, Array] = {
	"--help": ["", "Prints this list"],
	"--game": ["NAME", "Opens one of the games that are named above"],
	"--autoplay": ["", "Plays by itself, prints the result and exits"],
	"--seed": ["N", "Fixes the AIs' choices and, except on a network, the deals"],
	"--rules": ["RULES", "A game's or a preset's name, a rules file or a game code"],
	"--level": ["LEVEL", "The AI: random, classic, counter or expert"],
	"--rounds": ["N", "The length of the match"],
	"--record": ["FILE", "Writes the match there"],
	"--seats": ["N", "How many play"],
	"--host": ["PORT", "Referees, and plays seat 0"],
	"--serve": ["PORT", "Only referees; --rules may list several games, with commas"],
	"--join": ["ADDRESS:PORT", "Joins a host or a server"],
	"--bind": ["ADDRESS", "The IP address to listen on"],
	"--code": ["CODE", "The join code"],
	"--name": ["NAME", "The player's name"],
	"--websocket": ["", "WebSocket in place of ENet"],
	"--save-folder": ["FOLDER", "Where tables and seats are saved"],
	"--trust": ["FILE", "The certificate that a wss:// host must have"],
	"--behind-proxy": ["", "Takes each guest's address from the proxy's URL"],
	"--bots": ["N", "Gives the last N seats to bots"],
	"--bot-delay": ["SECONDS", "The least time that one takes over a move"],
	"--turn-clock": ["SECONDS", "The time for a move, before a bot stands in"],
	"--grace": ["SECONDS", "The same for a lost connection"],
	"--watch": ["", "Joins as a spectator"],
	"--new-table": ["", "Has the server open a table, and prints its code"],
	"--health": ["PORT", "Answers HTTP there with the server's counts"],
	"--keep": ["SECONDS", "How long a match that nobody attends is kept"],
	"--max-tables": ["N", "The most tables"],
	"--max-connections": ["N", "The most players and spectators"],
	"--max-per-address": ["N", "The most of either from one IP address"],
	"--code-prefix": ["LETTERS", "What the server's codes begin with"],
}
const FOR_ALL: Array[String] = ["--help", "--game"]
const FOR_TRICKS: Array[String] = [
	"--autoplay", "--seed", "--rules", "--level", "--rounds", "--record"
]
## On a network, these mean nothing without one of `Games.NETWORK_FLAGS`.
const FOR_A_ROLE: Array[String] = ["--autoplay", "--code", "--name", "--save-folder"]
## And these only beside some of them.
const NEEDS: Dictionary[String, Array] = {
	"--host or --serve":
	[
		"--bind",
		"--record",
		"--rules",
		"--rounds",
		"--behind-proxy",
		"--bots",
		"--bot-delay",
		"--turn-clock",
		"--grace",
		"--health",
		"--keep",
		"--max-connections",
		"--max-per-address",
	],
	"--serve": ["--max-tables", "--code-prefix"],
	"--join": ["--watch", "--new-table", "--trust"],
}


static func taken_by(game: String, is_online: bool) -> Array:
	if Games.is_table_game(game):
		return FLAGS.keys() if is_online else FOR_ALL + FOR_TRICKS + ["--seats"]
	match game:
		Games.TRICKS:
			return _all_but(["--seats"]) if is_online else FOR_ALL + FOR_TRICKS
		Games.MIRROR_SIEGE:
			return FOR_ALL + ["--autoplay"]
		Games.NETWORK:
			return _all_but(Array(Games.ROOM_FLAGS) + ["--seats"])
	return FOR_ALL


## What is wrong with these words as flags for `game`, a line for each mistake, or "".
static func check(words: PackedStringArray, game: String) -> String:
	var has_role := Games.LaunchFlags.names_any(words, Games.NETWORK_FLAGS)
	var problems := PackedStringArray()
	var value_may_follow := false
	for word in words:
		if not word.begins_with("--"):
			if not value_may_follow:
				problems.append('"%s" is neither a flag nor the value of one' % word)
			value_may_follow = false
			continue
		var flag := word.get_slice("=", 0)
		var is_switch: bool = flag in FLAGS and FLAGS[flag][0] == ""
		value_may_follow = word == flag and not is_switch
		if flag not in FLAGS:
			problems.append("%s: there is no such flag" % flag)
		elif flag not in taken_by(game, has_role):
			problems.append('%s: the game "%s" does not take it' % [flag, game])
		elif is_switch and word != flag:
			problems.append("%s: takes no value" % flag)
		elif game == Games.NETWORK and flag in FOR_A_ROLE and not has_role:
			problems.append("%s: needs one of %s" % [flag, ", ".join(Games.NETWORK_FLAGS)])
		elif (has_role or game == Games.NETWORK) and _find_need(flag, words, game):
			problems.append("%s: needs %s" % [flag, _find_need(flag, words, game)])
	return "\n".join(problems)


## The text of `--help`, in which neighbouring flags for the same games share a heading.
static func help() -> String:
	var lines := PackedStringArray(["Flags go after --, as --flag VALUE or --flag=VALUE."])
	lines.append("The games are %s." % ", ".join(Games.SCENES.keys()))
	var last_heading := ""
	for flag in FLAGS:
		var games := PackedStringArray()
		for game in Games.SCENES:
			if flag in taken_by(game, true):
				games.append(game)
		var heading := "\nFor %s:" % ("every game" if flag in FOR_ALL else ", ".join(games))
		if heading != last_heading:
			lines.append(heading)
			last_heading = heading
		lines.append("  %-24s%s" % ["%s %s" % [flag, FLAGS[flag][0]], FLAGS[flag][1]])
	return "\n".join(lines)


static func _all_but(others: Array) -> Array:
	return FLAGS.keys().filter(func(flag: String) -> bool: return flag not in others)


## The roles of which a flag needs one and has none, or "". A guest may name a table game.
static func _find_need(flag: String, words: PackedStringArray, game: String) -> String:
	for roles: String in NEEDS if flag != "--rules" or not Games.is_table_game(game) else {}:
		if flag in NEEDS[roles] and not Games.LaunchFlags.names_any(words, roles.split(" or ")):
			return roles
	return ""
