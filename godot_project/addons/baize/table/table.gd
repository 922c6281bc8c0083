@tool
extends Control
## A finished card table. Give it a BaizeGame or a TrickRules, and it plays that.
##
## Set its properties before it enters the tree, or call [method start_match] afterwards.

## The player pressed the back button, or Leave.
signal leave_requested
## A match has ended. For the first person at the table, 1 is a win, 0 a draw and -1 a loss.
signal finished(outcome: int)

enum BaizeSavedMatch { ASK, CONTINUE, REPLACE }

const BaizeBoard := preload("boards/board.gd")
const BaizeGameBoard := preload("boards/game_board.gd")
const BaizeTrickBoard := preload("boards/trick_board.gd")
const BaizeLooks := preload("parts/looks.gd")
const BaizeOnline := preload("online/online.gd")
const BaizePlayers := preload("parts/players.gd")
const BaizePreview := preload("parts/preview.gd")
const GAME_ONLY: Array[String] = ["seats", "help_text", "card_face_scene", "grid_columns"]
const GRID_TRUMPS := preload("../rules/grid_trumps.tres")

## The game: a script that extends BaizeGame. Empty leaves it to [member rules].
@export var game: BaizeGame:
	set = _set_game
## A two-seat trick game, if there is no [member game]. Empty plays Grid Trumps.
@export var rules: TrickRules
## How many seats play the [member game]. It is kept within the game's range.
@export_range(1, 8) var seats := 2:
	set = _set_seats
## What "How to play" says of the [member game], as plain text.
@export_multiline var help_text := ""

@export_group("Cards")
## Your own deck's art.
@export var deck_skin: BaizeDeckSkin
## The cards' size, or zero for the skin's. They are drawn up to 1.5 times as large.
@export var card_size := Vector2.ZERO
## The face of the cards that come from a CardSet.
@export var card_face_scene: PackedScene
## How many columns the game's grids have, by the zone's name. The table chooses for the others.
@export var grid_columns: Dictionary[String, int] = {}
## How the cards of a hand lean.
@export var hand_rotation_curve: Curve = preload("../curves/rotation_gentle.tres")
## How the cards of a hand arch.
@export var hand_height_curve: Curve = preload("../curves/height_gentle.tres")

@export_group("Cover", "cover_")
## The colour of the cloth, unless there is a [member cover_picture].
@export_color_no_alpha var cover_color := Color(0.09, 0.37, 0.25)
## A picture that repeats without a seam. Keep it dark and calm, as pale text lies on it.
@export var cover_picture: Texture2D
## How wide one repeat of the picture is on a large screen. With 0 it fills the table once.
@export_range(0, 2048, 1, "suffix:px") var cover_picture_width := 256.0
## The strength of a fine, cloth-like grain.
@export_range(0, 1, 0.01) var cover_grain := 0.13
## How much darker the edges are than the middle.
@export_range(0, 1, 0.01) var cover_vignette := 0.55

@export_group("Sounds", "sound_")
@export var sound_deal: AudioStream = preload("sounds/deal.wav")
@export var sound_lift: AudioStream = preload("sounds/lift.wav")
@export var sound_play: AudioStream = preload("sounds/play.wav")
@export var sound_turn: AudioStream = preload("sounds/turn.wav")
@export var sound_collect: AudioStream = preload("sounds/collect.wav")
@export var sound_shuffle: AudioStream = preload("sounds/shuffle.wav")
@export var sound_refuse: AudioStream = preload("sounds/refuse.wav")
@export var sound_win: AudioStream = preload("sounds/win.wav")
@export var sound_lose: AudioStream = preload("sounds/lose.wav")
## The audio bus that they play on.
@export var sound_bus := &"Master"
## Whether a phone also vibrates a little.
@export var sound_vibrates := true

@export_group("Play")
## Whether one tap plays a card in a trick game, as it always does in a BaizeGame.
@export var one_tap_plays := true
@export var allows_undo := true
@export var allows_hints := true
## Whether there are buttons that send [signal leave_requested].
@export var shows_leave_button := false
## Whether it scales the window's contents, so that text is readable and a unit is at least 1 dp.
@export var fits_window := true

@export_group("Online")
## Whether it opens with a lobby, from which people host, join or watch a table. The game then also
## takes `--serve`, `--host` and `--join` on its command line.
@export var plays_online := false
## The address or `wss://` URL of your own server. Empty lets players type one.
@export var online_server := ""
## The port to host on, and to join where an address names none.
@export_range(1, 65535) var online_port := 27814
## How long a person may take over a move before a bot stands in. 0 is no limit.
@export_range(0, 300, 1, "or_greater", "suffix:s") var online_turn_seconds := 0.0
## How well the bots at a hosted table play.
@export var online_bot_level := AiPlayer.LEVEL_CLASSIC
## The other BaizeGames and TrickRules that `--serve` has tables for.
@export var online_more_games: Array[Resource] = []

@export_group("Saving")
## Whether the match is saved after every move, for Continue.
@export var keeps_match := true
## What becomes of an unfinished match that is found at the start.
@export var saved_match := BaizeSavedMatch.ASK
## Where it is saved. Empty names a file in `user://` after the game.
@export var save_path := ""

## Who sits where, and what they are called.
var players := BaizePlayers.new(self)
## The zones and the name plates.
var board: BaizeBoard
## The lobby and its `network`. Null unless it [member plays_online].
var online: BaizeOnline

var _preview := BaizePreview.new(self)

@onready var manager: Manager = %Manager


func _ready() -> void:
	# A Node2D has no size for anchors to follow.
	if get_parent() is Node2D:
		get_viewport().size_changed.connect(_fill_viewport)
		_fill_viewport()
	set_process(Engine.is_editor_hint())
	if Engine.is_editor_hint():
		theme_changed.connect(_preview.outdate)
		return
	theme_changed.connect(func() -> void: BaizeLooks.dress(self))
	BaizeLooks.dress(self)
	# A designer's own nodes come after the scene's, and would take the pointer from its dialogs.
	move_child(%Dialogs, -1)
	%WindowFit.enabled = fits_window
	%Hud.attend()
	%Dialogs.attend()
	%Replay.attend()
	_set_up()
	%Saves.attend()
	if plays_online:
		online = BaizeOnline.new(self)
		add_child(online)
		online.begin.call_deferred()
	else:
		%Saves.open()


func _process(_delta: float) -> void:
	if Engine.is_editor_hint():
		_preview.follow()


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_PRE_SAVE and not owner:
		_preview.take_down()


func _get_property_list() -> Array[Dictionary]:
	return players.list_properties(count_seats()) + _preview.list_properties()


func _get(property: StringName) -> Variant:
	return "" if property == BaizePreview.PROPERTY else players.get_property(property)


func _set(property: StringName, value: Variant) -> bool:
	if property == BaizePreview.PROPERTY:
		_preview.hand_over(value)
	return property == BaizePreview.PROPERTY or players.set_property(property, value)


func _property_can_revert(property: StringName) -> bool:
	return BaizePlayers.get_default(property) != null


func _property_get_revert(property: StringName) -> Variant:
	return BaizePlayers.get_default(property)


func _validate_property(property: Dictionary) -> void:
	if property.name in (["rules"] if game else GAME_ONLY):
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	return _preview.warnings


## Starts a new match of what the properties now say, in place of any other.
func start_match() -> void:
	%Replay.stop()
	_set_up()
	%Saves.begin()
	manager.start_match()


## Goes on with the saved match as [member saved_match] says, or else starts a new one.
func take_up_match() -> void:
	%Replay.stop()
	_set_up()
	%Saves.open()
	if not manager.can_save() and not %QuestionSheet.visible:
		manager.start_match()


## Shows a line of plain text to the player for a few seconds.
func say(text: String, is_error := false) -> void:
	%Hud.say(text, is_error)


## Whether a finished match is being stepped through, which the manager's signals then tell of.
func is_replaying() -> bool:
	return %Replay.visible


## How many seats the next match has.
func count_seats() -> int:
	if not game:
		return 2
	if Engine.is_editor_hint():
		return _preview.seats if _preview.seats > 0 else seats
	return clampi(seats, game.min_seats, game.max_seats)


## Gives the manager's match a board and its players, unless it has them.
func lay_table() -> void:
	var kind: GDScript = BaizeGameBoard if manager.game else BaizeTrickBoard
	var count := manager.seats if manager.game else 2
	if not board or board.get_script() != kind or board.seats != count:
		replace_board(kind, count)
	players.take_seats(count)
	board.prepare()


## With no `kind`, it only takes the old board away.
func replace_board(kind: GDScript = null, count := 0) -> void:
	if board:
		board.retire()
	board = kind.new(self, count) if kind else null
	if board:
		%Area.add_child(board)
		%Area.move_child(board, 0)


## Hands the properties to the manager and the other parts.
func apply_properties() -> void:
	manager.game = game
	manager.rules = rules if rules else GRID_TRUMPS
	manager.seats = count_seats()
	manager.deck_skin = deck_skin
	manager.card_face_scene = card_face_scene
	manager.card_size = BaizeLooks.find_card_size(self)
	manager.plays_on_single_tap = one_tap_plays
	manager.viewing_seat = players.find_first_person(manager.seats)
	%Menu.visible = shows_leave_button
	%Undo.visible = allows_undo
	%Hint.visible = allows_hints
	BaizeLooks.apply(self)


func _set_up() -> void:
	if online:
		online.go_offline()
	var is_alike := board and manager.game == game and board.seats == count_seats()
	if board and not (is_alike and board.card_size == BaizeLooks.find_card_size(self)):
		manager.stop_match()
		replace_board()
	%Dialogs.reset()
	apply_properties()
	lay_table()


func _fill_viewport() -> void:
	var area := get_viewport_rect().size
	if Engine.is_editor_hint():
		area.x = ProjectSettings.get_setting("display/window/size/viewport_width")
		area.y = ProjectSettings.get_setting("display/window/size/viewport_height")
	offset_right = area.x
	offset_bottom = area.y


func _set_game(value: BaizeGame) -> void:
	game = value
	# None of the built-in games is for two, and the least of a range is not its usual table.
	if seats == 2 and game and game.has_method(&"_get_built_in_rules"):
		seats = 4
	notify_property_list_changed()


func _set_seats(value: int) -> void:
	seats = clampi(value, 1, 8)
	notify_property_list_changed()
