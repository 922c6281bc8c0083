extends Control
## Steps through a finished match on a table of its own. Set its properties before adding it.

signal leave_requested

const Notation := preload("notation.gd")
const Timeline := preload("timeline.gd")
const GAP := 8.0
## From this width the comment stands beside the controls.
const WIDE_BAR := 700.0

## The manager that holds the match.
var source: Manager
var opponent_name := ""

var _marks: Array[int] = []
var _reviewed := 0.0

@onready var _manager: Manager = %Manager
@onready var _replay: MatchReplay = %MatchReplay
@onready var _timeline: Timeline = %Timeline


func _ready() -> void:
	set_anchors_and_offsets_preset(PRESET_FULL_RECT)
	%Opponent.free()
	for advice: Control in [%PlayTip, %LockNote]:
		advice.modulate.a = 0.0
	%Hud.opponent_name = opponent_name
	_manager.viewing_seat = source.viewing_seat
	_manager.wait_scale = 0.0
	_replay.open_match(source)
	_timeline.max_value = _replay.get_step_count() - 1
	%Layout.arrange_for(_manager.rules)
	_connect_controls()
	_make_room()
	_describe()
	%Forward.grab_focus()


func _input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel") and not %HelpSheet.visible:
		accept_event()
		leave_requested.emit()


func _connect_controls() -> void:
	%Menu.pressed.connect(leave_requested.emit)
	%Help.pressed.connect(%HelpSheet.show_rules.bind(_manager.rules))
	%Back.pressed.connect(func() -> void: _timeline.value -= 1)
	%Forward.pressed.connect(func() -> void: _timeline.value += 1)
	%NextMark.pressed.connect(_go_to_next_mark)
	_timeline.value_changed.connect(_seek)
	_replay.review_progressed.connect(_on_review_progressed)
	_manager.turn_started.connect(_light_better_card.unbind(1))
	_manager.card_played.connect(_on_card_played.unbind(2))
	for changed: Signal in [resized, %Bar.resized, $SafeArea.theme_changed]:
		changed.connect(_make_room)


func _make_room() -> void:
	%Lines.vertical = size.x < WIDE_BAR
	for side: StringName in [&"margin_left", &"margin_right", &"margin_bottom"]:
		%Bar.add_theme_constant_override(side, $SafeArea.get_theme_constant(side))
	$SafeArea.offset_bottom = -%Lines.get_combined_minimum_size().y - GAP


## One step on is played out, unless the table is still busy with the last.
func _seek(to: float) -> void:
	var at_rest := _manager.get_awaited_seat() >= 0
	_manager.wait_scale = 1.0 if at_rest and int(to) == _replay.current_step + 1 else 0.0
	_replay.seek(int(to))
	_describe()


func _go_to_next_mark() -> void:
	_timeline.value = _marks[_marks.bsearch(_replay.current_step, false) % _marks.size()]


func _on_card_played() -> void:
	if _manager.wait_scale > 0.0:
		%Sounds.play(Sounds.Cue.PLAY)


func _on_review_progressed(fraction: float) -> void:
	var count := _replay.get_step_count()
	for index in range(roundi(_reviewed * count), roundi(fraction * count)):
		if _replay.get_step(index).better:
			_marks.append(index)
	_reviewed = fraction
	_timeline.marks = _marks
	_describe()
	_light_better_card()


func _describe() -> void:
	var step := _replay.get_step(_replay.current_step)
	%Comment.text = _comment_on(step)
	%Comment.theme_type_variation = &"ErrorLabel" if step.better else &"TableLabel"
	%NextMark.disabled = _marks.is_empty()
	%NextMark.text = str(_marks.size()) if _reviewed == 1.0 else "%d%%" % (_reviewed * 100.0)


func _comment_on(step: Dictionary) -> String:
	if not step.move:
		return tr("End of round %d") % (step.round + 1)
	var move := Notation.describe(step.move)
	var chooses := Notation.is_trump_choice(step.move)
	if step.better:
		var chances := [roundi(step.chance * 100.0), roundi(step.better_chance * 100.0)]
		var facts := [move, chances[0], Notation.describe(step.better), chances[1]]
		if chooses:
			return tr("You chose %s: %d%% to win.\n%s was better: %d%%.") % facts
		return tr("You played the %s: %d%% to win.\nThe %s was better: %d%%.") % facts
	if step.seat == _manager.viewing_seat:
		return (tr("Next, you choose %s") if chooses else tr("Next, you play the %s")) % move
	var line := tr("Next, %s chooses %s") if chooses else tr("Next, %s plays the %s")
	return line % [opponent_name, move]


func _light_better_card() -> void:
	var better: String = _replay.get_step(_replay.current_step).better
	if not better or Notation.is_trump_choice(better) or _manager.get_awaited_seat() < 0:
		return
	for card: Card in %NearGrid.get_cards() + %NearHand.get_cards():
		if card.suit == Notation.suit_of(better) and card.rank == Notation.rank_of(better):
			card.highlighted = true
