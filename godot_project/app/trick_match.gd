extends RefCounted
## Turns the player's choices into the trick table's properties, and a table into its tallies.

const Saves := preload("res://games/grid_trumps/saves.gd")
const INVENTED := "invented"
const OPPONENT_TALLY := "against-"
# TRANSLATE
const VARIANTS: Dictionary[String, String] = {
	"grid-trumps": "Grid Trumps",
	"german-whist": "German Whist",
	"saat-aath": "Saat Aath",
	"officers-skat": "Officers' Skat",
	INVENTED: "Invented games",
}
## In the order of `AiPlayer.Level`.
# TRANSLATE
const OPPONENTS: Dictionary[String, String] = {
	"random": "Novice",
	"classic": "Classic",
	"counter": "Counter",
	"expert": "Expert",
}
const ROUNDS: Array[int] = [1, 2, 4, 6]


## The invented game that the player last chose, or null.
static func find_invented() -> TrickRules:
	var code := Preferences.invented_code
	return null if TrickRules.get_code_error(code) else TrickRules.from_code(code)


## The stored variant, opponent and rounds, with the default for any that is not on offer.
static func get_choices() -> Dictionary:
	var usable := {
		"variant":
		(
			Preferences.variant in VARIANTS
			and (Preferences.variant != INVENTED or find_invented() != null)
		),
		"opponent": Preferences.opponent in OPPONENTS,
		"rounds": Preferences.rounds in ROUNDS,
	}
	var choices := {}
	for setting: String in usable:
		choices[setting] = (
			Preferences.get(setting) if usable[setting] else Preferences.DEFAULTS[setting]
		)
	return choices


static func get_chosen_level() -> int:
	return OPPONENTS.keys().find(get_choices().opponent)


static func chosen_properties() -> Dictionary:
	var choices := get_choices()
	return {
		"rules":
		find_invented() if choices.variant == INVENTED else TrickRules.from_preset(choices.variant),
		"opponent_level": get_chosen_level(),
		"rounds": choices.rounds,
	}


static func tallies_for(table: Node) -> Array[String]:
	var manager: Manager = table.get(&"manager")
	return _tallies(manager.rules.title, table.get(&"opponent_level"))


static func tallies_for_save() -> Array[String]:
	var saved := Saves.summarise()
	return _tallies(saved.title, saved.level)


static func tally_against(level: int) -> String:
	return OPPONENT_TALLY + OPPONENTS.keys()[level]


static func _tallies(title: String, level: int) -> Array[String]:
	var variant: Variant = VARIANTS.find_key(title)
	return [variant if variant else INVENTED, tally_against(level)]
