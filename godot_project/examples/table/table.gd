extends ColorRect

const SUITS: Array[Card.Suit] = [
	Card.SUIT_CLUBS, Card.SUIT_DIAMONDS, Card.SUIT_HEARTS, Card.SUIT_SPADES
]

@onready var deck: Pile = $Deck
@onready var discard: Pile = $Discard
@onready var hand: Hand = $Hand
@onready var history: MoveHistory = $MoveHistory


func _ready() -> void:
	for suit in SUITS:
		for rank in range(2, 15):
			var card := Card.new()
			card.suit = suit
			card.rank = rank
			card.double_tap_window = 0.0
			deck.add_item(card)
	deck.shuffle()
	deck.deal_to(hand, 7, 0.1)
	deck.deal_to(discard, 1)
	history.clear()
	discard.accept_rule = can_discard


func can_discard(items: Array) -> bool:
	var card: Card = items[0]
	var top: Card = discard.get_top_item()
	return card.owner_pool == hand and (card.suit == top.suit or card.rank == top.rank)


func _on_deck_item_tapped(_item: Control) -> void:
	deck.deal_to(hand, 1)


func _on_undo_pressed() -> void:
	history.undo()
