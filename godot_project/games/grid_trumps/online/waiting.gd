extends "res://app/pages/page.gd"
## The wait for a friend, with what a host has to pass on, or for the host to answer.

var network: NetworkTable
## Empty for a guest.
var addresses := PackedStringArray()


func _ready() -> void:
	super()
	%Invitation.visible = not addresses.is_empty()
	%CodeBox.visible = network.join_code != ""
	%Code.text = network.join_code
	%Address.text = addresses[0] if addresses else ""
	%Others.visible = addresses.size() > 1
	%Others.text = tr("Or: %s") % ", ".join(addresses.slice(1, 4))
	%Copy.pressed.connect(_copy)
	%Cancel.pressed.connect(close_requested.emit)
	network.status_changed.connect(refresh.unbind(1))
	network.players_changed.connect(refresh)


func refresh() -> void:
	if network.status == NetworkTable.STATUS_CONNECTING:
		%Title.text = tr("Connecting")
		%Note.text = tr("Calling the host…")
	elif addresses.is_empty():
		%Title.text = tr("Waiting")
		%Note.text = tr("You have a seat. The match starts when the other player joins.")
	elif network.status == NetworkTable.STATUS_WAITING:
		%Title.text = tr("Waiting")
		%Note.text = tr(
			"Give these to your friend. To play across the internet, forward the port on your router."
		)
	else:
		%Title.text = tr("Refereeing")
		%Note.text = tr("Two players have taken their seats.")


func get_first_focus() -> Control:
	return %Cancel


func _copy() -> void:
	if DisplayServer.has_feature(DisplayServer.FEATURE_CLIPBOARD):
		var line := tr("Address: %s") % addresses[0]
		if network.join_code:
			line += "\n" + tr("Join code: %s") % network.join_code
		DisplayServer.clipboard_set(line)
		%Note.text = tr("Copied")
