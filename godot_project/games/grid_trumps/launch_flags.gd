extends Node
## Applies the flags after `--` to the table: `--autoplay`, `--seed N`, `--rules NAME_OR_FILE`,
## `--level NAME`, `--rounds N`, `--seats N` and `--record FILE`. `app/flags.gd` checks the rest.

const LEVELS: Array[String] = ["random", "classic", "counter", "expert"]
const USAGE_ERROR := 2
const LARGEST_RULES_FILE := 1 << 20

var flags := OS.get_cmdline_user_args()

@onready var _manager: Manager = %Manager


## The engine has moved into the project's folder, but a path is meant from where it was typed.
static func as_typed(path: String) -> String:
	return path if path.is_absolute_path() else OS.get_environment("PWD").path_join(path)


## The value of the flag at `index`, or "": what follows its `=`, or the next word if it is no flag.
static func value_at(words: PackedStringArray, index: int) -> String:
	if "=" in words[index]:
		return words[index].substr(words[index].find("=") + 1)
	var next := words[index + 1] if index + 1 < words.size() else ""
	return "" if next.begins_with("--") else next


## The opponents' level in a save's notes.
static func level_in(notes: Dictionary, fallback: AiPlayer.Level) -> AiPlayer.Level:
	var level := LEVELS.find(str(notes.get("opponent")))
	return level as AiPlayer.Level if level >= 0 else fallback


## Returns what is wrong with the flags, or "" once they are applied.
func apply() -> String:
	var problems: PackedStringArray = [
		with_value("--seed", _set_seed),
		with_value("--rules", _set_rules),
		with_value("--rounds", _set_rounds),
		with_value("--seats", _set_seats),
		with_value("--level", _set_level),
		with_value("--record", _record_to),
	]
	if is_autoplay():
		_start_autoplay()
	return "\n".join(Array(problems).filter(func(problem: String) -> bool: return problem != ""))


func is_autoplay() -> bool:
	return "--autoplay" in flags


## Hands a flag's value, if it is there, to `take`. Returns what is wrong with it, or "".
func with_value(flag: String, take: Callable) -> String:
	for index in flags.size():
		if flags[index].get_slice("=", 0) != flag:
			continue
		var value := value_at(flags, index)
		var problem: String = take.call(value) if value else "needs a value"
		return "%s: %s" % [flag, problem] if problem else ""
	return ""


func _set_seed(text: String) -> String:
	if not text.is_valid_int() or text.length() > 18 or text.to_int() < 0:
		return '"%s" is not a whole number from 0 up, of at most 18 digits' % text
	_manager.deal_seed = text.to_int()
	return ""


func _set_rounds(text: String) -> String:
	if not text.is_valid_int() or text.length() > 2 or text.to_int() < 1:
		return '"%s" is not a number from 1 to 99' % text
	owner.rounds = text.to_int()
	return ""


func _set_seats(text: String) -> String:
	var counts := range(owner.game.min_seats, owner.game.max_seats + 1) if owner.game else [2]
	var allowed := PackedStringArray(counts)
	if text not in allowed:
		return '"%s" is not one of %s' % [text, ", ".join(allowed)]
	owner.seats = text.to_int()
	return ""


func _set_level(text: String) -> String:
	var level := LEVELS.find(text.to_lower())
	if level < 0:
		return '"%s" is not one of %s' % [text, ", ".join(LEVELS)]
	owner.opponent_level = level as AiPlayer.Level
	return ""


func _set_rules(text: String) -> String:
	if owner.game:
		return "" if text == owner.game_name else '"%s" is not %s' % [text, owner.game_name]
	var presets := TrickRules.get_preset_names()
	if text in presets:
		owner.rules = TrickRules.from_preset(text)
		return ""
	var file := FileAccess.open(as_typed(text), FileAccess.READ)
	if not file and not TrickRules.get_code_error(text):
		owner.rules = TrickRules.from_code(text)
		return ""
	if not file or file.get_length() > LARGEST_RULES_FILE:
		return (
			'"%s" is neither a rules file, a game code nor one of %s' % [text, ", ".join(presets)]
		)
	var rules := TrickRules.from_json(file.get_as_text())
	if not rules:
		return '"%s" does not hold rules that can be played' % text
	owner.rules = rules
	return ""


func _record_to(path: String) -> String:
	_manager.match_changed.connect(_record.bind(as_typed(path)))
	return ""


func _record(path: String) -> void:
	if not owner.is_replaying():
		_manager.save_match(path, false)


func _start_autoplay() -> void:
	var stand_in := AiPlayer.new()
	stand_in.name = "Autoplayer"
	stand_in.manager = _manager
	stand_in.seat = _manager.viewing_seat
	stand_in.level = owner.opponent_level
	add_child(stand_in)
	_manager.auto_advance = true
	_manager.match_over.connect(_report.unbind(1), CONNECT_DEFERRED)
	if DisplayServer.get_name() == "headless":
		_manager.wait_scale = 0.0


func _report() -> void:
	var view := _manager.get_view()
	var scores := PackedStringArray(Array(view.match_scores if owner.game else view.match_tricks))
	print("result: " + (" " if scores.size() > 2 else "-").join(scores))
	get_tree().quit()
