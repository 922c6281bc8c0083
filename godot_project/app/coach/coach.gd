extends CanvasLayer
## Teaches a game the first time it is played, with a few prompts that never get in the way.

const Games := preload("../games.gd")
const SCENE := "res://app/coach/coach.tscn"
# TRANSLATE
const TIPS: Dictionary[String, String] = {
	"trump": "You choose trump, the suit that beats all others. Pick one that you have plenty of.",
	"lead": "Your lead. Drag a glowing card to the middle, flick it there, or tap it twice.",
	"follow": "Play the suit that was led if you can. The cards that you may play are glowing.",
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


func _unhandled_input(event: InputEvent) -> void:
	if _showing and event.is_action_pressed(&"ui_cancel"):
		dismiss()
		get_viewport().set_input_as_handled()


func watch_tricks(manager: Manager) -> void:
	manager.turn_started.connect(_on_turn_started.bind(manager))
	manager.round_over.connect(dismiss.unbind(1))


func watch_freecell(table: Node) -> void:
	# The cells and foundations are at the top, and the columns grow down from them.
	%Prompt.size_flags_vertical = Control.SIZE_SHRINK_END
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


func _on_turn_started(seat: int, manager: Manager) -> void:
	var tip: String = TRICK_TIPS.get(manager.state, "")
	if seat != manager.viewing_seat or not tip:
		dismiss()
	elif tip != _showing:
		offer([tip] if tip == "trump" else [tip, "trick"])


func _next_freecell_tip() -> void:
	offer(["build", "cells", "foundations"])
