extends RefCounted
## What the front door needs to know of the saved trick match.

const LaunchFlags := preload("launch_flags.gd")
const SAVE_PATH := "user://match.json"


static func save_store() -> SaveStore:
	return SaveStore.create(SAVE_PATH, "baize-match")


## The saved match's `title`, its opponent's `level`, and whether it has `begun`, which takes two
## moves, as the first may be the opponent's. Empty unless the save is sound.
static func summarise() -> Dictionary:
	var probe := Manager.new()
	var summary := {}
	if probe.load_match(SAVE_PATH) and probe.load_status == SaveStore.STATUS_LOADED:
		var rounds: Array = JSON.parse_string(FileAccess.get_file_as_string(SAVE_PATH)).rounds
		summary.title = probe.rules.title
		summary.level = LaunchFlags.level_in(probe.save_notes, AiPlayer.LEVEL_CLASSIC)
		summary.begun = not rounds.is_empty() and rounds[0].get("moves", []).size() >= 2
	probe.free()
	return summary
