extends CanvasLayer
## Teaches a game the first time it is played, with a few prompts that never get in the way.

const Games := preload("../games.gd")
const SCENE := "res://app/coach/coach.tscn"
const WIDEST := 560.0
## The height that an upright table keeps for its buttons.
const BUTTON_ROW := 58
## A table this low has no room under those buttons.
const LOW := 480.0
## From the middle of the table's own prompt.
const ABOVE_PROMPT := 18
# TRANSLATE
const TIPS: Dictionary[String, String] = {
	"trump": "Trump beats every other suit. Pick one that you have plenty of.",
	"lead": "Your lead. Drag a glowing card to the frame, or tap it.",
	"follow": "Play the suit that was led if you can. Your legal cards glow.",
	"trick": "The higher trump wins a trick, or else the higher card of the suit led.",
	"build": "Build down the columns in alternating colours: a red 6 goes on a black 7.",
	"cells": "A free cell holds any one card. Empty cells let you move longer runs.",
	"foundations": "Win by stacking each suit from ace to king. Tap a card twice to send it there.",
	"hearts-passing": "Tap three cards, then Pass. Be rid of high spades and hearts.",
	"hearts-playing": "Follow suit and stay low. Each heart costs 1, and the queen of spades 13.",
	"hearts-playing-2": "When you cannot follow suit, throw away your most dangerous card.",
	"spades-bidding": "Bid your aces, guarded kings and long spades. Your partner sits opposite.",
	"spades-playing": "Follow suit if you can. If you cannot, a spade beats every other suit.",
	"spades-playing-2": "Take what your side bid, but little more: ten extra tricks cost 100.",
	"euchre-calling": "Make trump if your side can take three tricks. Three trumps often will.",
	"euchre-discarding": "The turned card is yours. Tap a weak card to swap for it, then Discard.",
	"euchre-going_alone": "Alone, all five tricks score 4. Go only with a very strong hand.",
	"euchre-playing": "The jack of trump is highest. The other jack of its colour is a trump too.",
	"oh-hell-bidding": "The turned card shows trump. Bid just what you expect to take, even 0.",
	"oh-hell-playing": "An exact bid scores 10 more. Once you have your tricks, lose the rest.",
	"crazy-eights-playing": "Play a card of the same suit or rank. If none glows, tap the stock.",
	"crazy-eights-playing-2": "An eight goes on anything, so keep it for when you are stuck.",
	"gin-rummy-playing": "Collect sets and runs. Each turn, take a card and then discard one.",
	"gin-rummy-playing-2": "Knock once your cards that are in no set or run count 10 or less.",
}
const TRICK_TIPS: Dictionary[Manager.State, String] = {
	Manager.STATE_CHOOSING_TRUMP: "trump",
	Manager.STATE_LEADING: "lead",
	Manager.STATE_RESPONDING: "follow",
}

var _showing := ""
## The table's dialogs and messages. A prompt waits while any of them shows.
var _covers: Array[Control] = []


## Adds a coach to a table that is in the tree, if its game has prompts.
static func attend(game: String, table: Node) -> void:
	if game not in [Games.TRICKS, Games.FREECELL] and not Games.is_table_game(game):
		return
	var coach: CanvasLayer = load(SCENE).instantiate()
	table.add_child(coach)
	if game == Games.TRICKS:
		coach.watch_tricks(table.get(&"manager"))
	elif game == Games.FREECELL:
		coach.watch_freecell(table)
	else:
		coach.watch_table_game(game, table.get(&"manager"))


func _ready() -> void:
	%Close.pressed.connect(dismiss)
	_covers.assign(get_tree().get_nodes_in_group(&"hides_tips").filter(get_parent().is_ancestor_of))
	for cover in _covers:
		cover.visibility_changed.connect(_make_way)
	_make_way()


func _unhandled_input(event: InputEvent) -> void:
	if _showing and visible and event.is_action_pressed(&"ui_cancel"):
		dismiss()
		get_viewport().set_input_as_handled()


func watch_tricks(manager: Manager) -> void:
	%Area.resized.connect(_cover_far_hand)
	_cover_far_hand()
	manager.turn_started.connect(_on_turn_started.bind(manager))
	manager.round_over.connect(dismiss.unbind(1))


## Its tips are named after the game and the `phase` among its values.
func watch_table_game(game: String, manager: Manager) -> void:
	var status: Control = get_parent().get_node("%Status")
	for moved: Signal in [%Area.resized, status.item_rect_changed]:
		moved.connect(_keep_plates_clear.bind(status))
	_keep_plates_clear(status)
	manager.turn_started.connect(_on_table_turn_started.bind(game, manager))
	manager.seat_moved.connect(_on_seat_moved.bind(manager))


func watch_freecell(table: Node) -> void:
	%Area.resized.connect(_stay_below_columns)
	_stay_below_columns()
	for pool in get_tree().get_nodes_in_group(&"baize_pools"):
		if table.is_ancestor_of(pool):
			pool.connect(&"item_dropped", _next_freecell_tip.unbind(2))
	%Close.pressed.connect(_next_freecell_tip)
	_next_freecell_tip()


## Replaces the prompt with the first of these tips that the player has not seen, if there is one.
func offer(tips: Array) -> void:
	dismiss()
	for tip: String in tips:
		if tip not in Preferences.tips_seen:
			_showing = tip
			%Text.text = TIPS[tip]
			%Prompt.show()
			return


func dismiss() -> void:
	if _showing:
		Preferences.choose("tips_seen", Preferences.tips_seen + [_showing])
	_showing = ""
	%Prompt.hide()


func _make_way() -> void:
	visible = not _covers.any(func(cover: Control) -> bool: return cover.visible)


## The opponent's face-down hand is the one thing on a trick table that nobody needs to see.
func _cover_far_hand() -> void:
	var room: Vector2 = %Area.size
	if room.x > room.y:
		_place(Control.SIZE_SHRINK_END, Control.SIZE_SHRINK_BEGIN, room.x * 0.29, 0)
	else:
		_place(Control.SIZE_SHRINK_CENTER, Control.SIZE_SHRINK_BEGIN, room.x, BUTTON_ROW)


## The other seats' bids are needed, so it goes just above the table's own prompt, or in a corner.
func _keep_plates_clear(status: Control) -> void:
	var room: Vector2 = %Area.size
	if room.x > room.y:
		var inset := BUTTON_ROW if room.y > LOW else 0
		_place(Control.SIZE_SHRINK_END, Control.SIZE_SHRINK_BEGIN, room.x * 0.29, inset)
		return
	_place(Control.SIZE_SHRINK_CENTER, Control.SIZE_SHRINK_END, room.x, 0)
	var under: float = %Area.get_global_rect().end.y - status.get_global_rect().get_center().y
	%Inset.add_theme_constant_override(&"margin_bottom", roundi(under) + ABOVE_PROMPT)


func _stay_below_columns() -> void:
	var room: Vector2 = %Area.size
	_place(
		Control.SIZE_SHRINK_CENTER,
		Control.SIZE_SHRINK_END,
		room.x,
		0 if room.x > room.y else BUTTON_ROW
	)


func _place(across: int, down: int, width: float, inset: int) -> void:
	%Prompt.size_flags_horizontal = across
	%Prompt.size_flags_vertical = down
	%Prompt.custom_minimum_size.x = minf(width, WIDEST)
	%Inset.add_theme_constant_override(&"margin_top", inset)
	%Inset.add_theme_constant_override(&"margin_bottom", inset)


func _on_turn_started(seat: int, manager: Manager) -> void:
	var tip: String = TRICK_TIPS.get(manager.state, "")
	if seat != manager.viewing_seat or not tip or get_parent().is_replaying():
		dismiss()
	elif tip != _showing:
		offer([tip] if tip == "trump" else [tip, "trick"])


func _on_table_turn_started(seat: int, game: String, manager: Manager) -> void:
	var phase: Variant = manager.get_view().values.get("phase")
	var tip := "%s-%s" % [game, phase if phase is String else "playing"]
	if seat == manager.viewing_seat and not _showing and not get_parent().is_replaying():
		offer([tip, tip + "-2"].filter(func(it: String) -> bool: return it in TIPS))


func _on_seat_moved(seat: int, _verb: String, manager: Manager) -> void:
	if seat == manager.viewing_seat:
		dismiss()


func _next_freecell_tip() -> void:
	offer(["build", "cells", "foundations"])
