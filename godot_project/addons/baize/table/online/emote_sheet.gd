extends "../sheets/sheet.gd"
## The few things that players can say, and the bubbles that show them at a seat's plate.

## In the order of `NetworkTable.TableEmote`.
# TRANSLATE
const EMOTES: Array[String] = ["Hello!", "Well played", "Oops", "Thanks", "One moment", "Good game"]
const BUBBLE_SECONDS := 2.0
const BUBBLE_GAP := 4.0


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel"):
		accept_event()
		close()


func attend(online: Node) -> void:
	var network: NetworkTable = online.network
	for emote in EMOTES.size():
		var button := Button.new()
		button.text = EMOTES[emote]
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		button.pressed.connect(close)
		button.pressed.connect(network.send_emote.bind(emote))
		%Emotes.add_child(button)
	%Close.pressed.connect(close)
	%Mute.toggled.connect(close.unbind(1))
	network.emote_shown.connect(_show_bubble)


func show_emotes() -> void:
	open(%Emotes.get_child(0))


func _show_bubble(seat: int, emote: NetworkTable.TableEmote) -> void:
	var board: Control = owner.board
	if not board or %Mute.button_pressed and not owner.players.is_you(seat):
		return
	var plate: Control = board.plates[posmod(seat - owner.manager.viewing_seat, board.seats)]
	var bubble := PanelContainer.new()
	var label := Label.new()
	label.text = EMOTES[emote]
	label.accessibility_live = DisplayServer.LIVE_POLITE
	bubble.name = "Bubble%d" % seat
	bubble.theme_type_variation = &"Toast"
	bubble.mouse_filter = MOUSE_FILTER_IGNORE
	bubble.z_index = z_index + 1
	bubble.add_child(label)
	get_parent().add_child(bubble)
	bubble.reset_size()
	var seen := (
		get_parent_control().get_global_transform().affine_inverse() * plate.get_global_rect()
	)
	var place := Vector2(seen.get_center().x - bubble.size.x / 2.0, seen.end.y + BUBBLE_GAP)
	if seen.get_center().y > size.y / 2.0:
		place.y = seen.position.y - bubble.size.y - BUBBLE_GAP
	bubble.position = place.clamp(Vector2.ZERO, size - bubble.size).round()
	bubble.create_tween().tween_callback(bubble.queue_free).set_delay(BUBBLE_SECONDS)
