extends Node
## The player's settings. Change one with `choose`, which applies it at once.

signal changed

const FOUR_COLOUR_DECK := "res://addons/baize/art/deck_four_colour.svg"
## The back that is in the deck's atlas.
const BUILT_IN_BACK := "rosette"

var back := BUILT_IN_BACK
var cover := "baize"
var four_colour := false
var volume := 0.8
var haptics := true
var animation_speed := 1.0
var reduced_motion := false

var _back: CardBack
var _cover: TableCover
var _deck: Texture2D


func _ready() -> void:
	_apply()


func choose(setting: StringName, value: Variant) -> void:
	set(setting, value)
	_apply()
	changed.emit()


func get_cover() -> TableCover:
	return _cover


## For `Card.back_texture`. Null for the built-in back, which draws in one batch with the faces.
func get_back_texture() -> Texture2D:
	return null if back == BUILT_IN_BACK else _back.texture


## For `Card.deck_texture`. Null for the built-in deck.
func get_deck_texture() -> Texture2D:
	return _deck


func _apply() -> void:
	_back = Catalogue.backs().find(back)
	_cover = Catalogue.covers().find(cover)
	_deck = load(FOUR_COLOUR_DECK) if four_colour else null
	# Squared, because loudness grows more slowly than amplitude.
	AudioServer.set_bus_volume_linear(0, volume * volume)
	ProjectSettings.set_setting("baize/motion/speed", animation_speed)
	ProjectSettings.set_setting("baize/motion/reduced", reduced_motion)
