extends RefCounted
## The same few actions done three ways, so that each measurement is written once.

const PlainCard := preload("plain_card.gd")
const CARD_SIZE := Vector2(100, 140)
const STACKED := Vector2(0, -0.25)


## Bare Controls with no card logic. It is also what the other two ways override.
class Floor:
	func make_zone() -> Control:
		return Control.new()

	func fill(zone: Control, count: int) -> void:
		for index in count:
			var card := Control.new()
			card.size = CARD_SIZE
			zone.add_child(card)
			card.position = STACKED * index

	func move_all(cards: Array[Node], zone: Control) -> void:
		for index in cards.size():
			var card: Control = cards[index]
			card.reparent(zone)
			card.position = STACKED * index


class Plain:
	extends Floor

	func fill(zone: Control, count: int) -> void:
		for index in count:
			var card := PlainCard.new(index % 52)
			zone.add_child(card)
			card.target = STACKED * index
			card.position = card.target

	func move_all(cards: Array[Node], zone: Control) -> void:
		for index in cards.size():
			var card: PlainCard = cards[index]
			card.reparent(zone)
			card.target = STACKED * index


class Baize:
	extends Floor

	func make_zone() -> Control:
		return Pile.new()

	func fill(zone: Control, count: int) -> void:
		for index in count:
			var card := Card.new()
			card.suit = (1 + index % 4) as Card.Suit
			card.rank = 2 + index % 13
			zone.add_item(card)

	func move_all(cards: Array[Node], zone: Control) -> void:
		for card in cards:
			zone.add_item(card)
