extends Node
## Saves a table's match after every move, with its players and scores, and takes it up again.

## Each finished round's scores by seat. A round that a save does not tell of is empty.
var round_scores: Array[PackedInt32Array] = []
## Plain data that is kept with the match, beside the table's own.
var notes := {}

## Whether a person has been asked to move, which reaches the disk with that move.
var _is_begun := false
var _reported: PackedStringArray = []

@onready var _manager: Manager = %Manager


func attend() -> void:
	%CloseWarning.pressed.connect(%Warning.hide)
	_manager.save_failed.connect(warn_of_failure)
	_manager.round_started.connect(_on_round_started)
	_manager.turn_started.connect(_on_turn_started)
	_manager.round_over.connect(_on_round_over)
	_manager.match_over.connect(_on_match_over.unbind(1))


## Readies the save, and takes up the match in it if the table is to.
func open() -> void:
	begin()
	if owner.keeps_match and owner.saved_match != owner.BaizeSavedMatch.REPLACE:
		_resume()


## Readies the save for a new match.
func begin() -> void:
	round_scores = []
	_is_begun = false
	_manager.autosave_path = find_path() if owner.keeps_match else ""
	_write_notes()


func find_path() -> String:
	if owner.save_path:
		return owner.save_path
	var title := _manager.game.game_id if _manager.game else _manager.rules.title
	if not title and _manager.game and _manager.game.get_script():
		title = _manager.game.get_script().resource_path.trim_prefix("res://").trim_suffix(".gd")
	elif not title and not _manager.game and not _manager.rules.get_errors():
		title = "%x" % _manager.rules.to_json().hash()
	return "user://table_%s.json" % title.to_snake_case().validate_filename()


## Each problem is reported once, as it will come again with every move.
func warn_of_failure(message: String, details: String) -> void:
	if message in _reported:
		return
	_reported.append(message)
	printerr(details)
	%WarningText.text = tr("%s, so this match is not being saved. You can play on.") % tr(message)
	%Warning.show()


func _write_notes() -> void:
	var rows := round_scores.map(func(row: PackedInt32Array) -> Array: return Array(row))
	var own := {"players": owner.players.to_notes(), "scores": rows, "begun": _is_begun}
	_manager.save_notes = notes.merged(own, true)


func _resume() -> void:
	var own := [_manager.deal_seed, owner.players.to_notes(), notes]
	var is_loaded := _manager.load_match(_manager.autosave_path)
	var answers := {tr("New match"): _start_anew.bindv(own)}
	if is_loaded:
		_take_notes()
		answers[tr("Use that copy") if _manager.load_message else tr("Continue")] = _go_on
	if _manager.load_message:
		printerr(_manager.load_details)
		if not is_loaded and owner.shows_leave_button:
			answers = {tr("Leave"): owner.leave_requested.emit}.merged(answers)
		_ask(tr("Your saved match cannot be loaded"), _explain(is_loaded), answers)
	elif not is_loaded:
		return
	elif _manager.get_view().get("match_over", false):
		_start_anew.callv(own)
	elif owner.saved_match == owner.BaizeSavedMatch.CONTINUE:
		return
	elif _manager.can_undo() or _is_begun:
		_ask(tr("Welcome back"), tr("Your last match is not finished."), answers)
	else:
		_start_anew.callv(own)


func _explain(has_previous: bool) -> String:
	var problem := tr("%s. It has been kept, untouched.") % tr(_manager.load_message)
	if has_previous:
		return problem + "\n" + tr("The copy saved just before it is fine.")
	return problem + "\n" + tr("There is no earlier copy to go on from.")


func _ask(title: String, text: String, answers: Dictionary) -> void:
	_manager.process_mode = PROCESS_MODE_DISABLED
	%QuestionSheet.ask(title, text, answers)


func _take_notes() -> void:
	notes = _manager.save_notes
	_is_begun = is_same(notes.get("begun"), true)
	owner.players.restore(notes.get("players"))
	var seats := _manager.seats if _manager.game else 2
	_manager.viewing_seat = owner.players.find_first_person(seats)
	var is_whole := func(score: Variant) -> bool: return score is int
	for row: Variant in notes.scores if notes.get("scores") is Array else []:
		var is_sound: bool = row is Array and row.size() == seats and row.all(is_whole)
		round_scores.append(PackedInt32Array(row if is_sound else []))
	owner.lay_table()


func _go_on() -> void:
	_manager.process_mode = PROCESS_MODE_INHERIT


func _start_anew(deal_seed: int, players: Array, own_notes: Dictionary) -> void:
	_manager.deal_seed = deal_seed
	owner.players.restore(players)
	notes = own_notes
	owner.start_match()


func _on_round_started(round_index: int) -> void:
	if round_index == 0 and round_scores and not owner.is_replaying():
		round_scores = []
		_write_notes()


func _on_turn_started(seat: int) -> void:
	if not _is_begun and seat in owner.players.list_people():
		_is_begun = true
		_write_notes()


func _on_round_over(scores: PackedInt32Array) -> void:
	if not owner.is_replaying():
		round_scores.resize(_manager.get_view().round + 1)
		round_scores[-1] = scores
		_write_notes()


## A BaizeGame's save stays, since only its game can tell whether a later version wrote it.
func _on_match_over() -> void:
	if _manager.autosave_path and not _manager.game:
		SaveStore.create(_manager.autosave_path, "baize-match").erase()
