extends "sheet.gd"
## Another look at the trick that was last collected.

const CARD_WIDTH := 96.0


func _ready() -> void:
	super()
	%CloseTrick.pressed.connect(close)


func show_trick(table: Control) -> void:
	var trick: Dictionary = table.board.get_last_trick()
	%Taker.text = tr("The last trick")
	if table.players.is_you(trick.winner):
		%Taker.text = tr("You took the last trick")
	elif trick.winner >= 0:
		%Taker.text = tr("%s took the last trick") % table.players.get_seat_name(trick.winner)
	for old in %Cards.get_children():
		old.free()
	widest = maxf(320.0, trick.plays.size() * (CARD_WIDTH + 12.0) + 44.0)
	_fit()
	var width := CARD_WIDTH if trick.plays.size() < 3 or size.x > widest else CARD_WIDTH * 0.66
	for play: Dictionary in trick.plays:
		_add_play(table, play, width).highlighted = play.seat == trick.winner
	open(%CloseTrick)


func _add_play(table: Control, play: Dictionary, width: float) -> Card:
	var card := Card.new()
	card.deck_skin = table.deck_skin
	card.interactive = false
	for property: String in play.face:
		card.set(property, play.face[property])
	card.size = table.board.card_size
	var place := Control.new()
	place.custom_minimum_size = card.size * width / card.size.x + Vector2(0, 8)
	var zoomed := Control.new()
	zoomed.scale = Vector2.ONE * width / card.size.x
	zoomed.position.y = 6.0
	zoomed.add_child(card)
	place.add_child(zoomed)
	var label := Label.new()
	label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	label.text = table.players.get_seat_name(play.seat)
	label.theme_type_variation = &"MutedLabel"
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var column := VBoxContainer.new()
	column.add_child(place)
	column.add_child(label)
	%Cards.add_child(column)
	return card
