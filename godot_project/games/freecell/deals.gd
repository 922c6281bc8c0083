extends RefCounted
## The classic numbered deals, which are the same in most FreeCell programs.

const RANKS := "A23456789TJQK"
const SUITS: Dictionary[String, Card.Suit] = {
	"C": Card.SUIT_CLUBS, "D": Card.SUIT_DIAMONDS, "H": Card.SUIT_HEARTS, "S": Card.SUIT_SPADES
}
const LAST := 1_000_000
## Of the original 32,000 deals, only one cannot be won.
const LAST_ORIGINAL := 32_000
const UNWINNABLE := 11_982


static func exists(number: int) -> bool:
	return number >= 1 and number <= LAST


## A random deal that can be won.
static func pick() -> int:
	var number := randi_range(1, LAST_ORIGINAL - 1)
	return number + 1 if number >= UNWINNABLE else number


## The cards of a deal, such as "JD", row by row.
static func list_cards(number: int) -> PackedStringArray:
	var deck := PackedStringArray()
	for rank in RANKS:
		for suit in SUITS:
			deck.append(rank + suit)
	var dealt := PackedStringArray()
	var state := number
	for left in range(deck.size(), 0, -1):
		state = (state * 214_013 + 2_531_011) & 0x7FFF_FFFF
		var index := (state >> 16) % left
		dealt.append(deck[index])
		deck[index] = deck[left - 1]
	return dealt
