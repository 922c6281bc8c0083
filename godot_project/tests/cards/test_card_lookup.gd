extends "res://tests/support/case.gd"
## A set finds its cards by id, whatever a script does to the ids or to the list.

var deck := CardSet.new()


class Counted:
	extends CardData

	static var reads := 0

	func _get(property):
		reads += int(property == &"id")
		return null


class Token:
	extends Resource

	var id := ""


func card(id: String, type: Variant = CardData) -> Resource:
	var data = type.new()
	data.id = id
	return data


func test_a_miss_does_not_read_every_card():
	var spares := range(100, 200).map(func(number): return card(str(number)))
	Counted.reads = 0
	for number in 200:
		if deck.get_card_data(str(number)) == null:
			deck.cards.append(card(str(number), Counted))
		deck.get_card_data(str(number))
	assert_eq([deck.cards.size(), spares.size()], [200, 100])
	assert_gt(Counted.reads, 0)
	assert_lt(Counted.reads, 5 * 200)


func test_edited_ids_and_lists_are_noticed():
	for type in [CardData, DualCardData, Token]:
		deck = CardSet.new()
		deck.cards.assign([card("a", type), card("b", type), null])
		assert_eq(deck.get_card_data("c"), null)
		deck.cards[0].id = "c"
		assert_eq(deck.get_card_data("a"), null)
		assert_eq(deck.get_card_data("c"), deck.cards[0])
		deck.cards[1] = card("d", type)
		assert_eq(deck.get_card_data("d"), deck.cards[1])
		assert_eq(deck.get_card_data("b"), null)
		deck.cards.reverse()
		assert_eq(deck.get_card_data("c"), deck.cards[2])
		deck.cards.pop_back()
		assert_eq(deck.get_card_data("c"), null)
		deck.cards.push_front(card("c", type))
		assert_eq(deck.get_card_data("c"), deck.cards[0])


func test_a_card_is_found_among_many_copies_elsewhere():
	deck.cards.append(card("a"))
	assert_eq(deck.get_card_data("b"), null)
	var original = card("b")
	var copies := range(40).map(func(_number): return original.duplicate())
	deck.cards[0] = copies[-1]
	assert_eq(deck.get_card_data("b"), copies[-1])


func test_a_pool_may_free_the_cards_that_it_is_filled_with():
	deck.cards.assign([card("a"), card("b")])
	var pile = add(Pile.new())
	pile.item_added.connect(func(item): item.free())
	deck.fill(pile)
	assert_eq(pile.get_item_count(), 0)
