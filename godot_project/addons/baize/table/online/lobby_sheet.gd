extends "../sheets/sheet.gd"
## Takes a name, and what it takes to host a table or to join one.

signal keys_requested(field: LineEdit, in_capitals: bool)

const BaizeAddress := preload("address.gd")
const BaizeKeypad := preload("keypad.gd")
## From this width the fields stand side by side.
const WIDE := 600.0

var _online: Node
var _remembered := SaveStore.create("user://table_online.json", "baize-table-online")


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel"):
		accept_event()
		_online.leave_lobby()


func attend(online: Node) -> void:
	_online = online
	var last := _remembered.load()
	%Name.text = str(last.get("name", ""))
	%Address.text = str(last.get("address", ""))
	%Port.text = str(owner.online_port)
	%Mode.visible = not OS.has_feature("web")
	(%JoinMode if owner.online_server or not %Mode.visible else %HostMode).button_pressed = true
	%HostMode.toggled.connect(_refresh.bind("").unbind(1))
	%Code.text_changed.connect(_refresh.bind("").unbind(1))
	%Address.text_submitted.connect(%Code.grab_focus.unbind(1))
	%Code.text_submitted.connect(_go.unbind(1))
	%Go.pressed.connect(_go)
	%NewTable.pressed.connect(_join.bind(&"join_new_table"))
	%Watch.pressed.connect(_join.bind(&"join_as_spectator"))
	%Continue.pressed.connect(online.resume)
	%Back.pressed.connect(online.leave_lobby)
	for field: LineEdit in [%Name, %Port, %Address, %Code]:
		BaizeKeypad.watch(field, _ask_for_keys)


## `problem` is why the last try failed, and `way_back` is what the button that closes it says.
func show_lobby(problem: String, way_back: String) -> void:
	%Title.text = tr("%s online") % _online.get_title()
	%Back.text = way_back
	%Continue.visible = _online.network.can_resume()
	_refresh(problem)
	open(%Continue if %Continue.visible else %Go)


## Joins as if all this had been typed.
func join_with(player_name: String, address: String, code: String, method := &"join") -> void:
	%Name.text = player_name
	%Address.text = address
	%Code.text = code
	%JoinMode.button_pressed = true
	_join(method)


func get_address() -> String:
	return owner.online_server if owner.online_server else %Address.text.strip_edges()


func _fit() -> void:
	%Fields.vertical = size.x < WIDE
	widest = 440.0 if %Fields.vertical else 680.0
	super()


func _refresh(problem: String) -> void:
	var hosts: bool = %HostMode.button_pressed
	var has_code: bool = %Code.text.strip_edges() != ""
	%Problem.text = problem
	%Problem.visible = problem != ""
	%PortBox.visible = hosts
	%WebSocket.visible = hosts
	%AddressBox.visible = not hosts and not owner.online_server
	%CodeBox.visible = not hosts
	%NewTable.visible = not hosts and not has_code
	%Watch.visible = not hosts and has_code
	%Go.text = tr("Join the table") if has_code else tr("Any open table")
	if hosts:
		%Go.text = tr("Open the table")


func _go() -> void:
	if not %HostMode.button_pressed:
		_join(&"join")
		return
	_remember()
	_online.host(BaizeAddress.to_port(%Port.text.strip_edges()), %WebSocket.button_pressed)


func _join(method: StringName) -> void:
	_remember()
	_online.join(get_address(), %Code.text, method)


func _remember() -> void:
	_online.network.player_name = %Name.text
	_remembered.save({"name": %Name.text, "address": %Address.text.strip_edges()})


func _ask_for_keys(field: LineEdit) -> void:
	field.focus_entered.connect(_refresh.bind(""), CONNECT_ONE_SHOT)
	keys_requested.emit(field, field == %Code or field == %Name and not field.text)
