extends Control
## The table for Grid Trumps and every other trick game. Set its properties before adding it.

## The player wants to leave the table.
signal leave_requested
## A match has ended: 1 won, 0 drawn, -1 lost.
signal finished(outcome: int)

const Saves := preload("saves/saves.gd")
const LaunchFlags := preload("launch_flags.gd")
# TRANSLATE
const LEVEL_NAMES: Array[String] = ["Novice", "Classic", "Counter", "Expert"]

## The game. Empty plays Grid Trumps.
@export var rules: TrickRules
@export var opponent_level := AiPlayer.LEVEL_CLASSIC
## Rounds in a match, or 0 for as many as the rules say.
@export_range(0, 99) var rounds := 0
## Whether the match is saved after every move, for Continue.
@export var keeps_match := true

## Whether to take up the saved match, with its own rules and opponent.
var resume := false
## What the far seat is called. Empty names it after its level.
var opponent_name := "":
	set(value):
		opponent_name = value
		if is_node_ready():
			_name_opponent()

@onready var manager: Manager = %Manager
@onready var opponent: AiPlayer = %Opponent
@onready var _flags: LaunchFlags = %LaunchFlags
@onready var _sounds: Sounds = %Sounds


static func has_save() -> bool:
	return Saves.save_store().exists()


static func has_begun() -> bool:
	return Saves.summarise().get("begun", false)


func _ready() -> void:
	# The scene is saved at 1280x720 so that the editor shows it as players see it.
	set_anchors_and_offsets_preset(PRESET_FULL_RECT)
	if rules:
		manager.rules = rules
	if rounds > 0:
		manager.rules = manager.rules.duplicate()
		manager.rules.rounds = rounds
	opponent.level = opponent_level
	var problem := _flags.apply(opponent)
	if not problem:
		problem = %Saves.attend(self, _flags)
	if problem:
		printerr(problem)
		manager.auto_start = false
		get_tree().quit(LaunchFlags.USAGE_ERROR)
		return
	_name_opponent()
	_connect_manager()
	_connect_buttons()
	_connect_sounds()
	%Layout.arrange_for(manager.rules)
	_enable_buttons()


## Shows a line of plain text to the player for a few seconds.
func say(text: String, is_error := false) -> void:
	%Hud.say(text, is_error)


func _name_opponent() -> void:
	var by_level := is_instance_valid(opponent) and not opponent_name
	%Hud.opponent_name = tr(LEVEL_NAMES[opponent.level]) if by_level else opponent_name
	%Hud.refresh()


func _connect_manager() -> void:
	manager.round_started.connect(_clear_table.unbind(1))
	manager.table_reset.connect(_clear_table)
	manager.round_over.connect(_on_round_over.unbind(1))
	manager.match_over.connect(_on_match_over)
	manager.state_changed.connect(_enable_buttons.unbind(2))
	manager.turn_started.connect(_enable_buttons.unbind(1))
	manager.match_changed.connect(_enable_buttons)


func _connect_buttons() -> void:
	%Menu.pressed.connect(leave_requested.emit)
	%Help.pressed.connect(func() -> void: %HelpSheet.show_rules(manager.rules))
	%Hint.pressed.connect(manager.request_hint)
	%Undo.pressed.connect(manager.undo)
	%ResultSheet.leave_requested.connect(leave_requested.emit)
	%ResultSheet.next_round_requested.connect(manager.next_round)
	%ResultSheet.rematch_requested.connect(manager.start_match)


func _connect_sounds() -> void:
	manager.round_started.connect(_sounds.play.bind(Sounds.Cue.SHUFFLE).unbind(1))
	manager.card_dealt.connect(_sounds.play.bind(Sounds.Cue.DEAL).unbind(2))
	manager.card_played.connect(_sounds.play.bind(Sounds.Cue.PLAY).unbind(2))
	manager.trump_chosen.connect(_sounds.play.bind(Sounds.Cue.PLAY).unbind(1))
	manager.move_refused.connect(_sounds.play.bind(Sounds.Cue.REFUSE).unbind(2))
	manager.state_changed.connect(_on_state_changed)


func _clear_table() -> void:
	%ResultSheet.close()
	%Layout.arrange_for(manager.rules)


func _enable_buttons() -> void:
	%Hint.disabled = manager.get_awaited_seat() != manager.viewing_seat
	%Undo.disabled = not manager.can_undo()


func _on_state_changed(_from: Manager.State, to: Manager.State) -> void:
	if to == Manager.STATE_COLLECTING:
		_sounds.play(Sounds.Cue.COLLECT)


func _on_round_over() -> void:
	if _flags.is_autoplay():
		return
	%HelpSheet.close()
	var view := manager.get_view()
	%ResultSheet.show_result(view, manager.viewing_seat, %Hud.opponent_name, manager.rules)


func _on_match_over(scores: PackedInt32Array) -> void:
	var outcome := signi(scores[manager.viewing_seat] - scores[1 - manager.viewing_seat])
	_sounds.play(Sounds.Cue.LOSE if outcome < 0 else Sounds.Cue.WIN)
	if not _flags.is_autoplay():
		finished.emit(outcome)
