class_name CardLook
extends Node
## Gives every Card under its parent the back and the deck that the player chose, now and later.


func _ready() -> void:
	get_tree().node_added.connect(_on_node_added)
	Preferences.changed.connect(_dress_all)
	_dress_all()


func _on_node_added(node: Node) -> void:
	if node is Card and get_parent().is_ancestor_of(node):
		_dress(node)


func _dress_all() -> void:
	for card in get_parent().find_children("*", "Card", true, false):
		_dress(card)


func _dress(card: Card) -> void:
	var back := Preferences.get_back_texture()
	var deck := Preferences.get_deck_texture()
	if card.back_texture != back:
		card.back_texture = back
	if card.deck_texture != deck:
		card.deck_texture = deck
