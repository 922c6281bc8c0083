extends CanvasLayer
## Teaches a game the first time it is played, with a few prompts that never get in the way.

const Games := preload("../games.gd")
const SCENE := "res://app/coach/coach.tscn"
const WIDEST := 560.0
## The height that an upright table keeps for its buttons.
const BUTTON_ROW := 58
# TRANSLATE
const TIPS: Dictionary[String, String] = {
	"trump": "Trump beats every other suit. Pick one that you have plenty of.",
	"lead": "Your lead. Drag a glowing card to the frame, or tap it.",
	"follow": "Play the suit that was led if you can. Your legal cards glow.",
	"trick": "The higher trump wins a trick, or else the higher card of the suit led.",
	"build": "Build down the columns in alternating colours: a red 6 goes on a black 7.",
	"cells": "A free cell holds any one card. Empty cells let you move longer runs.",
	"foundations": "Win by stacking each suit from ace to king. Tap a card twice to send it there.",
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
	if game not in [Games.TRICKS, Games.FREECELL]:
		return
	var coach: CanvasLayer = load(SCENE).instantiate()
	table.add_child(coach)
	if game == Games.TRICKS:
		coach.watch_tricks(table.get(&"manager"))
	else:
		coach.watch_freecell(table)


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


func _next_freecell_tip() -> void:
	offer(["build", "cells", "foundations"])
