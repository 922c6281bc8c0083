extends "page.gd"
## Invents a trick game, or finds the one that a friend's code stands for.

const RulesText := preload("res://addons/baize/table/sheets/rules_text.gd")
const TrickMatch := preload("../trick_match.gd")

var _code := ""

@onready var _inventor: GameInventor = %Inventor


func _ready() -> void:
	super()
	_inventor.progressed.connect(%Progress.set_value)
	_inventor.invented.connect(_show_game)
	%Another.pressed.connect(invent)
	%Choose.pressed.connect(_choose)
	%Copy.pressed.connect(_copy)
	%Entry.text_submitted.connect(_look_up.unbind(1))
	%Entry.text_changed.connect(%Mistake.hide.unbind(1))
	%LookUp.pressed.connect(_look_up)
	invent()


func get_first_focus() -> Control:
	return %Choose


## Starts on a new game. The same seed gives the same game, and -1 picks a seed.
func invent(game_seed := -1) -> void:
	_inventor.cancel()
	%Progress.value = 0.0
	_set_working(true)
	_inventor.start(game_seed)


func _set_working(working: bool) -> void:
	%Working.visible = working
	%Result.visible = not working
	%Choose.disabled = working
	%Copy.disabled = working
	%Copied.hide()
	if working:
		%Code.text = "…"


## A game from a code comes without figures.
func _show_game(rules: TrickRules, code: String, figures: Dictionary) -> void:
	_code = code
	%GameName.text = rules.title
	# The length of the match is chosen on the page before.
	var one_round: TrickRules = rules.duplicate()
	one_round.rounds = 1
	%Aim.text = RulesText.new(one_round).sections().values()[0]
	%Code.text = code
	%Figures.visible = not figures.is_empty()
	for figure: Label in [%FirstSeat, %Draws, %Choice, %Skill]:
		figure.text = "%d%%" % roundi(100.0 * figures.get(figure.name.to_snake_case(), 0.0))
	_set_working(false)


func _look_up() -> void:
	var code: String = %Entry.text.strip_edges().to_upper()
	var mistake := TrickRules.get_code_error(code)
	%Mistake.text = mistake
	%Mistake.visible = mistake != ""
	if not mistake:
		_inventor.cancel()
		_show_game(TrickRules.from_code(code), code, {})


func _copy() -> void:
	DisplayServer.clipboard_set(_code)
	%Copied.show()


func _choose() -> void:
	Preferences.choose("invented_code", _code)
	Preferences.choose("variant", TrickMatch.INVENTED)
	close_requested.emit()
