extends Node
## Keeps the scores, the round and the line of advice in step with the table.

const SeatPlate := preload("seat_plate.gd")
## A locked hand lies closer together than one that has been picked up.
const LOCKED_SPACING := 14.0
const HELD_SPACING := 72.0
const NOTICE_SECONDS := 3.0
## The deck's jitter as it is shuffled, a step at a time. The last is how it then lies.
const SHUFFLE: Array[float] = [26.0, 4.0, 20.0, 0.6]
const SHUFFLE_STEP_SECONDS := 0.17
# TRANSLATE
const TRUMP_NAMES: Dictionary[String, String] = {
	"": "",
	"C": "Trump: clubs",
	"D": "Trump: diamonds",
	"H": "Trump: hearts",
	"S": "Trump: spades",
	"none": "No trump",
	"grand": "Grand",
}

## What the far seat is called.
var opponent_name := ""

var _advice := ""
var _hint := ""
var _trick_winner := 0

@onready var _manager: Manager = %Manager
@onready var _status: Label = %Status
@onready var _notice: Timer = $Notice


func _ready() -> void:
	_notice.timeout.connect(_show_advice)
	_manager.trick_won.connect(func(seat: int) -> void: _trick_winner = seat)
	_manager.move_refused.connect(func(_card: Card, reason: String) -> void: say(reason, true))
	_manager.hint_ready.connect(_on_hint_ready)
	_manager.match_changed.connect(_drop_hint)
	_manager.round_started.connect(_shuffle_deck.unbind(1))
	_manager.card_played.connect(_notice.stop.unbind(2))
	_manager.table_reset.connect(_notice.stop)
	for changed: Signal in [_manager.turn_started, _manager.trick_won, _manager.trump_chosen]:
		changed.connect(refresh.unbind(1))
	_manager.state_changed.connect(refresh.unbind(2))
	_manager.card_played.connect(refresh.unbind(2))
	_manager.table_reset.connect(refresh)
	%Layout.arranged.connect(refresh)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		refresh()


## Shows a line for a few seconds in place of the advice.
func say(text: String, is_error := false) -> void:
	_status.text = text
	_status.self_modulate = Color.WHITE
	if is_error:
		_status.self_modulate = _status.get_theme_color(&"font_color", &"ErrorLabel")
	_notice.start(NOTICE_SECONDS)


func refresh() -> void:
	var view := _manager.get_view()
	if view.is_empty():
		return
	var near := _manager.viewing_seat
	var awaited := _manager.get_awaited_seat()
	_show_seat(%NearPlate, %NearHand, tr("You"), view.sides[near], awaited == near)
	_show_seat(%FarPlate, %FarHand, opponent_name, view.sides[1 - near], awaited == 1 - near)
	var side: Dictionary = view.sides[near]
	%LockNote.visible = side.hand_locked and _manager.rules.hand_lock and not _is_dealing(view)

	var trump := _manager.get_trump()
	%TrumpName.text = tr(TRUMP_NAMES[trump])
	# An upright table has little room for words beside its marker.
	%TrumpName.visible = trump != "" and not %Layout.is_upright
	%RoundNumber.visible = _manager.rules.rounds > 1
	%RoundNumber.text = tr("Round %d/%d") % [view.round + 1, _manager.rules.rounds]
	%MatchScore.text = tr("Match %d–%d") % [view.match_scores[near], view.match_scores[1 - near]]
	%MatchScore.visible = view.round > 0
	var choosing: bool = trump == "" and %ChoiceZone.get_item_count() > 0
	for covered: Control in [%PlayOutline, %TrumpOutline, %RoundInfo]:
		covered.visible = not (choosing and _is_under_choices(covered))
	%PlayTip.visible = awaited == near and _manager.state == Manager.STATE_LEADING

	_advice = _advice_for(awaited, near)
	if _notice.is_stopped():
		_show_advice()


func _shuffle_deck() -> void:
	var speed: float = ProjectSettings.get_setting("baize/motion/speed")
	if ProjectSettings.get_setting("baize/motion/reduced"):
		return
	var tween := create_tween()
	for jitter in SHUFFLE:
		tween.tween_callback(%Deck.set_jitter.bind(jitter))
		tween.tween_interval(SHUFFLE_STEP_SECONDS * _manager.wait_scale / maxf(speed, 0.05))


func _show_seat(
	plate: SeatPlate, hand: Hand, seat_name: String, side: Dictionary, to_move: bool
) -> void:
	plate.show_seat(seat_name, side, to_move)
	hand.max_spacing = LOCKED_SPACING if side.hand_locked else HELD_SPACING


func _is_dealing(view: Dictionary) -> bool:
	return view.played.is_empty() and _manager.state <= Manager.STATE_DEALING


func _is_under_choices(control: Control) -> bool:
	return control.get_global_rect().intersects(%ChoiceZone.get_global_rect())


func _advice_for(awaited: int, near: int) -> String:
	if _manager.state in [Manager.STATE_RESOLVING, Manager.STATE_COLLECTING]:
		return tr("Your trick") if _trick_winner == near else tr("%s takes it") % opponent_name
	if awaited == near:
		return _prompt()
	if awaited < 0:
		return ""
	if _manager.state == Manager.STATE_CHOOSING_TRUMP:
		return tr("%s is choosing trump") % opponent_name
	return tr("%s to play") % opponent_name


func _prompt() -> String:
	if _manager.state == Manager.STATE_LEADING:
		return tr("Your lead")
	if _manager.state == Manager.STATE_RESPONDING:
		return tr("Your turn")
	if _manager.rules.trump_rule == TrickRules.TRUMP_RULE_CANDIDATES:
		return tr("Pick a card: its suit is trump")
	return tr("Choose trump")


func _show_advice() -> void:
	_status.text = _advice
	_status.self_modulate = Color.WHITE


func _on_hint_ready(_move: String, chance: float) -> void:
	var text := tr("Try the glowing card: %d%% chance of winning the round")
	# An upright table has room for one line.
	if %Layout.is_upright:
		text = tr("Hint: %d%% chance of winning the round")
	_hint = text % roundi(chance * 100.0)
	say(_hint)
	_notice.start(NOTICE_SECONDS * 3.0)


## A hint is about one position, whatever kind of move leaves it.
func _drop_hint() -> void:
	if _hint and _status.text == _hint:
		_notice.stop()
		_show_advice()
