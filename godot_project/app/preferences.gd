extends Node
## The player's settings. Change one with `choose`, which applies and saves it.

signal changed
## The settings could not be saved. They hold until the app is closed.
signal save_failed(message: String, details: String)

const PATH := "user://settings.json"
const FOUR_COLOUR_DECK := "res://addons/baize/art/deck_four_color.svg"
## The back that is in the deck's atlas.
const BUILT_IN_BACK := "rosette"
## What is stored, and what it is at first.
const DEFAULTS: Dictionary[String, Variant] = {
	"back": BUILT_IN_BACK,
	"cover": "baize",
	"four_colour": false,
	"volume": 0.8,
	"haptics": true,
	"animation_speed": 1.0,
	"reduced_motion": false,
	"variant": "grid-trumps",
	"invented_code": "",
	"opponent": "classic",
	"rounds": 2,
	"seats": {},
	"last_game": "",
	"tips_seen": [],
	"player_name": "",
	"host_address": "",
}

var back: String
var cover: String
var four_colour: bool
var volume: float:
	set(value):
		volume = clampf(value, 0.0, 1.0)
var haptics: bool
var animation_speed: float:
	set(value):
		animation_speed = clampf(value, 0.5, 3.0)
var reduced_motion: bool
## The last trick match that was set up: a preset's name, or "invented" for `invented_code`.
var variant: String
var invented_code: String
var opponent: String
var rounds: int
## How many play each of the table games, by its name.
var seats: Dictionary
## The game that Continue prefers.
var last_game: String
var tips_seen: Array
## What was last typed for a network game.
var player_name: String
var host_address: String

## What was wrong with the file, for the player, or nothing.
var load_problem := ""

var _file := SaveStore.create(PATH, "baize-settings", 1)
var _back: CardBack
var _cover: TableCover
var _deck: Texture2D


func _ready() -> void:
	_file.save_failed.connect(save_failed.emit)
	reload()


## Reads the file. A setting that it lacks has its default.
func reload() -> void:
	var stored := _file.load_checked(_find_fault)
	load_problem = _file.message
	for setting in DEFAULTS:
		set(setting, stored.get(setting, DEFAULTS[setting]))
	_apply()


func choose(setting: String, value: Variant) -> void:
	assert(setting in DEFAULTS, "There is no setting called " + setting)
	set(setting, value)
	var stored := {}
	for key in DEFAULTS:
		stored[key] = get(key)
	_file.save(stored)
	_apply()


func get_cover() -> TableCover:
	return _cover


func get_back() -> CardBack:
	return _back


## For `Card.back_texture`. Null for the built-in back, which draws in one batch with the faces.
func get_back_texture() -> Texture2D:
	return null if back == BUILT_IN_BACK else _back.texture


## For `Card.deck_texture`. Null for the built-in deck.
func get_deck_texture() -> Texture2D:
	return _deck


func _find_fault(stored: Dictionary) -> String:
	for setting in DEFAULTS:
		var wanted := typeof(DEFAULTS[setting])
		var found := typeof(stored.get(setting, DEFAULTS[setting]))
		if found != wanted and [found, wanted] != [TYPE_INT, TYPE_FLOAT]:
			return "%s is not a %s" % [setting, type_string(wanted)]
	return ""


func _apply() -> void:
	_back = Catalogue.backs().find(back)
	_cover = Catalogue.covers().find(cover)
	_deck = load(FOUR_COLOUR_DECK) if four_colour else null
	# Squared, because loudness grows more slowly than amplitude.
	AudioServer.set_bus_volume_linear(0, volume * volume)
	ProjectSettings.set_setting("baize/motion/speed", animation_speed)
	ProjectSettings.set_setting("baize/motion/reduced", reduced_motion)
	changed.emit()
