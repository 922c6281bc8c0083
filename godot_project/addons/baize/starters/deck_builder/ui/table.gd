@tool
extends Control
## Arranges the table for the window's shape, and shows what the player may do now.

const BaizeWindowFit := preload("res://addons/baize/table/parts/window_fit.gd")
const PILES := {"Stock": "Draw pile", "Discards": "Discards", "Exhausted": "Exhausted"}

var _question := ""

@onready var _hand: Hand = %Hand


func _ready() -> void:
	resized.connect(_arrange)
	_arrange()
	if Engine.is_editor_hint():
		_preview()
		return
	for pile: String in PILES:
		var pool: Pile = get_node(pile)
		pool.item_tapped.connect(_look_through.bind(PILES[pile], [pool]).unbind(1))
	%Deck.pressed.connect(_look_through.bind("Your deck", [%Stock, _hand, %Discards, %Exhausted]))
	_hand.item_removed.connect(func(card: Card) -> void: card.highlighted = false)
	# A project that stretches its canvas has chosen its own scale.
	if get_window().content_scale_mode == Window.CONTENT_SCALE_MODE_DISABLED:
		if owner == get_tree().current_scene:
			add_child(BaizeWindowFit.new())


## Something is happening, so the player waits.
func lock() -> void:
	_hand.items_draggable = false
	_set_busy(true)
	_glow(func(_card: Card) -> bool: return false)


func unlock(is_playable: Callable) -> void:
	_hand.items_draggable = true
	_set_busy(false)
	_glow(is_playable)
	if not get_viewport().gui_get_focus_owner():
		(_hand.get_item(0) if _hand.get_item_count() > 0 else %EndTurn).grab_focus()


## Shows a question about the hand, or with no text takes it away.
func ask(prompt: String) -> void:
	_question = prompt
	say("")
	%Confirm.visible = not prompt.is_empty()
	%EndTurn.visible = prompt.is_empty()


## Shows a text, or with none the question that is open.
func say(text: String) -> void:
	%Prompt.text = text if text else _question
	%Prompt.visible = not %Prompt.text.is_empty()


## These cards have no owner, so they are not saved with the scene.
func _preview() -> void:
	var cards: CardSet = owner.cards
	for data: Resource in cards.cards.slice(0, 5) if cards else []:
		_hand.add_item(cards.create_card_node(data.id))


func _set_busy(is_busy: bool) -> void:
	%EndTurn.disabled = is_busy
	%Deck.disabled = is_busy
	for pile: String in PILES:
		get_node(pile).interactive = not is_busy


func _glow(glows: Callable) -> void:
	for card: Card in _hand.get_cards():
		card.highlighted = glows.call(card)


func _look_through(title: String, pools: Array) -> void:
	var cards := []
	for pool: Control in pools:
		cards.append_array(pool.get_cards())
	%Browser.show_copies(tr(title), cards)


func _arrange() -> void:
	var is_tall := size.x < size.y
	var width := minf(size.x * 0.3, 150.0) if is_tall else clampf(size.y * 0.215, 88.0, 160.0)
	var pile := Vector2(1.0, 1.4) * maxf(width * 0.4, 44.0)
	var gap := width * 0.12
	var low := size.y - gap - pile.y
	_hand.uniform_item_size = Vector2(width, width * 1.4)
	%Played.uniform_item_size = _hand.uniform_item_size
	_place(%Deck, Vector2(size.x - gap - 88.0, gap), Vector2(88, 44))
	var step := gap + pile.x
	var lefts := {%Stock: gap, %Exhausted: size.x - 2.0 * step, %Discards: size.x - step}
	for each: Pile in lefts:
		each.uniform_item_size = pile
		_place(each, Vector2(lefts[each], low), pile)

	var side := 2.0 * pile.x + 3.0 * gap
	var button := Vector2(side - 2.0 * gap, maxf(width * 0.34, 44.0))
	var fan := Rect2(side, size.y - width * 1.6, size.x - 2.0 * side, width * 1.55)
	if is_tall:
		fan = Rect2(4.0, low - width * 1.75, size.x - 8.0, width * 1.55)
		_place(%Orb, Vector2(pile.x + 1.5 * gap, low), Vector2.ONE * pile.y)
		var left: float = %Orb.get_rect().end.x + gap / 2.0
		button.x = %Exhausted.position.x - left - gap * 0.75
		_place(%Buttons, Vector2(left, low + (pile.y - button.y) / 2.0), button)
		var row := (fan.position.y - 56.0) / 2.0
		_place(%Foes, Vector2(gap, 52.0), Vector2(size.x - 2.0 * gap, row))
		_place(%Hero, Vector2(gap, 52.0 + row), Vector2(size.x * 0.44, row - gap))
		_place(%Played, Vector2(gap, 56.0), Vector2(size.x - 2.0 * gap, 2.0 * row - gap))
	else:
		_place(%Orb, Vector2(gap, low - 24.0 - pile.y), Vector2.ONE * pile.y)
		_place(%Buttons, Vector2(size.x - side + gap, low - 28.0 - button.y), button)
		var top := maxf(size.y * 0.2 - 70.0, 0.0)
		var figure := Vector2(minf(size.x * 0.19, size.y * 0.36), fan.position.y - top * 1.5)
		_place(%Hero, Vector2(size.x * 0.24 - figure.x / 2.0, top), figure)
		_place(%Foes, Vector2(size.x * 0.72 - figure.x * 1.05, top), figure * Vector2(2.1, 1.0))
		_place(%Played, Vector2(size.x * 0.05, top), Vector2(size.x * 0.76, figure.y))
	_place(_hand, fan.position, fan.size)


func _place(control: Control, at: Vector2, extent: Vector2) -> void:
	control.position = at
	control.size = extent
