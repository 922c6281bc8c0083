extends Control
## Lays cards out over the table: to look through, or to pick one.

## What cannot take the focus meanwhile.
@export var table: Control

var _count := 0
var _focused: Control
var _then: Callable


## When it closes it frees `cards`, and calls `then` with the id of the one that was picked, if any.
func browse(title: String, cards: Array, button: String, then := Callable()) -> void:
	_focused = get_viewport().gui_get_focus_owner()
	_then = then
	%Title.text = title
	%Close.text = button
	_count = cards.size()
	_fit()
	cards.map(%Grid.add_item)
	show()
	table.focus_behavior_recursive = Control.FOCUS_BEHAVIOR_DISABLED
	(cards[0] if _picks() and cards else %Close).grab_focus()


## Shows copies of these cards, sorted so that the order of the draw pile stays secret.
func show_copies(title: String, cards: Array) -> void:
	cards = cards.map(func(card: Card) -> Node: return card.duplicate())
	cards.sort_custom(func(a: Card, b: Card) -> bool: return a.data.id < b.data.id)
	for card: Card in cards:
		card.highlighted = false
	browse("%s (%d)" % [title, cards.size()], cards, tr("Close"))


func _picks() -> bool:
	return _then.is_valid()


func _fit() -> void:
	if not is_node_ready():
		return
	var room := size - Vector2(40, 130)
	var cell := minf(230.0 if _picks() else 160.0, minf(room.x / 3.0, room.y / 1.5))
	var columns := clampi(int(room.x / cell + 0.01), 1, maxi(_count, 1))
	var rows := ceili(_count / float(columns))
	%Grid.uniform_item_size = Vector2(1.0, 1.4) * cell / 1.07
	%Scroll.custom_minimum_size = Vector2(columns * cell + 12.0, minf(rows * cell * 1.45, room.y))
	%Scroll.visible = _count > 0


func _on_card_tapped(card: Card) -> void:
	if _picks():
		_close(card.data.id)


func _close(id := "") -> void:
	hide()
	table.focus_behavior_recursive = Control.FOCUS_BEHAVIOR_INHERITED
	for card: Card in %Grid.get_cards():
		%Grid.remove_item(card)
		card.queue_free()
	if is_instance_valid(_focused) and _focused.is_visible_in_tree():
		_focused.grab_focus()
	if _picks():
		_then.call(id)


func _unhandled_input(event: InputEvent) -> void:
	if visible and not _picks() and event.is_action_pressed("ui_cancel"):
		accept_event()
		_close()
