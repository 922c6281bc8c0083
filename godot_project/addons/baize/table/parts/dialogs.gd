extends Control
## Opens the table's dialogs when their time comes: results, scores, help, and passing the device.

const BaizeSounds := preload("sounds.gd")
const BaizeStanding := preload("standing.gd")
## How long a BaizeGame's last cards stay in sight before the result covers them.
const LAST_LOOK_SECONDS := 1.2

## Whether results are shown at all.
var shows_results := true
## For a match online: what the buttons that leave do instead, and those that deal again.
var leave_action := Callable()
var onward_action := Callable()

## The person who has the device, where several share it, or -1.
var _holder := -1
var _is_counted := false

@onready var _manager: Manager = %Manager
@onready var _last_look: Timer = $LastLook


func _input(event: InputEvent) -> void:
	if %Warning.visible and event.is_action_pressed(&"ui_cancel"):
		%Warning.hide()
		accept_event()


func attend() -> void:
	%Menu.pressed.connect(_leave)
	%Help.pressed.connect(func() -> void: %HelpSheet.show_help(owner))
	%Scores.pressed.connect(_show_scores)
	%LookBack.pressed.connect(func() -> void: %LastTrickSheet.show_trick(owner))
	%ResultSheet.leave_requested.connect(_leave)
	%ResultSheet.next_round_requested.connect(_go_on.bind(_manager.next_round))
	%ResultSheet.rematch_requested.connect(_go_on.bind(rematch))
	%ResultSheet.replay_requested.connect(%Replay.open)
	%ResultSheet.scores_requested.connect(_show_scores)
	_manager.round_started.connect(_on_round_started.unbind(1))
	_manager.table_reset.connect(_close_result)
	_manager.round_over.connect(_on_round_over.unbind(1))
	_manager.match_over.connect(_on_match_over.unbind(1))
	_manager.game_view_changed.connect(_hand_over)
	_manager.rules_failed.connect(_on_rules_failed)
	_last_look.timeout.connect(show_result)
	$StartCheck.timeout.connect(_check_start)


## Closes them all, for a new match.
func reset() -> void:
	close_sheets()
	_manager.process_mode = PROCESS_MODE_INHERIT
	$StartCheck.start()
	_holder = -1


## From the top, so that each gives back what it covered.
func close_sheets() -> void:
	_last_look.stop()
	for index in range(get_child_count() - 1, -1, -1):
		if get_child(index).is_in_group(&"baize_sheets"):
			get_child(index).close()


## The same game again.
func rematch() -> void:
	_holder = -1
	owner.players.take_seats(owner.board.seats)
	_manager.viewing_seat = owner.players.find_first_person(owner.board.seats)
	%Saves.begin()
	_manager.start_match()


func show_result() -> void:
	var view := _manager.get_view()
	if view and view.to_move < 0 and shows_results and not owner.is_replaying():
		for sheet: Control in [%HelpSheet, %LastTrickSheet, %ScoreSheet]:
			sheet.close()
		%ResultSheet.show_result(owner, BaizeStanding.new(_manager, view))


func _leave() -> void:
	(leave_action if leave_action else owner.leave_requested.emit).call()


func _go_on(offline_action: Callable) -> void:
	(onward_action if onward_action else offline_action).call()


func _show_scores() -> void:
	var view := _manager.get_view()
	if view:
		%ScoreSheet.show_scores(owner, BaizeStanding.new(_manager, view), %Saves.round_scores)


func _on_round_started() -> void:
	_is_counted = _is_counted and owner.is_replaying()
	_close_result()


func _close_result() -> void:
	_last_look.stop()
	%ResultSheet.close()
	%ResultSheet.make_tiles(BaizeStanding.new(_manager, _manager.get_view()).sides.size())


func _on_round_over() -> void:
	if _manager.game and _manager.wait_scale > 0.0:
		_last_look.start(LAST_LOOK_SECONDS * _manager.wait_scale)
	else:
		show_result()


func _on_match_over() -> void:
	if _is_counted:
		return
	_is_counted = true
	var standing := BaizeStanding.new(_manager, _manager.get_view())
	var people: Array = owner.players.list_people()
	var is_lost := people.all(func(seat: int) -> bool: return seat not in standing.winners)
	%Sounds.play(BaizeSounds.BaizeCue.LOSE if is_lost else BaizeSounds.BaizeCue.WIN)
	if shows_results:
		owner.finished.emit(standing.get_outcome(people[0] if people else 0))


## Hides the table in the very frame in which the manager turns up another person's hand.
func _hand_over() -> void:
	var view := _manager.get_view()
	var people: Array = owner.players.list_people()
	if people.size() < 2 or view.is_empty() or owner.is_replaying():
		return
	if view.seat not in people:
		return
	if _manager.viewing_seat != view.seat:
		_manager.viewing_seat = view.seat
		%Hud.refresh()
	if view.seat == _holder or not owner.board.has_secrets(view):
		return
	_holder = view.seat
	owner.board.cover(true)
	var person: String = owner.players.get_seat_name(_holder)
	var answer := {tr("I am %s") % person: owner.board.cover.bind(false)}
	var text := tr("Only %s should see the cards that come next.") % person
	%QuestionSheet.ask(tr("Pass the device to %s") % person, text, answer)


## A match that cannot even start is only an error in the log, which a player does not see.
func _check_start() -> void:
	var is_expected := _manager.auto_start and _manager.can_process() and not _manager.can_save()
	if is_expected and _manager.state == Manager.STATE_IDLE and not %QuestionSheet.visible:
		var problem := "\n".join(_manager.rules.get_errors())
		if _manager.game:
			problem = _manager.deal_trial_view().get("problem", "")
		if problem:
			_on_rules_failed(problem)


func _on_rules_failed(message: String) -> void:
	%QuestionSheet.ask(tr("The game has stopped"), message, {tr("New match"): owner.start_match})
