extends Node
## The least that a user's game can have of Baize.


func _ready():
	var hand := Hand.new()
	var pile := Pile.new()
	add_child(hand)
	add_child(pile)
	hand.position = Vector2(40, 700)
	hand.size = Vector2(640, 300)
	pile.position = Vector2(260, 200)
	for pool in [hand, pile]:
		pool.uniform_item_size = Vector2(200, 280)
	for index in 52:
		var card := Card.new()
		card.suit = index % 4 + 1
		card.rank = index % 13 + 2
		pile.add_item(card)
	pile.deal_to(hand, 7)
