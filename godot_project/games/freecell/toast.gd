extends PanelContainer
## A remark that goes away by itself.


func say(text: String) -> void:
	$Text.text = text
	show()
	$Timer.start()
