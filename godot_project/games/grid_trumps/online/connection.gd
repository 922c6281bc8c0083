extends "res://app/pages/page.gd"
## How the connection stands, and the choice to wait, to let the AI take over, or to leave.

signal leave_requested

var network: NetworkTable
var friend := ""
## Whether the player has asked to leave, and is only to confirm it.
var leaving := false


func _ready() -> void:
	super()
	%Stay.pressed.connect(close_requested.emit)
	%TakeOver.pressed.connect(func() -> void: network.let_ai_take_over())
	%Leave.pressed.connect(leave_requested.emit)
	network.status_changed.connect(refresh.unbind(1))


func refresh() -> void:
	var status := network.status
	var lost := status in [NetworkTable.STATUS_RECONNECTING, NetworkTable.STATUS_OPPONENT_AWAY]
	var gone := status == NetworkTable.STATUS_OPPONENT_LEFT
	%TakeOver.visible = lost or gone
	%Stay.visible = not gone
	%Stay.text = tr("Wait") if lost else tr("Back to the game")
	%TakeOver.theme_type_variation = &"PrimaryButton" if gone else &""
	var words := _describe(status)
	%Title.text = words[0]
	%Note.text = words[1]


func get_first_focus() -> Control:
	return %Stay if %Stay.visible else %TakeOver


func _describe(status: NetworkTable.Status) -> PackedStringArray:
	if leaving:
		return [tr("Leave?"), tr("You cannot come back to this match once you have left it.")]
	match status:
		NetworkTable.STATUS_RECONNECTING:
			var note := tr("The host cannot be reached. The match goes on as soon as it can.")
			return [tr("No connection"), note]
		NetworkTable.STATUS_OPPONENT_AWAY:
			var note := tr("%s has lost the connection. The match goes on when they are back.")
			return [tr("No connection"), note % friend]
		NetworkTable.STATUS_OPPONENT_LEFT:
			return [tr("Left alone"), tr("%s has left the match.") % friend]
		NetworkTable.STATUS_AGAINST_AI:
			return [tr("Against the AI"), tr("The AI is playing for %s.") % friend]
	var delay := roundi(maxf(network.get_latency(), 0.0) * 1000.0)
	return [tr("Connected"), tr("Playing %s, with a delay of %d ms.") % [friend, delay]]
