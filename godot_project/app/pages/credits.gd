extends "page.gd"
## Who and what the app is made from.


func _ready() -> void:
	super()
	%Version.text = tr("Version %s") % ProjectSettings.get_setting("application/config/version")
	%Licences.pressed.connect(page_requested.emit.bind("licences", {}))
