extends MarginContainer
## Steps through the match that has just ended, on the table itself.

const BaizeNotation := preload("notation.gd")
const BaizeTimeline := preload("timeline.gd")
const GAP := 8.0
## From this width the comment stands beside the controls.
const WIDE_BAR := 700.0

## Null unless the replay is open.
var replay: MatchReplay

var _marks: Array[int] = []
var _reviewed := 0.0
## The manager's own settings, while the replay has others.
var _kept := {}

@onready var _manager: Manager = %Manager
@onready var _above: MarginContainer = %SafeArea
@onready var _lines: BoxContainer = %ReplayLines
@onready var _timeline: BaizeTimeline = %Timeline


func _input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel") and not _is_covered():
		accept_event()
		close()


func attend() -> void:
	%CloseReplay.pressed.connect(close)
	%Back.pressed.connect(func() -> void: _timeline.value -= 1)
	%Forward.pressed.connect(func() -> void: _timeline.value += 1)
	%NextMark.pressed.connect(_go_to_next_mark)
	_timeline.value_changed.connect(_seek)
	_manager.turn_started.connect(_light_better_card.unbind(1))
	for changed: Signal in [resized, _above.theme_changed, visibility_changed]:
		changed.connect(_make_room)


func open() -> void:
	%ResultSheet.close()
	_show_bar(true)
	for setting: String in ["autosave_path", "wait_scale", "auto_advance"]:
		_kept[setting] = _manager.get(setting)
	_manager.autosave_path = ""
	_manager.wait_scale = 0.0
	owner.players.seat_bots(true)
	_marks = []
	_reviewed = 0.0
	replay = MatchReplay.new()
	replay.manager = _manager
	replay.review_progressed.connect(_on_review_progressed)
	add_child(replay)
	replay.open_match(_manager)
	_timeline.marks = _marks
	_timeline.set_value_no_signal(0)
	_timeline.max_value = replay.get_step_count() - 1
	_describe()
	%Forward.grab_focus()


## Goes back to the result, as soon as the cards have caught up with the end of the match.
func close() -> void:
	if not replay or _manager.match_over.is_connected(_reopen_result):
		return
	var last := replay.get_step_count() - 1
	if replay.current_step == last and _manager.state == Manager.STATE_MATCH_OVER:
		_reopen_result([])
	else:
		_manager.wait_scale = 0.0
		_manager.match_over.connect(_reopen_result)
		replay.seek(last)


## Gives the table back to its players, wherever the replay has got to.
func stop() -> void:
	if not replay:
		return
	if _manager.match_over.is_connected(_reopen_result):
		_manager.match_over.disconnect(_reopen_result)
	remove_child(replay)
	replay.queue_free()
	replay = null
	for setting: String in _kept:
		_manager.set(setting, _kept[setting])
	owner.players.seat_bots()
	_show_bar(false)


func _reopen_result(_scores: PackedInt32Array) -> void:
	stop()
	%ResultSheet.reopen()


func _show_bar(is_shown: bool) -> void:
	visible = is_shown
	for part: Control in [%PlayButtons, %Status, %Menu]:
		part.visible = not is_shown and (part != %Menu or owner.shows_leave_button)
	%CloseReplay.visible = is_shown


func _is_covered() -> bool:
	return %Forward.get_focus_mode_with_override() == FOCUS_NONE


func _make_room() -> void:
	_lines.vertical = size.x < WIDE_BAR
	for side: StringName in [&"margin_left", &"margin_right", &"margin_bottom"]:
		add_theme_constant_override(side, _above.get_theme_constant(side))
	_above.offset_bottom = -_lines.get_combined_minimum_size().y - GAP if visible else 0.0


## One step on is played out, unless the table is still busy with the last.
func _seek(to: float) -> void:
	var at_rest := _manager.get_awaited_seat() >= 0
	_manager.wait_scale = 1.0 if at_rest and int(to) == replay.current_step + 1 else 0.0
	replay.seek(int(to))
	_describe()


func _go_to_next_mark() -> void:
	_timeline.value = _marks[_marks.bsearch(replay.current_step, false) % _marks.size()]


func _on_review_progressed(fraction: float) -> void:
	var count := replay.get_step_count()
	for index in range(roundi(_reviewed * count), roundi(fraction * count)):
		if replay.get_step(index).better:
			_marks.append(index)
	_reviewed = fraction
	_timeline.marks = _marks
	_describe()
	_light_better_card()


func _describe() -> void:
	var step := replay.get_step(replay.current_step)
	%Comment.text = tr("End of round %d") % (step.round + 1)
	if step.move:
		%Comment.text = _comment_on_move(step) if _manager.game else _comment_on_trick(step)
	%Comment.theme_type_variation = &"ErrorLabel" if step.better else &"TableLabel"
	%NextMark.disabled = _marks.is_empty()
	%NextMark.text = str(_marks.size()) if _reviewed == 1.0 else "%d%%" % (_reviewed * 100.0)


func _comment_on_move(step: Dictionary) -> String:
	var move := BaizeNotation.describe_any(step.move)
	if step.better:
		var facts := _list_facts(step, move, BaizeNotation.describe_any(step.better))
		return tr("%s: %d%% to win.\n%s was better: %d%%.") % facts
	return tr("Next, %s: %s") % [owner.players.get_seat_name(step.seat), move]


func _comment_on_trick(step: Dictionary) -> String:
	var move := BaizeNotation.describe(step.move)
	var chooses := BaizeNotation.is_trump_choice(step.move)
	if step.better:
		var facts := _list_facts(step, move, BaizeNotation.describe(step.better))
		if chooses:
			return tr("You chose %s: %d%% to win.\n%s was better: %d%%.") % facts
		return tr("You played the %s: %d%% to win.\nThe %s was better: %d%%.") % facts
	if owner.players.is_you(step.seat):
		return (tr("Next, you choose %s") if chooses else tr("Next, you play the %s")) % move
	var line := tr("Next, %s chooses %s") if chooses else tr("Next, %s plays the %s")
	return line % [owner.players.get_seat_name(step.seat), move]


func _list_facts(step: Dictionary, move: String, better: String) -> Array:
	return [move, roundi(step.chance * 100.0), better, roundi(step.better_chance * 100.0)]


func _light_better_card() -> void:
	var better: String = replay.get_step(replay.current_step).better if replay else ""
	if not better or _manager.get_awaited_seat() < 0:
		return
	var named := better.substr(better.find(":") + 1).get_slice(">", 0).split(",")
	for card: Card in owner.board.list_cards():
		if card.face_up and BaizeNotation.name_card(card) in named:
			card.highlighted = true
