extends RefCounted
## Cards and moves as Manager writes them, for people and for Card nodes.

const RulesText := preload("../rules_text.gd")
# TRANSLATE
const TRUMPS: Dictionary[String, String] = {
	"C": "Clubs",
	"D": "Diamonds",
	"H": "Hearts",
	"S": "Spades",
	"none": "No trump",
	"grand": "Grand"
}
# TRANSLATE
const HONOURS: Dictionary[String, String] = {
	"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"
}


static func suit_of(card: String) -> Card.Suit:
	return ("CDHS".find(card.right(1)) + 1) as Card.Suit


static func rank_of(card: String) -> int:
	return "23456789TJQKA".find(card.left(1)) + 2


static func is_trump_choice(move: String) -> bool:
	return move.begins_with("trump:")


## Such as "queen of hearts" or, for a choice of trump, "Hearts".
static func describe(move: String) -> String:
	if is_trump_choice(move):
		return _translate(TRUMPS[move.trim_prefix("trump:")])
	var rank := move.left(1)
	if rank in HONOURS:
		rank = _translate(HONOURS[rank])
	return _translate(RulesText.SUITS[move.right(1)]) % rank


static func _translate(text: String) -> String:
	return TranslationServer.translate(text)
