extends Node
## Takes a table online: its lobby, its waiting room, and the other players at its seats.

const BaizeAddress := preload("address.gd")
const BaizeCommandLine := preload("command_line.gd")
const BaizeIndicator := preload("indicator.gd")
const SHEETS: Array[PackedScene] = [
	preload("room_sheet.tscn"),
	preload("emote_sheet.tscn"),
	preload("lobby_sheet.tscn"),
	preload("keypad_sheet.tscn"),
]

var network := NetworkTable.new()
var command_line := BaizeCommandLine.new()
var lobby: Control
var room: Control
## Whether the lobby offers a match at this screen. If not, its way back asks to leave the table.
var offers_offline := true
## What others can type to reach the table, the likeliest first.
var addresses := PackedStringArray()
## How it last joined: see [method join].
var join_method := &"join"

var _table: Control
var _emotes: Control
var _indicator := BaizeIndicator.new()
var _lobby_button: Button
var _emote_button: Button
## The table's own players, while others have their seats.
var _offline_players := []
var _is_decided := false
var _presences: Array[int] = []
var _names := PackedStringArray()

@onready var _manager: Manager = _table.manager
@onready var _question: Control = _part("QuestionSheet")
@onready var _result: Control = _part("ResultSheet")


func _init(table: Control) -> void:
	name = &"Online"
	_table = table
	network.name = &"Network"
	network.uses_waiting_room = true
	add_child(network)
	add_child(command_line)


func _ready() -> void:
	network.manager = _manager
	network.turn_clock_seconds = _table.online_turn_seconds
	network.table_bot_level = _table.online_bot_level
	_manager.auto_start = false
	_add_sheets()
	_add_buttons()
	network.status_changed.connect(_on_status_changed)
	network.players_changed.connect(_seat_players)
	network.failed.connect(open_lobby)
	network.match_started.connect(_on_match_started)
	network.match_decided.connect((func() -> void: _is_decided = true).unbind(2))
	network.save_failed.connect(_part("Saves").warn_of_failure)
	_result.visibility_changed.connect(_show_readiness)


## Does what the command line asks for, or else opens the lobby.
func begin() -> void:
	var problem := command_line.apply(network)
	if problem:
		printerr(problem)
		get_tree().quit(BaizeCommandLine.USAGE_ERROR)
	elif not command_line.role:
		open_lobby()
	else:
		_take_table()
		_part("Dialogs").shows_results = not command_line.is_autoplay()
		if command_line.role != "--join":
			addresses = BaizeAddress.to_pass_on(network, command_line.port)
		command_line.open(_table.online_more_games, _table.seats if _table.game else 4)


## Whether the table is given over to a host, or to looking for one.
func is_active() -> bool:
	return not _offline_players.is_empty()


## What the game is called.
func get_title() -> String:
	var title := _manager.game.title if _manager.game else _manager.rules.title
	if not title and _manager.game and _manager.game.get_script():
		title = _manager.game.get_script().resource_path.get_file().get_basename().capitalize()
	return tr(title) if title else tr("Cards")


## `problem` is why the last try failed.
func open_lobby(problem := "") -> void:
	var way_back := tr("Back to the game") if _manager.can_save() else tr("Play offline")
	_close_sheets()
	_part("SafeArea").visible = _manager.can_save()
	lobby.show_lobby(problem, way_back if offers_offline else tr("Back"))


func leave_lobby() -> void:
	if not offers_offline:
		_table.leave_requested.emit()
	elif _manager.can_save():
		lobby.close()
	else:
		_table.take_up_match()


func host(port: int, for_browsers: bool) -> void:
	_take_table()
	network.join_code = NetworkTable.make_join_code()
	network.transport = (
		NetworkTable.TRANSPORT_WEBSOCKET if for_browsers else NetworkTable.TRANSPORT_ENET
	)
	addresses = BaizeAddress.to_pass_on(network, port)
	network.host(port)


## `method` is the NetworkTable's: `join`, `join_new_table` or `join_as_spectator`.
func join(address: String, code: String, method := &"join") -> void:
	_take_table()
	var place := BaizeAddress.new(address, _table.online_port)
	network.join_code = code
	network.transport = NetworkTable.TRANSPORT_ENET
	addresses = [] if _table.online_server else [address]
	join_method = method
	network.call(method, place.host, place.port)


func resume() -> void:
	_take_table()
	addresses = []
	network.resume()


## Drops the connection, keeps the seat for Continue, and gives the table its own players back.
func go_offline() -> void:
	_manager.auto_start = true
	if is_active():
		network.close()
		_table.players.restore(_offline_players)
		_offline_players = []
	_show_buttons()


## Leaves the table for good, once a player in a match has said that they mean it.
func ask_to_leave() -> void:
	var is_in_match := network.status > NetworkTable.STATUS_WAITING and network.seat >= 0
	if not is_in_match or _is_decided or network.status == NetworkTable.STATUS_OPPONENT_LEFT:
		_leave()
		return
	var text := tr("A bot takes your seat, and you cannot come back to this match.")
	if network.get_server_counts():
		text = tr("You are the host, so the match ends for everyone.")
	_question.ask(tr("Leave?"), text, {tr("Leave"): _leave, tr("Stay"): _seat_players})


## What a seat's player is called, whoever plays it now.
func name_player(seat: int) -> String:
	if network.get_seat_presence(seat) == NetworkTable.SEAT_PRESENCE_BOT:
		return tr(_table.players.BOT_NAMES[seat - 1])
	if network.get_seat_name(seat):
		return network.get_seat_name(seat)
	return tr("You") if seat == network.seat else tr("Player %d") % (seat + 1)


func _part(unique_name: String) -> Node:
	return _table.get_node("%" + unique_name)


func _add_sheets() -> void:
	var sheets: Array[Control] = []
	for scene in SHEETS:
		sheets.append(scene.instantiate())
		_part("Dialogs").add_child(sheets[-1])
		_part("Dialogs").move_child(sheets[-1], _question.get_index())
		sheets[-1].owner = _table
	room = sheets[0]
	_emotes = sheets[1]
	lobby = sheets[2]
	for sheet: Control in [room, _emotes, lobby]:
		sheet.attend(self)
	lobby.keys_requested.connect(sheets[3].type_into)


func _add_buttons() -> void:
	_lobby_button = _add_button(Button.new(), "MenuButtons", tr("Play online"), open_lobby)
	_lobby_button.icon = preload("../icons/online.svg")
	_emote_button = _add_button(Button.new(), "PlayButtons", tr("Say"), _emotes.show_emotes)
	_emote_button.icon = preload("../icons/emote.svg")
	_indicator.network = network
	_add_button(_indicator, "PlayButtons", "", room.show_room)
	_indicator.custom_minimum_size = _part("Help").get_combined_minimum_size()
	_show_buttons()


func _add_button(button: Button, row: String, tip: String, action: Callable) -> Button:
	button.theme_type_variation = &"IconButton"
	button.icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	button.tooltip_text = tip
	button.accessibility_name = tip
	button.pressed.connect(action)
	_part(row).add_child(button)
	return button


func _show_buttons() -> void:
	_lobby_button.visible = not is_active()
	_emote_button.visible = is_active() and network.seat >= 0
	_indicator.visible = is_active()
	_part("Hint").visible = _table.allows_hints and not is_active()
	_part("Undo").visible = _table.allows_undo and not is_active()
	_part("Dialogs").leave_action = ask_to_leave if is_active() else Callable()
	_part("Dialogs").onward_action = _go_on if is_active() else Callable()
	_part("SafeArea").visible = not is_active() or network.status > NetworkTable.STATUS_WAITING


func _take_table() -> void:
	_part("Replay").stop()
	if not is_active():
		_offline_players = _table.players.to_notes()
	_manager.auto_start = false
	_manager.autosave_path = ""
	_manager.process_mode = PROCESS_MODE_INHERIT
	_table.apply_properties()
	_show_buttons()


func _close_sheets() -> void:
	_part("Dialogs").close_sheets()


func _on_status_changed(status: NetworkTable.Status) -> void:
	_show_buttons()
	_show_readiness()
	if status in [NetworkTable.STATUS_CONNECTING, NetworkTable.STATUS_WAITING]:
		if not room.visible:
			_close_sheets()
		room.show_room()
	elif status == NetworkTable.STATUS_RECONNECTING:
		_table.say(tr("Reconnecting…"), true)
	elif status == NetworkTable.STATUS_OPPONENT_LEFT:
		_tell_of_closing.call_deferred()


func _on_match_started() -> void:
	_is_decided = false
	room.close()


func _tell_of_closing() -> void:
	if not _is_decided and network.status == NetworkTable.STATUS_OPPONENT_LEFT:
		var text := tr("The match cannot go on.")
		_question.ask(tr("The table has closed"), text, {tr("Leave"): _leave})


func _seat_players() -> void:
	var count := network.get_seat_count()
	if count == 0 or not network.manager:
		_presences = []
		return
	var players: RefCounted = _table.players
	_manager.viewing_seat = maxi(network.seat, 0)
	for seat in count:
		var seat_name := name_player(seat)
		if network.get_seat_presence(seat) == NetworkTable.SEAT_PRESENCE_STAND_IN:
			seat_name = tr("%s (bot)") % seat_name
		players.set_player(seat, players.PERSON if seat == network.seat else players.OTHER)
		players.set_seat_name(seat, "" if seat == network.seat else seat_name)
	_table.lay_table()
	_part("Hud").refresh()
	_show_buttons()
	_show_readiness()
	_tell_of_comings_and_goings(count)


func _tell_of_comings_and_goings(count: int) -> void:
	var before := _presences
	var names := _names
	_presences = Array(range(count).map(network.get_seat_presence), TYPE_INT, &"", null)
	_names = range(count).map(name_player)
	if before.size() != count or network.status <= NetworkTable.STATUS_WAITING:
		return
	for seat in count:
		if _presences[seat] == before[seat] or before[seat] == NetworkTable.SEAT_PRESENCE_EMPTY:
			continue
		if seat == network.seat:
			_offer_seat_back()
			continue
		var lines: Dictionary[int, String] = {
			NetworkTable.SEAT_PRESENCE_HERE: tr("%s is back"),
			NetworkTable.SEAT_PRESENCE_AWAY: tr("%s is not connected"),
			NetworkTable.SEAT_PRESENCE_STAND_IN: tr("A bot is playing for %s"),
		}
		_table.say(lines.get(_presences[seat], tr("%s has left")) % names[seat])


func _offer_seat_back() -> void:
	if network.get_seat_presence(network.seat) != NetworkTable.SEAT_PRESENCE_STAND_IN:
		_question.close()
	elif not command_line.is_autoplay():
		var text := tr("Your time ran out, so a bot is playing for you.")
		_question.ask(tr("Are you there?"), text, {tr("I am back"): network.reclaim_seat})


func _show_readiness() -> void:
	var onward: Button = _result.get_node("%Onward")
	var is_closed := network.status == NetworkTable.STATUS_OPPONENT_LEFT
	var waits := network.seat < 0 or network.is_seat_ready(network.seat)
	onward.disabled = is_active() and (is_closed or waits)
	if onward.disabled:
		onward.text = tr("The table has closed") if is_closed else tr("Waiting for the others")
	if is_active():
		_result.get_node("%Leave").show()


func _go_on() -> void:
	network.declare_ready()


func _leave() -> void:
	# One who is only trying to get back must not give up the seat.
	if network.status == NetworkTable.STATUS_CONNECTING:
		network.close()
	else:
		network.leave()
	open_lobby()
