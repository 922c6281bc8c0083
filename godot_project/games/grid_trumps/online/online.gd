@tool
extends "../grid_trumps.gd"
## The trick table against a friend on another machine, with its lobby.

const Address := preload("res://addons/baize/table/online/address.gd")
const CommandLine := preload("res://addons/baize/table/online/command_line.gd")
const PageStack := preload("res://app/page_stack.gd")
const LOBBY := preload("lobby.tscn")
const WAITING := preload("waiting.tscn")
const CONNECTION := preload("connection.tscn")

var command_line: CommandLine

var _draft := {}
var _decided := false
## A round ended under a page, so its result has yet to be shown.
var _result_due := false

@onready var network: NetworkTable = %Network
@onready var pages: PageStack = %Pages
@onready var _ready_note: Label = %ReadyNote


static func has_save() -> bool:
	var probe := NetworkTable.new()
	var found := probe.can_resume()
	probe.free()
	return found


func _ready() -> void:
	super()
	if Engine.is_editor_hint() or not board:
		return
	%Indicator.reparent(%PlayButtons, false)
	var buttons: Control = %ResultSheet.get_node("%ResultButtons")
	_ready_note.reparent(buttons.get_parent(), false)
	buttons.get_parent().move_child(_ready_note, buttons.get_index())
	%SafeArea.hide()
	_connect_buttons()
	_connect_network()
	command_line = CommandLine.new()
	add_child(command_line)
	var problem := command_line.apply(network)
	if problem:
		printerr(problem)
		get_tree().quit(CommandLine.USAGE_ERROR)
	elif command_line.role:
		command_line.open()
		if network.status == NetworkTable.STATUS_WAITING:
			_wait(Address.to_pass_on(network, command_line.port))
	elif resume:
		network.resume()
	else:
		_open_lobby("")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel") and pages.get_top():
		accept_event()
		pages.get_top().close_requested.emit()


## Joins as if all this had been typed.
func join_with(player_name: String, address: String, code: String) -> void:
	var place := Address.new(address)
	network.player_name = player_name
	network.join_code = code
	network.join(place.host, place.port)


func _connect_network() -> void:
	network.status_changed.connect(_on_status_changed)
	network.players_changed.connect(_show_players)
	network.failed.connect(_open_lobby)
	network.match_started.connect(func() -> void: _decided = false)
	network.match_decided.connect((func() -> void: _decided = true).unbind(2))
	network.save_failed.connect(_on_save_failed)
	pages.emptied.connect(_uncover_table)
	%Indicator.pressed.connect(_open_connection.bind(false))
	%Refresh.timeout.connect(_remind)
	%Grace.timeout.connect(_interrupt)


func _connect_buttons() -> void:
	manager.round_over.connect(_on_round_over.unbind(1))
	%Dialogs.leave_action = _ask_to_leave
	%Dialogs.onward_action = network.declare_ready


func _open_lobby(problem: String) -> void:
	_close_pages()
	%ResultSheet.close()
	%SafeArea.hide()
	var lobby := LOBBY.instantiate()
	lobby.network = network
	lobby.problem = problem
	lobby.draft = _draft
	lobby.table_opened.connect(_wait)
	lobby.close_requested.connect(leave_requested.emit)
	pages.push(lobby)


## `addresses` are what a host passes on to the friend. A guest has none.
func _wait(addresses: PackedStringArray) -> void:
	_close_pages()
	%SafeArea.hide()
	var waiting := WAITING.instantiate()
	waiting.network = network
	waiting.addresses = addresses
	waiting.close_requested.connect(_stop_waiting, CONNECT_DEFERRED)
	pages.push(waiting)


func _stop_waiting() -> void:
	# A guest that is only trying to get back must not give up its seat.
	if network.status == NetworkTable.STATUS_CONNECTING:
		network.close()
	else:
		network.leave()
	_open_lobby("")


func _on_status_changed(status: NetworkTable.Status) -> void:
	%Grace.stop()
	_show_players()
	if status in [NetworkTable.STATUS_CONNECTING, NetworkTable.STATUS_WAITING]:
		if not _is_open(WAITING):
			_wait([])
		return
	if status == NetworkTable.STATUS_OFFLINE or network.seat < 0:
		return
	if not _is_open(CONNECTION) or not pages.get_top().leaving:
		_close_pages()
	%SafeArea.show()
	if status == NetworkTable.STATUS_OPPONENT_LEFT:
		_interrupt()
	elif status in [NetworkTable.STATUS_RECONNECTING, NetworkTable.STATUS_OPPONENT_AWAY]:
		# Most drops are mended before anybody needs to be asked anything.
		%Grace.start()
	elif status == NetworkTable.STATUS_AGAINST_AI:
		say(tr("The AI takes over"))
	else:
		say(tr("Connected to %s") % _friend())


func _interrupt() -> void:
	if not _decided and not _flags.is_autoplay():
		_open_connection(false)


func _ask_to_leave() -> void:
	if _decided:
		_leave()
	else:
		_open_connection(true)


func _leave() -> void:
	network.leave()
	leave_requested.emit()


func _open_connection(leaving: bool) -> void:
	if pages.get_top():
		return
	var page := CONNECTION.instantiate()
	page.network = network
	page.friend = _friend()
	page.leaving = leaving
	page.leave_requested.connect(_leave)
	pages.push(page)
	%PageScrim.show()
	focus_behavior_recursive = FOCUS_BEHAVIOR_DISABLED


func _close_pages() -> void:
	while pages.get_top():
		pages.pop()


func _uncover_table() -> void:
	%PageScrim.hide()
	focus_behavior_recursive = FOCUS_BEHAVIOR_INHERITED
	if _result_due:
		_result_due = false
		%Dialogs.show_result()


func _is_open(page: PackedScene) -> bool:
	return pages.get_top() != null and pages.get_top().scene_file_path == page.resource_path


func _friend() -> String:
	var friend := network.get_seat_name(1 - network.seat)
	return friend if friend else tr("Your friend")


func _seat_opponent() -> void:
	var own := maxi(network.seat, 0)
	players.set_player(own, players.PERSON)
	players.set_player(1 - own, players.OTHER)


func _name_opponent() -> void:
	var own := maxi(network.seat, 0)
	players.set_seat_name(own, "")
	players.set_seat_name(1 - own, opponent_name)
	%Hud.refresh()


func _show_players() -> void:
	if network.seat < 0:
		return
	_seat_opponent()
	players.take_seats(2)
	opponent_name = tr("The AI") if network.status == NetworkTable.STATUS_AGAINST_AI else _friend()
	_ready_note.text = _describe_readiness()
	_ready_note.visible = _ready_note.text != ""
	%ResultSheet.get_node("%Onward").disabled = (
		network.is_seat_ready(network.seat)
		or _decided and network.status == NetworkTable.STATUS_OPPONENT_LEFT
	)


## Why the friend does not move, or nothing.
func _absence() -> String:
	match network.status:
		NetworkTable.STATUS_OPPONENT_LEFT:
			return tr("%s has left") % _friend()
		NetworkTable.STATUS_OPPONENT_AWAY:
			return tr("%s is not connected") % _friend()
		NetworkTable.STATUS_RECONNECTING:
			return tr("Reconnecting…")
	return ""


func _remind() -> void:
	if _absence():
		say(_absence(), true)


func _describe_readiness() -> String:
	if _absence():
		return _absence()
	if network.is_seat_ready(1 - network.seat):
		return (tr("%s wants a rematch") if _decided else tr("%s is ready")) % _friend()
	return tr("Waiting for %s") % _friend() if network.is_seat_ready(network.seat) else ""


func _on_round_over() -> void:
	_result_due = pages.get_top() != null
	_show_players()
	if _result_due:
		%ResultSheet.close()
		pages.get_top().get_first_focus().grab_focus()


func _on_save_failed(message: String, details: String) -> void:
	printerr(details)
	say(tr("The match's save: %s") % tr(message), true)
