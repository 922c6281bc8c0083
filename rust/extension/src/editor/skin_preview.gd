@tool
extends EditorInspectorPlugin
## Shows a deck skin's cards and its problems at the top of its inspector.


class BaizePreview:
	extends VBoxContainer

	const COLUMNS := 13

	var _skin: BaizeDeckSkin
	var _problems := Label.new()
	var _sheet := Control.new()

	func _init(skin: BaizeDeckSkin) -> void:
		name = "DeckSkinPreview"
		_skin = skin
		_problems.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		_problems.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		add_child(_sheet)
		add_child(_problems)
		for index in 52:
			var card := _add_card()
			card.suit = (floori(index / 13.0) + 1) as Card.Suit
			card.rank = index % 13 + 1
		_add_card().face_up = false
		_add_card().joker_style = Card.JOKER_STYLE_BLACK
		_add_card().joker_style = Card.JOKER_STYLE_RED
		for suit in 4:
			_add_card().suit = (suit + 1) as Card.Suit

	func _ready() -> void:
		_skin.changed.connect(_refresh)
		_sheet.resized.connect(_refresh)
		EditorInterface.get_resource_filesystem().filesystem_changed.connect(_reload)
		_refresh()

	func _reload() -> void:
		_skin.reload_pictures()

	func _add_card() -> Card:
		var card := Card.new()
		card.deck_skin = _skin
		card.mouse_filter = Control.MOUSE_FILTER_IGNORE
		_sheet.add_child(card)
		return card

	func _refresh() -> void:
		var problems := _skin.get_problems()
		_problems.text = "\n".join(problems) if problems else "All 52 cards and a back."
		var color := get_theme_color("warning_color" if problems else "success_color", "Editor")
		_problems.add_theme_color_override("font_color", color)
		var shape := _skin.get_fitted_card_size()
		var zoom := maxf(_sheet.size.x, COLUMNS) / COLUMNS / (shape.x * 1.06)
		for card: Card in _sheet.get_children():
			var cell := Vector2(card.get_index() % COLUMNS, floorf(card.get_index() / 13.0))
			card.size = shape * zoom
			card.position = cell * shape * zoom * 1.06
		_sheet.custom_minimum_size.y = shape.y * zoom * 1.06 * 5


func _can_handle(object: Object) -> bool:
	return object is BaizeDeckSkin


func _parse_begin(object: Object) -> void:
	object.reload_pictures()
	add_custom_control(BaizePreview.new(object))
