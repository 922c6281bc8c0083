extends RefCounted
## The player's results, kept as named tallies: one for each game, one for each opponent, and ALL.

signal save_failed(message: String, details: String)

const PATH := "user://statistics.json"
const ALL := "all"
const EMPTY: Dictionary[String, int] = {
	"won": 0, "drawn": 0, "lost": 0, "streak": 0, "best_streak": 0
}

## What was wrong with the file, for the player, or nothing.
var load_problem := ""

var _file := SaveStore.create(PATH, "baize-statistics", 1)
var _tallies: Dictionary


func _init() -> void:
	_file.save_failed.connect(_on_save_failed)
	_tallies = _file.load_checked(_find_fault)
	load_problem = _file.message


## Counts one result (1 won, 0 drawn, -1 lost) in ALL and in each named tally.
func record(outcome: int, names: Array[String]) -> void:
	for name: String in names + [ALL]:
		var tally := get_tally(name)
		tally[["lost", "drawn", "won"][signi(outcome) + 1]] += 1
		tally.streak = tally.streak + 1 if outcome > 0 else 0
		tally.best_streak = maxi(tally.best_streak, tally.streak)
		_tallies[name] = tally
	_file.save(_tallies)


## A copy, with the keys of EMPTY.
func get_tally(name: String) -> Dictionary:
	var tally: Dictionary = _tallies.get(name, {})
	return tally.merged(EMPTY)


func count_played(name: String) -> int:
	var tally := get_tally(name)
	return tally.won + tally.drawn + tally.lost


func clear() -> void:
	_tallies = {}
	_file.save(_tallies)


func _on_save_failed(message: String, details: String) -> void:
	save_failed.emit(message, details)


func _find_fault(stored: Dictionary) -> String:
	for name: String in stored:
		if stored[name] is not Dictionary:
			return "%s is not a tally" % name
		for count: Variant in stored[name].values():
			if count is not int or count < 0:
				return "%s holds something that is not a count" % name
	return ""
