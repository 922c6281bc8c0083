class_name Sounds
extends Node
## A table's sounds and haptics: `sounds.play(Sounds.Cue.DEAL)`.
##
## Cards under its parent sound by themselves when they are lifted or turned.

## A cue has passed the check against repeats.
signal played(cue: Cue)

enum Cue { DEAL, LIFT, PLAY, TURN, COLLECT, SHUFFLE, REFUSE, WIN, LOSE }

const STREAMS: Dictionary[Cue, AudioStream] = {
	Cue.DEAL: preload("../sounds/deal.wav"),
	Cue.LIFT: preload("../sounds/lift.wav"),
	Cue.PLAY: preload("../sounds/play.wav"),
	Cue.TURN: preload("../sounds/turn.wav"),
	Cue.COLLECT: preload("../sounds/collect.wav"),
	Cue.SHUFFLE: preload("../sounds/shuffle.wav"),
	Cue.REFUSE: preload("../sounds/refuse.wav"),
	Cue.WIN: preload("../sounds/win.wav"),
	Cue.LOSE: preload("../sounds/lose.wav"),
}
const VIBRATION_MSEC: Dictionary[Cue, int] = {
	Cue.LIFT: 8, Cue.PLAY: 14, Cue.REFUSE: 35, Cue.WIN: 70
}
const TUNES: Array[Cue] = [Cue.WIN, Cue.LOSE]
## The same cue within this time sounds once, so that ten cards turning together are not ten times
## as loud.
const REPEAT_MSEC := 45

var _players: Dictionary[Cue, AudioStreamPlayer] = {}
var _quiet_until: Dictionary[Cue, int] = {}


func _ready() -> void:
	for cue in STREAMS:
		_add_player(cue)
	get_tree().node_added.connect(_listen_to)
	for card in get_parent().find_children("*", "Card", true, false):
		_listen_to(card)


func play(cue: Cue) -> void:
	var now := Time.get_ticks_msec()
	if not is_inside_tree() or not is_node_ready() or now < _quiet_until.get(cue, 0):
		return
	_quiet_until[cue] = now + REPEAT_MSEC
	if Preferences.haptics and cue in VIBRATION_MSEC and OS.has_feature("mobile"):
		Input.vibrate_handheld(VIBRATION_MSEC[cue], 0.4)
	# With no audio device a playback may never be mixed, and is then reported as leaked at exit.
	if AudioServer.get_driver_name() != "Dummy":
		_players[cue].play()
	played.emit(cue)


func _add_player(cue: Cue) -> void:
	var varied := AudioStreamRandomizer.new()
	varied.add_stream(0, STREAMS[cue])
	varied.random_pitch = 1.0 if cue in TUNES else 1.08
	_players[cue] = AudioStreamPlayer.new()
	_players[cue].stream = varied
	_players[cue].max_polyphony = 4
	add_child(_players[cue])


func _listen_to(node: Node) -> void:
	if node is not Card or not get_parent().is_ancestor_of(node):
		return
	if not node.flipped.is_connected(_on_flipped):
		node.flipped.connect(_on_flipped)
		node.drag_started.connect(play.bind(Cue.LIFT))


func _on_flipped(_face_up: bool) -> void:
	play(Cue.TURN)
