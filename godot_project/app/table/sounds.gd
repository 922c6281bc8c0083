class_name Sounds
extends "res://addons/baize/table/parts/sounds.gd"
## A table's sounds, which vibrate a phone if the player's settings say so.


func play(cue: BaizeCue) -> void:
	vibrates = Preferences.haptics
	super(cue)
