extends "res://addons/baize/table/online/flags.gd"
## Applies the flags after `--` to the table: `--autoplay`, `--seed N`, `--rules NAME_OR_FILE`,
## `--level NAME`, `--rounds N`, `--seats N` and `--record FILE`. `app/flags.gd` checks the rest,
## and the addon reads those of network play.

const CommandLine := preload("res://addons/baize/table/online/command_line.gd")
const TableGames := preload("res://games/table_games/list.gd")
const LARGEST_RULES_FILE := 1 << 20

@onready var _manager: Manager = %Manager


## The opponents' level in a save's notes.
static func level_in(notes: Dictionary, fallback: AiPlayer.Level) -> AiPlayer.Level:
	var level := LEVELS.find(str(notes.get("opponent")))
	return level as AiPlayer.Level if level >= 0 else fallback


## Returns what is wrong with the flags, or "" once they are applied.
func apply() -> String:
	var problems := [
		with_value("--seed", _set_seed),
		with_value("--rules", _set_rules),
		with_value("--rounds", _set_rounds),
		with_value("--seats", _set_seats),
		with_value("--level", take_level.bind(owner, &"opponent_level")),
	]
	if not names_any(flags, CommandLine.ROLES):
		problems.append(with_value("--record", _record_to))
		if is_autoplay():
			_start_autoplay()
	return list_problems(problems)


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


## A server may be given several, with commas between.
func _set_rules(text: String) -> String:
	var is_list := names_any(flags, ["--serve"]) and not FileAccess.file_exists(as_typed(text))
	var games: Array[Resource] = []
	for word in text.split(",") if is_list else PackedStringArray([text]):
		var found: Variant = _find_rules(word, owner.game or games)
		if found is String:
			return found
		games.append(found)
	if games.size() > 1 and names_any(flags, ["--code"]):
		return "--code makes one table, so it takes one game"
	if owner.game and text.get_slice(",", 0) != owner.game_name:
		return '"%s" is not %s' % [text, owner.game_name]
	if not owner.game:
		owner.rules = games[0]
	owner.online_more_games = games.slice(1)
	return ""


## A BaizeGame or a TrickRules, or else what is wrong with the text.
func _find_rules(text: String, may_be_table_game: bool) -> Variant:
	if may_be_table_game and text in TableGames.SCRIPTS:
		return TableGames.make(text)
	var presets := TrickRules.get_preset_names()
	if text in presets:
		return TrickRules.from_preset(text)
	var file := FileAccess.open(as_typed(text), FileAccess.READ)
	if not file and not TrickRules.get_code_error(text):
		return TrickRules.from_code(text)
	if not file or file.get_length() > LARGEST_RULES_FILE:
		return (
			'"%s" is neither a rules file, a game code nor one of %s' % [text, ", ".join(presets)]
		)
	var rules := TrickRules.from_json(file.get_as_text())
	if not rules:
		return '"%s" does not hold rules that can be played' % text
	return rules


func _record_to(path: String) -> String:
	_manager.match_changed.connect(_record.bind(as_typed_for_writing(path)))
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
	print_result(view.match_scores if owner.game else view.match_tricks)
	get_tree().quit()
