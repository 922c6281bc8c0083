extends Control
## What the table keeps of a match: its save, its record, its last trick and its replay.

const LaunchFlags := preload("../launch_flags.gd")
const SAVE_PATH := "user://match.json"
const REPLAY_SCENE := "res://games/grid_trumps/saves/replay.tscn"

var _table: Control
var _manager: Manager
var _opponent: AiPlayer
var _reported: PackedStringArray = []

@onready var _look: Button = %LookBack
@onready var _replay: Button = %Replay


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
		summary.level = _level_in(probe.save_notes, AiPlayer.LEVEL_CLASSIC)
		summary.begun = not rounds.is_empty() and rounds[0].get("moves", []).size() >= 2
	probe.free()
	return summary


static func _level_in(notes: Dictionary, fallback: AiPlayer.Level) -> AiPlayer.Level:
	var level := LaunchFlags.LEVELS.find(str(notes.get("opponent")))
	return level as AiPlayer.Level if level >= 0 else fallback


func _input(event: InputEvent) -> void:
	if %Warning.visible and event.is_action_pressed(&"ui_cancel"):
		%Warning.hide()
		accept_event()


## Joins a table whose rules and opponent are set. Returns what is wrong with `--record`, or "".
func attend(table: Control, flags: LaunchFlags) -> String:
	_table = table
	_manager = table.manager
	_opponent = table.opponent
	_add_buttons()
	%CloseWarning.pressed.connect(%Warning.hide)
	_manager.save_failed.connect(_on_save_failed)
	var problem := flags.with_value("--record", _record_to)
	if problem or flags.is_autoplay() or not table.keeps_match:
		return problem
	_manager.save_notes = {"opponent": LaunchFlags.LEVELS[_opponent.level]}
	_manager.autosave_path = SAVE_PATH
	_manager.match_over.connect(func(_scores: PackedInt32Array) -> void: save_store().erase())
	if table.resume:
		_resume()
	return ""


func _add_buttons() -> void:
	for sheet: Control in [%LastTrickSheet, %RecoverySheet]:
		sheet.table = _table.get_node("SafeArea")
	_look.reparent(_table.get_node("%PlayButtons"), false)
	_look.pressed.connect(_look_back)
	var row: Control = _table.get_node("%ResultButtons")
	_replay.owner = null
	_replay.get_parent().remove_child(_replay)
	row.add_sibling(_replay)
	_replay.pressed.connect(_open_replay)
	_manager.state_changed.connect(_enable_buttons.unbind(2))
	_manager.table_reset.connect(_enable_buttons)
	_manager.round_over.connect(%LastTrickSheet.close.unbind(1))


func _enable_buttons() -> void:
	var view := _manager.get_view()
	_look.disabled = view.is_empty() or view.sides[0].tricks + view.sides[1].tricks == 0
	_replay.visible = _manager.state == Manager.STATE_MATCH_OVER and _manager.can_save()


func _look_back() -> void:
	%LastTrickSheet.show_trick(_manager.get_view(), _table.get_node("%Hud").opponent_name)


func _record_to(path: String) -> String:
	_manager.match_changed.connect(_manager.save_match.bind(LaunchFlags.as_typed(path), false))
	return ""


func _resume() -> void:
	var loaded := _manager.load_match(SAVE_PATH)
	if loaded:
		_opponent.level = _level_in(_manager.save_notes, _opponent.level)
		_table.opponent_level = _opponent.level
		_table.rules = _manager.rules
	if _manager.load_message:
		printerr(_manager.load_details)
		_manager.process_mode = PROCESS_MODE_DISABLED
		%RecoverySheet.answered.connect(_on_recovery_answered)
		%RecoverySheet.leave_requested.connect(_table.leave_requested.emit)
		%RecoverySheet.explain(_manager.load_message, loaded)


func _on_recovery_answered(use_previous: bool) -> void:
	_manager.process_mode = PROCESS_MODE_INHERIT
	if not use_previous:
		_manager.start_match()


## Each problem is reported once, as it will come again with every move.
func _on_save_failed(message: String, details: String) -> void:
	if message in _reported:
		return
	_reported.append(message)
	printerr(details)
	%WarningText.text = tr("%s, so this match is not being saved. You can play on.") % tr(message)
	%Warning.show()


func _open_replay() -> void:
	var viewer: Control = (load(REPLAY_SCENE) as PackedScene).instantiate()
	viewer.source = _manager
	viewer.opponent_name = _table.get_node("%Hud").opponent_name
	viewer.leave_requested.connect(_close_replay.bind(viewer), CONNECT_DEFERRED | CONNECT_ONE_SHOT)
	_show_table(false)
	add_child(viewer)


func _close_replay(viewer: Control) -> void:
	viewer.queue_free()
	_show_table(true)
	_replay.grab_focus()


func _show_table(shown: bool) -> void:
	for part: String in ["Backdrop", "SafeArea", "%ResultSheet"]:
		_table.get_node(part).visible = shown
