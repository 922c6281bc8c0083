extends "res://app/pages/page.gd"
## Takes a name, and what it takes to host a table or to join one.

## This player is hosting. `addresses` are what to pass on.
signal table_opened(addresses: PackedStringArray)

const Address := preload("res://addons/baize/table/online/address.gd")
const Keypad := preload("res://addons/baize/table/online/keypad.gd")
const TrickMatch := preload("res://app/trick_match.gd")
const KEYPAD := preload("keypad.tscn")

var network: NetworkTable
## Why the last try failed.
var problem := ""
## What was last filled in, so that a failed try need not be typed again. It is changed in place.
var draft := {}


func _ready() -> void:
	super()
	%Name.text = Preferences.player_name
	%Address.text = Preferences.host_address
	%Code.text = draft.get("code", "")
	%Port.text = draft.get("port", str(Address.DEFAULT_PORT))
	%WebSocket.button_pressed = draft.get("websocket", false)
	var in_browser := OS.has_feature("web")
	%Mode.visible = not in_browser
	%Mode.select("join" if in_browser else draft.get("mode", "host"))
	%Mode.chosen.connect(_show_problem.bind("").unbind(1))
	%Mode.chosen.connect(refresh.unbind(1))
	%Variant.chosen.connect(func(value: String) -> void: Preferences.choose("variant", value))
	%Rounds.chosen.connect(func(value: int) -> void: Preferences.choose("rounds", value))
	%Go.pressed.connect(_go)
	%Address.text_submitted.connect(%Code.grab_focus.unbind(1))
	%Code.text_submitted.connect(_go.unbind(1))
	for field: LineEdit in [%Name, %Port, %Address, %Code]:
		Keypad.watch(field, _open_keypad)
	for mode: Control in %Mode.get_children():
		mode.focus_neighbor_bottom = mode.get_path_to(%Name)
	_show_problem(problem)


func refresh() -> void:
	var invented := TrickMatch.find_invented()
	%Invented.visible = invented != null
	%Invented.text = invented.title if invented else ""
	var choices := TrickMatch.get_choices()
	%Variant.select(choices.variant)
	%Rounds.select(choices.rounds)
	%Hosting.visible = _is_hosting()
	%Listening.visible = _is_hosting()
	%Joining.visible = not _is_hosting()
	%Go.text = tr("Open the table") if _is_hosting() else tr("Join the table")
	%BrowserNote.visible = OS.has_feature("web")


func get_first_focus() -> Control:
	return %Mode.get_selected() if %Mode.visible else %Name


func _is_hosting() -> bool:
	return %Mode.get_value() == "host"


func _show_problem(text: String) -> void:
	%Problem.text = text
	%Problem.visible = text != ""


func _go() -> void:
	var filled_in := {
		"mode": %Mode.get_value(),
		"code": %Code.text,
		"port": %Port.text,
		"websocket": %WebSocket.button_pressed,
	}
	draft.assign(filled_in)
	Preferences.choose("player_name", %Name.text)
	Preferences.choose("host_address", %Address.text.strip_edges())
	network.player_name = %Name.text
	if _is_hosting():
		_host()
		return
	var address := Address.new(%Address.text)
	network.join_code = %Code.text
	network.transport = NetworkTable.TRANSPORT_ENET
	network.join(address.host, address.port)


func _host() -> void:
	var choices := TrickMatch.chosen_properties()
	network.manager.rules = choices.rules
	network.manager.rules.rounds = choices.rounds
	network.join_code = NetworkTable.make_join_code()
	var websocket: bool = %WebSocket.button_pressed
	network.transport = (
		NetworkTable.TRANSPORT_WEBSOCKET if websocket else NetworkTable.TRANSPORT_ENET
	)
	var port := Address.to_port(%Port.text.strip_edges())
	if network.host(port):
		table_opened.emit(Address.to_pass_on(network, port))


func _open_keypad(field: LineEdit) -> void:
	var keypad := KEYPAD.instantiate()
	keypad.field = field
	keypad.title = field.accessibility_name
	keypad.capitals = field == %Code or field == %Name and not field.text
	get_parent().push(keypad)
