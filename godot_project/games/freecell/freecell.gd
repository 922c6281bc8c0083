extends Control
## FreeCell. The pools do the dragging, keys and motion, and a MoveHistory the undo.

signal menu_requested
## 1 for a deal that was won, -1 for one that was begun and given up.
signal finished(outcome: int)

const Deals := preload("deals.gd")
const Refusals := preload("refusals.gd")
const Rules := preload("rules.gd")
## A move is written as a card and where it went: a column, a free cell or a foundation.
const PLACES := "12345678abcdwxyz"
const SECONDS_PER_MOVE := 0.11
## How far a card that cannot move is pulled before the player is told why.
const PULL := 24.0

## Takes up the saved game, if there is one. Set it before the scene enters the tree.
var resume := false
## The classic deal on the table. Set it beforehand to open with that one.
var deal_number := 0

var _cards: Dictionary[String, Card] = {}
var _pressed_at := Vector2.INF
var _file := _save_store()

@onready var _rules := Rules.new(%Columns, %Cells, %Foundations)
@onready var _refusals := Refusals.new(_rules)
@onready var _pools: Array[Pile] = _rules.columns + _rules.cells + _rules.foundations
@onready var _history: MoveHistory = $MoveHistory
@onready var _sounds: Sounds = $Sounds
## Runs while a step is open, and paces its automatic moves.
@onready var _pace: Timer = $Pace


static func has_save() -> bool:
	return _save_store().exists()


static func has_begun() -> bool:
	var steps: Variant = _save_store().load().get("steps")
	return steps is Array and not steps.is_empty()


static func _save_store() -> SaveStore:
	return SaveStore.create("user://freecell.json", "baize-freecell", 1)


func _ready() -> void:
	for pool in _pools:
		pool.accept_rule = _rules.accepts.bind(pool)
		pool.drop_refused.connect(_on_drop_refused.bind(pool))
		pool.item_tapped.connect(_send.bind(_rules.columns))
		pool.item_double_tapped.connect(_send_up)
	_file.save_failed.connect(_on_save_failed)
	var is_restored := resume and not _file.load_checked(_restore).is_empty()
	var problem := _file.message
	if is_restored:
		_show_progress()
	else:
		deal(deal_number if deal_number else Deals.pick())
	if problem:
		%Toast.say(tr(problem))


func _unhandled_input(event: InputEvent) -> void:
	var card := get_viewport().gui_get_focus_owner() as Card
	if card and event.is_pressed() and preload("send_up.tres").matches_event(event):
		_send_up(card)


## Starts the classic deal with this number.
func deal(number: int) -> void:
	_finish_step()
	if _history.can_undo() and not _rules.is_won():
		finished.emit(-1)
	_lay_out(number)
	_sounds.play(Sounds.BaizeCue.SHUFFLE)
	_save()
	_show_progress()


func undo() -> void:
	_finish_step()
	if not _rules.is_won() and _history.undo():
		_after_move()


func redo() -> void:
	_finish_step()
	if _history.redo():
		_after_move()


## Goes back to the start of the deal. Redo still leads forward from there.
func restart() -> void:
	while _history.can_undo() and not _rules.is_won():
		undo()


func _lay_out(number: int) -> void:
	deal_number = number
	for card: Card in _cards.values():
		card.free()
	_cards.clear()
	var names := Deals.list_cards(number)
	for column in _rules.columns.size():
		for index in range(column, names.size(), _rules.columns.size()):
			%Deck.add_item(_make_card(names[index]), 0)
		%Deck.deal_to(_rules.columns[column], %Deck.get_item_count(), 0.07)
	_history.clear()
	%Victory.close()


func _make_card(card_name: String) -> Card:
	var card := Card.new()
	card.name = card_name
	card.rank = Deals.RANKS.find(card_name[0]) + 1
	card.suit = Deals.SUITS[card_name[1]]
	card.hover_lift = 0.0
	card.drag_started.connect(_finish_step)
	card.drag_ended.connect(_on_drag_ended.bind(card))
	card.gui_input.connect(_on_card_input.bind(card))
	_cards[card_name] = card
	return card


func _on_drag_ended(pool: Control, card: Card) -> void:
	if pool:
		_play(card, pool)


func _on_drop_refused(card: Card, pool: Pile) -> void:
	_refuse(_refusals.for_drop(card, pool))


## No signal says that a card could not be lifted, so this watches for a pull or an Enter on one.
func _on_card_input(event: InputEvent, card: Card) -> void:
	if event is InputEventMouseButton:
		_pressed_at = event.position if event.is_pressed() else Vector2.INF
	var is_pulled: bool = (
		event is InputEventMouseMotion
		and _pressed_at.is_finite()
		and event.position.distance_to(_pressed_at) > PULL
	)
	if is_pulled or event.is_action_pressed(&"ui_accept"):
		_pressed_at = Vector2.INF
		if _refusals.for_lift(card):
			_refuse(_refusals.for_lift(card))


func _refuse(reason: String) -> void:
	_sounds.play(Sounds.BaizeCue.REFUSE)
	%Toast.say(reason)


func _send_up(card: Card) -> void:
	var in_cell := card.owner_pool in _rules.cells
	_send(card, _rules.foundations if in_cell else _rules.foundations + _rules.cells)


func _send(card: Card, choices: Array[Pile]) -> void:
	_finish_step()
	var pool := _rules.find_place(card, choices)
	if pool:
		_play(card, pool)
	else:
		_refuse(_refusals.for_send(card, choices))


## Makes a move, or notes one that a drop has made. It opens a step unless one is open.
func _play(card: Card, pool: Pile) -> void:
	if _pace.is_stopped():
		_history.begin_step()
	_pace.start(SECONDS_PER_MOVE / Preferences.animation_speed)
	_move(card, pool)
	_after_move()


func _move(card: Card, pool: Pile) -> void:
	_history.add_step_note(card.name + PLACES[_pools.find(pool)])
	if card.owner_pool != pool:
		for each in Rules.run_from(card):
			pool.add_item(each)


func _continue_step() -> void:
	var card := _rules.find_safe_card()
	if card:
		_play(card, _rules.find_place(card, _rules.foundations))
		return
	_pace.stop()
	_history.end_step()
	if _rules.is_won():
		_sounds.play(Sounds.BaizeCue.WIN)
		%Victory.celebrate(_rules.foundations, deal_number, _list_steps().size())
		finished.emit(1)
	elif _rules.is_stuck():
		%Toast.say(tr("No moves are left. Undo, or start a new deal."))


## Makes the automatic moves that are still due at once, so that the next move is a step of its own.
func _finish_step() -> void:
	while not _pace.is_stopped():
		_continue_step()


func _after_move() -> void:
	_sounds.play(Sounds.BaizeCue.PLAY)
	_save()
	_show_progress()


func _show_progress() -> void:
	%Toast.hide()
	%DealLabel.text = tr("Deal %d") % deal_number
	var moves := _list_steps().size()
	%MovesLabel.text = tr_n("%d move", "%d moves", moves) % moves
	%Undo.disabled = not _history.can_undo() or _rules.is_won()
	%Redo.disabled = not _history.can_redo()


## The moves of each step of the history: the player's, and the automatic ones that followed.
func _list_steps() -> Array:
	return _history.get_step_notes().map(func(moves: Array) -> String: return " ".join(moves))


func _save() -> void:
	if _rules.is_won():
		_file.erase()
	else:
		_file.save({"deal": deal_number, "steps": _list_steps()})


## Replays a save through the rules, which also refills the history. Returns what is wrong with it.
func _restore(data: Dictionary) -> String:
	if data.get("deal") is not int or not Deals.exists(data.deal) or data.get("steps") is not Array:
		return "it needs a deal number and a list of steps"
	_lay_out(data.deal)
	for step: Variant in data.steps:
		_history.begin_step()
		var legal := step is String and Array(step.split(" ")).all(_replay)
		_history.end_step()
		if not legal or _rules.is_won():
			_history.clear()
			return "the step '%s' cannot be played" % [step]
	return ""


func _replay(move: String) -> bool:
	var card: Card = _cards.get(move.left(2))
	var place := PLACES.find(move[2]) if move.length() == 3 else -1
	if not card or place < 0 or not _rules.find_place(card, [_pools[place]]):
		return false
	_move(card, _pools[place])
	return true


func _on_save_failed(message: String, _details: String) -> void:
	%Toast.say(tr("The game could not be saved: %s") % tr(message))


func _choose_deal() -> void:
	_finish_step()
	%Toast.hide()
	%Picker.ask(deal_number, not %Undo.disabled)


func _deal_another() -> void:
	deal(Deals.pick())


func _show_help() -> void:
	_finish_step()
	%Toast.hide()
	%HelpDialog.open(%HelpPage.get_first_focus())


func _open_menu() -> void:
	_finish_step()
	menu_requested.emit()
