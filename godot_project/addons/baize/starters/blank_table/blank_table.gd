extends Control
## A deck, a hand and a discard pile, with no rules: tap the deck, and drag the cards about.

## Your own deck's art. Empty uses the built-in deck.
@export var deck_skin: BaizeDeckSkin

@onready var deck: Pile = %Deck
@onready var hand: Hand = %Hand
@onready var history: MoveHistory = %MoveHistory


func _ready() -> void:
	for suit in range(Card.SUIT_CLUBS, Card.SUIT_SPADES + 1):
		for rank in range(2, 15):
			var card := Card.new()
			card.deck_skin = deck_skin
			card.suit = suit as Card.Suit
			card.rank = rank
			card.double_tap_window = 0.0
			deck.add_item(card)
	deck.shuffle()
	deck.deal_to(hand, 5, 0.1)
	history.clear()
	deck.item_tapped.connect(draw_card.unbind(1))
	deck.tapped_while_empty.connect(draw_card)
	%Undo.pressed.connect(history.undo)


func draw_card() -> void:
	deck.deal_to(hand, 1)
