extends "../sheets/sheet.gd"
## The waiting room, where people pick their seats. During a match it shows who is there.

## From this width there are more than two seats in a row.
const WIDE := 600.0
const SHORT := 500.0

var _online: Node
var _network: NetworkTable


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel"):
		accept_event()
		(%Onward if _is_dealt() else %Leave).pressed.emit()


func attend(online: Node) -> void:
	_online = online
	_network = online.network
	%Copy.pressed.connect(_copy)
	%Leave.pressed.connect(online.ask_to_leave)
	%Watch.pressed.connect(_network.choose_seat.bind(-1))
	%Onward.pressed.connect(_go_on)
	for seat in %Seats.get_child_count():
		%Seats.get_child(seat).pressed.connect(_network.choose_seat.bind(seat))
	_network.players_changed.connect(refresh)
	_network.status_changed.connect(refresh.unbind(1))


func show_room() -> void:
	refresh()
	if not visible:
		open(%Onward if %Onward.visible else %Leave)


func refresh() -> void:
	var is_waiting := _network.status == NetworkTable.STATUS_WAITING
	var is_seated := _network.seat >= 0
	var had_onward: bool = %Onward.visible
	%Title.text = _online.get_title()
	%Code.text = _network.join_code
	%CodeBox.visible = _network.join_code != ""
	%Address.text = _online.addresses[0] if _online.addresses else ""
	%AddressBox.visible = %Address.text != ""
	%Invitation.visible = (
		_network.get_seat_count() > 0 and (%CodeBox.visible or %AddressBox.visible)
	)
	%Copy.visible = DisplayServer.has_feature(DisplayServer.FEATURE_CLIPBOARD)
	for seat in %Seats.get_child_count():
		_show_seat(seat, is_waiting)
	%Note.text = _describe()
	%Watch.visible = is_waiting and is_seated and not _network.get_server_counts()
	%Onward.visible = _is_dealt() or is_waiting and is_seated
	%Onward.disabled = is_waiting and _network.is_seat_ready(_network.seat)
	%Onward.text = tr("Back to the game") if _is_dealt() else _name_consent()
	var focused := get_viewport().gui_get_focus_owner()
	if visible and modulate.a > 0.0 and (not focused or %Onward.visible and not had_onward):
		(%Onward if %Onward.visible else %Leave).grab_focus()
	_fit()


func _fit() -> void:
	var count := _network.get_seat_count() if _network else 2
	var is_wide := size.x >= WIDE and count > 2 and (count > 4 or size.y < SHORT)
	%Seats.columns = (3 if count in [3, 5, 6] else 4) if is_wide else 2
	%Facts.vertical = size.x < WIDE
	%Title.visible = size.y >= SHORT or count <= 4
	widest = 680.0 if is_wide else 460.0
	super()


func _is_dealt() -> bool:
	return _network.status > NetworkTable.STATUS_WAITING


func _show_seat(seat: int, is_waiting: bool) -> void:
	var button: Button = %Seats.get_child(seat)
	var presence := _network.get_seat_presence(seat)
	var is_free := is_waiting and presence == NetworkTable.SEAT_PRESENCE_EMPTY
	var who: String = tr("Sit here") if is_free else _online.name_player(seat)
	var teams: int = owner.manager.game.team_count if owner.manager.game else 0
	var notes: PackedStringArray = [tr("Seat %d") % (seat + 1)]
	if teams > 1:
		notes = [tr("Team %d") % (seat % teams + 1)]
	match presence:
		NetworkTable.SEAT_PRESENCE_BOT:
			notes.append(tr("Bot"))
		NetworkTable.SEAT_PRESENCE_AWAY, NetworkTable.SEAT_PRESENCE_STAND_IN:
			notes.append(tr("Away"))
		_ when _network.is_seat_ready(seat):
			notes.append(tr("Ready"))
	button.visible = seat < _network.get_seat_count()
	button.text = "%s\n%s" % [who, " · ".join(notes)]
	# A seat that is taken is only there to be read.
	button.button_mask = MOUSE_BUTTON_MASK_LEFT if is_free else 0
	button.focus_mode = FOCUS_ALL if is_free else FOCUS_NONE
	button.toggle_mode = not is_free
	button.set_pressed_no_signal(seat == _network.seat)
	button.theme_type_variation = &"" if is_free else &"ChoiceButton"


func _name_consent() -> String:
	for seat in _network.get_seat_count():
		var is_person := (
			_network.get_seat_presence(seat)
			in [NetworkTable.SEAT_PRESENCE_HERE, NetworkTable.SEAT_PRESENCE_AWAY]
		)
		if is_person and seat != _network.seat and not _network.is_seat_ready(seat):
			return tr("Ready")
	return tr("Deal")


func _describe() -> String:
	var line := tr("It is dealt when everyone is ready. Bots take the empty seats.")
	match _network.status:
		NetworkTable.STATUS_CONNECTING, NetworkTable.STATUS_RECONNECTING:
			return tr("Calling the host…")
		NetworkTable.STATUS_OPPONENT_LEFT:
			return tr("The table has closed")
		NetworkTable.STATUS_PLAYING, NetworkTable.STATUS_OPPONENT_AWAY:
			line = tr("The delay is %d ms.") % roundi(maxf(_network.get_latency(), 0.0) * 1000.0)
	var watching := _network.get_spectator_count()
	if watching:
		line += " " + tr_n("%d person is watching.", "%d people are watching.", watching) % watching
	return line


func _go_on() -> void:
	if _is_dealt():
		close()
	else:
		_network.declare_ready()


func _copy() -> void:
	var lines := PackedStringArray()
	if %AddressBox.visible:
		lines.append(tr("Address: %s") % %Address.text)
	if %CodeBox.visible:
		lines.append(tr("Join code: %s") % %Code.text)
	DisplayServer.clipboard_set("\n".join(lines))
	%Note.text = tr("Copied")
