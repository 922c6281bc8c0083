extends Node
## Keeps the buttons, the sounds and the line of advice in step with the match.

const BaizeSounds := preload("sounds.gd")
const NOTICE_SECONDS := 3.0
const PAD_BUTTONS: Dictionary[StringName, JoyButton] = {
	&"ui_accept": JOY_BUTTON_A, &"ui_cancel": JOY_BUTTON_B
}

var _advice := ""
var _hint := ""

@onready var _manager: Manager = %Manager
@onready var _status: Label = %Status
@onready var _notice: Timer = $Notice
@onready var _sounds: BaizeSounds = %Sounds


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		refresh()


func attend() -> void:
	%Hint.pressed.connect(_manager.request_hint)
	%Undo.pressed.connect(_manager.undo)
	_notice.timeout.connect(_show_advice)
	_manager.move_refused.connect(_on_move_refused)
	_manager.hint_ready.connect(_on_hint_ready)
	_manager.match_changed.connect(_drop_hint)
	_manager.card_played.connect(_on_card_played.unbind(2))
	_manager.seat_moved.connect(_on_seat_moved.unbind(1))
	_manager.table_reset.connect(_notice.stop)
	for changed: Signal in [_manager.turn_started, _manager.trick_won, _manager.trump_chosen]:
		changed.connect(refresh.unbind(1))
	for changed: Signal in [_manager.state_changed, _manager.card_played, _manager.seat_moved]:
		changed.connect(refresh.unbind(2))
	_manager.table_reset.connect(refresh)
	_manager.game_view_changed.connect(refresh)
	_manager.match_changed.connect(_enable_buttons)
	_connect_sounds()
	_bind_gamepad()
	_enable_buttons()


## Shows a line for a few seconds in place of the advice.
func say(text: String, is_error := false) -> void:
	_status.text = text
	_status.self_modulate = Color.WHITE
	if is_error:
		_status.self_modulate = _status.get_theme_color(&"font_color", &"ErrorLabel")
	_notice.start(NOTICE_SECONDS)


func refresh() -> void:
	var view := _manager.get_view()
	if view.is_empty() or not owner.board:
		return
	owner.board.show_view(view)
	_enable_buttons()
	_advice = owner.board.get_advice(view)
	if _notice.is_stopped():
		_show_advice()


func _enable_buttons() -> void:
	%Hint.disabled = _manager.get_awaited_seat() not in owner.players.list_people()
	%Undo.disabled = not _manager.can_undo()
	%LookBack.disabled = not owner.board or not owner.board.has_last_trick()


func _connect_sounds() -> void:
	_manager.round_started.connect(_play.bind(BaizeSounds.BaizeCue.SHUFFLE).unbind(1))
	_manager.zone_shuffled.connect(_play.bind(BaizeSounds.BaizeCue.SHUFFLE).unbind(1))
	_manager.card_dealt.connect(_play.bind(BaizeSounds.BaizeCue.DEAL).unbind(2))
	_manager.card_played.connect(_play.bind(BaizeSounds.BaizeCue.PLAY).unbind(2))
	_manager.trump_chosen.connect(_play.bind(BaizeSounds.BaizeCue.PLAY).unbind(1))
	_manager.move_refused.connect(_play.bind(BaizeSounds.BaizeCue.REFUSE).unbind(2))
	_manager.state_changed.connect(_on_state_changed)


func _play(cue: BaizeSounds.BaizeCue) -> void:
	if _manager.wait_scale > 0.0 or not owner.is_replaying():
		_sounds.play(cue)


## In a new project a gamepad moves the focus, but cannot press a button or close a dialog.
func _bind_gamepad() -> void:
	var is_pad := func(event: InputEvent) -> bool: return event is InputEventJoypadButton
	for action in PAD_BUTTONS:
		if not InputMap.action_get_events(action).any(is_pad):
			var press := InputEventJoypadButton.new()
			press.device = -1
			press.button_index = PAD_BUTTONS[action]
			InputMap.action_add_event(action, press)


func _on_state_changed(_from: Manager.State, to: Manager.State) -> void:
	if to == Manager.STATE_COLLECTING:
		_play(BaizeSounds.BaizeCue.COLLECT)


func _on_card_played() -> void:
	if not _manager.game:
		_notice.stop()


## A game's news outlasts the bots' moves, so that it can be read.
func _on_seat_moved(seat: int) -> void:
	if seat in owner.players.list_people() or owner.is_replaying():
		_notice.stop()


func _on_move_refused(_card: Card, reason: String) -> void:
	say(owner.players.name_seats(reason), true)


func _show_advice() -> void:
	_status.text = _advice
	_status.self_modulate = Color.WHITE


func _on_hint_ready(_move: String, chance: float) -> void:
	var text := tr("Try the glowing card: %d%% chance of winning the round")
	# An upright table has room for one line, and a BaizeGame's move may be no card.
	if owner.board.is_upright or _manager.game:
		text = tr("Hint: %d%% chance of winning the round")
	_hint = text % roundi(chance * 100.0)
	say(_hint)
	_notice.start(NOTICE_SECONDS * 3.0)


## A hint is about one position, whatever kind of move leaves it.
func _drop_hint() -> void:
	if _hint and _status.text == _hint:
		_notice.stop()
		_show_advice()
