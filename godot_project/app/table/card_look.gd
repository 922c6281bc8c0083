class_name CardLook
extends Node
## Gives every Card under its parent the back and the deck that the player chose, now and later.


func _ready() -> void:
	get_tree().node_added.connect(_on_node_added)
	Preferences.changed.connect(_dress_all)
	_dress_all()


func _on_node_added(node: Node) -> void:
	if node.is_class("Card") and get_parent().is_ancestor_of(node):
		_dress(node)


func _dress_all() -> void:
	for card in get_parent().find_children("*", "Card", true, false):
		_dress(card)


func _dress(card: Node) -> void:
	var back := Preferences.get_back_texture()
	var deck := Preferences.get_deck_texture()
	if card.get(&"back_texture") != back:
		card.set(&"back_texture", back)
	if card.get(&"deck_texture") != deck:
		card.set(&"deck_texture", deck)
