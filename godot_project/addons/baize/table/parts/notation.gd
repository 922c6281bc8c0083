extends RefCounted
## Cards and moves as Manager writes them, for people and for Card nodes.

# TRANSLATE
const SUITS: Dictionary[String, String] = {
	"C": "%s of clubs", "D": "%s of diamonds", "H": "%s of hearts", "S": "%s of spades"
}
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


## Such as `QH`, or the id of its data. A suit marker has no name.
static func name_card(card: Card) -> String:
	if card.data:
		return str(card.data.get(&"id"))
	var is_suited := card.suit != Card.SUIT_NONE and card.rank in range(2, 15)
	return "23456789TJQKA"[card.rank - 2] + "CDHS"[card.suit - 1] if is_suited else ""


static func is_card(text: String) -> bool:
	return text.length() == 2 and text[1] in SUITS and rank_of(text) >= 2


static func is_trump_choice(move: String) -> bool:
	return move.begins_with("trump:")


## Such as "queen of hearts" or, for a choice of trump, "Hearts".
static func describe(move: String) -> String:
	if is_trump_choice(move):
		return _translate(TRUMPS[move.trim_prefix("trump:")])
	var rank := move.left(1)
	if rank in HONOURS:
		rank = _translate(HONOURS[rank])
	return _translate(SUITS[move.right(1)]) % rank


## A BaizeGame's move, such as "Play queen of hearts" or "Bid 3".
static func describe_any(move: String) -> String:
	if is_card(move):
		return describe_any("play:" + move)
	if is_trump_choice(move) and move.trim_prefix("trump:") in TRUMPS:
		return "%s %s" % [name_verb("trump"), describe(move)]
	var parts := PackedStringArray()
	for part: String in (
		move.get_slice(">", 0).substr(move.find(":") + 1).split(",") if ":" in move else []
	):
		var card := part.get_slice("#", 0)
		parts.append(describe(card) if is_card(card) else _translate(card.replace("_", " ")))
	return (name_verb(move.get_slice(":", 0)) + " " + ", ".join(parts)).strip_edges()


## Puts "queen of spades" in place of `{card_QS}`, and so on.
static func name_cards(text: String) -> String:
	var names := {}
	for piece in text.split("{card_").slice(1):
		if is_card(piece.left(2)):
			names["card_" + piece.left(2)] = describe(piece.left(2))
	return text.format(names)


## A verb or a zone as players read it: "lay_off" is "Lay off".
static func name_verb(verb: String) -> String:
	return _translate(verb.left(1).to_upper() + verb.substr(1).replace("_", " "))


static func _translate(text: String) -> String:
	return TranslationServer.translate(text)
