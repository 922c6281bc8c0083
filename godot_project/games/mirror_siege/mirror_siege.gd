extends Control
## Mirror Siege: passes the player's moves to the run, saves it, and has the table show it.

signal leave_requested
signal menu_requested
## A run has ended: 1 if it was won, and -1 if it was lost.
signal finished(outcome: int)
## The table has caught up with a new turn, a draft or the end of the run.
signal awaiting_player

const Aiming := preload("aiming.gd")
const Director := preload("field/director.gd")
const Field := preload("field/field.gd")
const Pages := preload("ui/pages.gd")
const PlayerHand := preload("ui/hand.gd")
const SAVE_PATH := "user://mirror_siege.json"

## Whether to continue the saved run. Set it before the scene enters the tree.
var resume := false
## The seed of new runs, or -1 for a random one.
var run_seed := -1

var _file := _open_save()
var _is_resolving := false
var _uses_keys := false

@onready var run: SiegeRun = %Run
@onready var hand: PlayerHand = %Hand
@onready var field: Field = %Field
@onready var pages: Pages = %Pages
@onready var _performer: CardPerformer = %Performer
@onready var _director: Director = %Director
@onready var _aiming: Aiming = %Aiming
@onready var _sounds: Sounds = %Sounds
@onready var _end_turn: Button = %EndTurn
@onready var _hint: Label = %Hint
@onready var _lesson: Control = %Lesson


static func has_save() -> bool:
	return _open_save().exists()


static func has_begun() -> bool:
	var data := _open_save().load()
	return [data.get("stage", 1), data.get("turn", 1), data.get("log", [])] != [1, 1, []]


static func _open_save() -> SaveStore:
	return SaveStore.create(SAVE_PATH, "baize-mirror-siege", SiegeRun.SAVE_VERSION)


func _ready() -> void:
	_performer.target_mapper = SiegeRun.mirror_lane
	for lane in field.lanes.size():
		field.lanes[lane].item_dropped.connect(_on_dropped.bind(lane))
	_file.save_failed.connect(
		func(message: String, _details: String) -> void: _explain(tr(message))
	)
	if "--autoplay" in OS.get_cmdline_user_args():
		var autoplay: Node = load("res://games/mirror_siege/autoplay.gd").new()
		run_seed = autoplay.SEED
		resume = false
		_file = null
		add_child(autoplay)
	var is_restored := resume and not _file.load_checked(run.restore).is_empty()
	var problem := _file.message if resume else ""
	if is_restored:
		_show_run()
	else:
		restart()
	if problem:
		_explain(tr(problem))


func _input(event: InputEvent) -> void:
	if event.is_pressed():
		_uses_keys = not (event is InputEventMouse or event is InputEventScreenTouch)


func restart() -> void:
	if run.start(run_seed if run_seed >= 0 else randi()):
		_save()
		_show_run()


## Performs the half of a hand card that the lane picks, and says whether that was allowed.
func play(card: Card, lane: int) -> bool:
	if _is_resolving or not _performer.perform_card(Aiming.half_for(card.data, lane), lane):
		return false
	run.spend(hand.cards.find(card), lane)
	_save()
	hand.discard(card)
	_director.play(run.take_events())
	_lesson.hide()
	_explain("")
	return true


func end_turn() -> void:
	if _is_resolving or pages.sheet:
		return
	_is_resolving = true
	_performer.replay(run.get_enemy_plays())
	run.end_turn()
	_save()
	if run.get_phase() in ["won", "lost"]:
		finished.emit(1 if run.get_phase() == "won" else -1)
	_update_controls()
	_lesson.hide()
	_hint.text = ""
	field.show_omens([])
	_director.play(run.take_events())


func _save() -> void:
	if not _file:
		return
	if run.get_phase() in ["won", "lost"]:
		_file.erase()
	else:
		_file.save(run.save())


func _show_run() -> void:
	_director.cut_to(run.get_board())
	hand.clear()
	_lesson.visible = run.get_stage() == 1 and run.get_turn() == 1
	_await_player()


func _await_player() -> void:
	_is_resolving = false
	var stage := run.get_stage()
	var progress := [stage, SiegeRun.STAGES, run.get_turn()]
	(%Title as Label).text = tr("Stage %d of %d · Turn %d") % progress
	(%Deck as Label).text = tr("Deck: %d") % run.get_deck_size()
	match run.get_phase():
		"battle":
			pages.close()
			hand.top_up(run.get_hand(), _end_turn.get_global_rect().get_center())
			field.show_omens(run.get_enemy_plays())
			_sounds.play(Sounds.BaizeCue.DEAL)
		"draft":
			pages.show_draft(stage, run.get_picks_left(), run.get_offers())
		var result:
			pages.show_result(result == "won", stage)
	_explain("")
	_update_controls()
	awaiting_player.emit()


func _update_controls() -> void:
	var is_open := not _is_resolving and not pages.sheet
	hand.interactive = is_open
	_end_turn.disabled = not is_open
	(%Help as Button).disabled = not is_open
	var focus := FOCUS_BEHAVIOR_DISABLED if pages.sheet else FOCUS_BEHAVIOR_INHERITED
	(%Table as Control).focus_behavior_recursive = focus
	if is_open:
		_refocus()


func _refocus() -> void:
	if _uses_keys:
		(hand.cards[0] if hand.cards else _end_turn).grab_focus()


## Shows a message, or with none, the advice for this moment.
func _explain(text: String) -> void:
	if text.is_empty() and run.get_phase() == "battle":
		if _lesson.visible:
			text = tr("Drag a card onto a lane. Bring down the red castle before yours falls.")
		elif run.get_stage() == 1 and run.get_turn() <= 2:
			text = tr("Careful: the next enemy will repeat every move that you make.")
		elif run.get_turn() == 1:
			text = tr("This enemy is you, one stage ago. Ghosts show its next moves.")
		elif hand.cards.is_empty():
			text = tr("End the turn to draw a card.")
	_hint.text = text


func _on_dropped(card: Control, _from_pool: Control, lane: int) -> void:
	if play(card, lane):
		_refocus()
		return
	hand.take_back(card)
	_sounds.play(Sounds.BaizeCue.REFUSE)
	_explain(_aiming.get_refusal())


func _on_picked(index: int) -> void:
	run.pick(index)
	_save()
	_sounds.play(Sounds.BaizeCue.COLLECT)
	_show_run()


func _on_events_shown() -> void:
	if not _is_resolving:
		return
	if run.get_phase() != "battle":
		_sounds.play(Sounds.BaizeCue.LOSE if run.get_phase() == "lost" else Sounds.BaizeCue.WIN)
	_await_player()


func _open_menu() -> void:
	menu_requested.emit()


func _leave() -> void:
	leave_requested.emit()
