extends ScrollContainer
## Scrolls with a swipe that starts on any control inside it, including those added later.

const BaizeFingerGrip := preload("finger_grip.gd")


func _ready() -> void:
	scroll_deadzone = BaizeFingerGrip.SLOP + 2
	get_tree().node_added.connect(_adopt)
	for node in find_children("*", "Control", true, false):
		_adopt(node)


## A drag only scrolls if the control under the finger passes it on.
func _adopt(node: Node) -> void:
	if not is_ancestor_of(node):
		return
	if node is BaseButton or node is PanelContainer:
		node.mouse_filter = MOUSE_FILTER_PASS
	elif (node is HSlider or node is LineEdit) and not node.has_node(^"FingerGrip"):
		node.add_child(BaizeFingerGrip.new())
