extends Node
## A table's sounds and haptics: `sounds.play(Sounds.Cue.DEAL)`.
##
## Cards under its parent sound by themselves when they are lifted or turned.

## A cue has passed the check against repeats.
signal played(cue: BaizeCue)

enum BaizeCue { DEAL, LIFT, PLAY, TURN, COLLECT, SHUFFLE, REFUSE, WIN, LOSE }

const STREAMS: Dictionary[BaizeCue, AudioStream] = {
	BaizeCue.DEAL: preload("../sounds/deal.wav"),
	BaizeCue.LIFT: preload("../sounds/lift.wav"),
	BaizeCue.PLAY: preload("../sounds/play.wav"),
	BaizeCue.TURN: preload("../sounds/turn.wav"),
	BaizeCue.COLLECT: preload("../sounds/collect.wav"),
	BaizeCue.SHUFFLE: preload("../sounds/shuffle.wav"),
	BaizeCue.REFUSE: preload("../sounds/refuse.wav"),
	BaizeCue.WIN: preload("../sounds/win.wav"),
	BaizeCue.LOSE: preload("../sounds/lose.wav"),
}
const VIBRATION_MSEC: Dictionary[BaizeCue, int] = {
	BaizeCue.LIFT: 8, BaizeCue.PLAY: 14, BaizeCue.REFUSE: 35, BaizeCue.WIN: 70
}
const TUNES: Array[BaizeCue] = [BaizeCue.WIN, BaizeCue.LOSE]
## The other cues sound up to this many times higher or lower.
const PITCH_RANGE := 1.08
## The same cue within this time sounds once, so that ten cards turning together are not ten times
## as loud.
const REPEAT_MSEC := 45

## Whether a phone vibrates for some cues.
var vibrates := true

var _players: Dictionary[BaizeCue, AudioStreamPlayer] = {}
var _dice := RandomNumberGenerator.new()
var _quiet_until: Dictionary[BaizeCue, int] = {}


func _ready() -> void:
	for cue in STREAMS:
		set_stream(cue, STREAMS[cue])
	get_tree().node_added.connect(_listen_to)
	for item in get_tree().get_nodes_in_group(&"baize_items"):
		_listen_to(item)


func play(cue: BaizeCue) -> void:
	var now := Time.get_ticks_msec()
	if not is_inside_tree() or not is_node_ready() or now < _quiet_until.get(cue, 0):
		return
	_quiet_until[cue] = now + REPEAT_MSEC
	if vibrates and cue in VIBRATION_MSEC and OS.has_feature("mobile"):
		Input.vibrate_handheld(VIBRATION_MSEC[cue], 0.4)
	# With no audio device a playback may never be mixed, and is then reported as leaked at exit.
	if AudioServer.get_driver_name() != "Dummy" and _players[cue].stream:
		_players[cue].pitch_scale = choose_pitch(cue)
		_players[cue].play()
	played.emit(cue)


## An AudioStreamRandomizer would do this too, but a browser cannot play one as a sample.
func choose_pitch(cue: BaizeCue) -> float:
	return 1.0 if cue in TUNES else PITCH_RANGE ** _dice.randf_range(-1.0, 1.0)


## Null makes the cue silent.
func set_stream(cue: BaizeCue, stream: AudioStream, bus := &"Master") -> void:
	if cue not in _players:
		_players[cue] = AudioStreamPlayer.new()
		_players[cue].max_polyphony = 4
		# Godot pauses a player that leaves the tree, which in a browser fails as the game quits.
		_players[cue].tree_exiting.connect(_players[cue].stop)
		add_child(_players[cue])
	_players[cue].stream = stream
	_players[cue].bus = bus


func _listen_to(node: Node) -> void:
	if node is not Card or not get_parent().is_ancestor_of(node):
		return
	if not node.flipped.is_connected(_on_flipped):
		node.flipped.connect(_on_flipped)
		node.drag_started.connect(play.bind(BaizeCue.LIFT))


func _on_flipped(_face_up: bool) -> void:
	play(BaizeCue.TURN)
