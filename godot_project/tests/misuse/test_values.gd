extends "misuse_case.gd"


class OwnBoard:
	extends Node

	func mirror(lane):
		return 4 - lane

	func allow(_items):
		return true


func test_a_typed_dictionary_is_copied_and_the_copy_takes_any_entry():
	var stats: Dictionary[String, int] = {"hp": 3}
	var one := card()
	add(one).values = stats
	one.values.title = "Wolf"
	assert_eq([one.values, stats], [{"hp": 3, "title": "Wolf"}, {"hp": 3}])


func test_a_container_of_the_declared_type_stays_shared():
	var points: Dictionary[String, int] = {}
	var cards: Array[Resource] = []
	var pools: Array[Control] = []
	for case in [
		[CardData.new(), "properties", {}],
		[TrickRules.new(), "card_points", points],
		[CardSet.new(), "cards", cards],
		[add(MoveHistory.new()), "pools", pools],
	]:
		case[0].set(case[1], case[2])
		assert_true(is_same(case[0].get(case[1]), case[2]), case[1])


func test_other_containers_take_the_declared_type():
	var rules := TrickRules.new()
	rules.set("card_points", JSON.parse_string('{"A": 11}'))
	assert_eq([rules.card_points, rules.card_points.is_typed()], [{"A": 11}, true])
	var card_set := CardSet.new()
	var cards: Array[CardData] = [CardData.new()]
	card_set.set("cards", cards)
	card_set.cards.append(DualCardData.new())
	assert_eq(card_set.get_deck().size(), 2)

	expect_error('whose entry "K" is a value of type float, which is no int; it keeps its value')
	rules.set("card_points", {"K": 0.5})
	assert_eq(rules.card_points, {"A": 11})


func test_a_container_that_would_take_for_ever_to_copy_is_refused():
	var wide := []
	for level in 40:
		wide = [wide, wide]
	expect_error("Card.values cannot be a container of more than")
	var one: Card = add(card())
	one.values = {"wide": wide}
	assert_eq(one.values, {})


func test_a_freed_card_is_not_mistaken_for_the_one_that_has_its_address():
	var pile: Pile = add(Pile.new())
	var old := Card.new()
	old.free()
	for count in 8:
		add(Card.new())
	expect_error("Pile.add_item: item cannot be a freed object")
	assert_false(pile.add_item(old, 0))
	assert_eq(pile.get_item_count(), 0)


func test_an_await_of_a_refused_deal_ends():
	var pile: Pile = place(Pile.new(), Vector2.ZERO, 2)
	var hand: Hand = add(Hand.new())
	expect_error("Pile.deal_to: interval cannot be nan")
	await pile.deal_to(hand, 1, NAN)
	assert_eq(pile.get_item_count(), 2)


func test_a_refused_call_on_the_table_is_a_fault_of_the_rules():
	var game := Fixtures.Game.new()
	assert_eq(game.check(2, 1), [])
	game.meddle = func(table, _hook): table.callv("add_card", ["stock", self])
	expect_error("BaizeState.add_card: data cannot be")
	assert_has("".join(game.check(2, 1)), "which is no Resource")


func test_a_mapper_whose_object_is_freed_later_is_an_error():
	var performer: CardPerformer = add(CardPerformer.new())
	var data: CardData = fixtures.make("CardData")
	var board := OwnBoard.new()
	performer.target_mapper = board.mirror
	assert_true(performer.perform_card(data, 1, true))
	board.free()
	expect_error("target_mapper cannot be called: its object is freed")
	assert_false(performer.perform_card(data, 1, true))
	assert_false(performer.can_perform_card(data, null, true))


func test_a_rule_or_a_factory_whose_object_is_freed_later_is_an_error():
	var board := OwnBoard.new()
	var pile: Pile = add(Pile.new())
	var table: NetworkTable = add(fixtures.fresh("NetworkTable"))
	table.manager = fixtures.make("Manager")
	pile.accept_rule = board.allow
	table.peer_factory = board.allow
	board.free()
	var failures := record(table.failed)
	expect_error("cannot be called: its object is freed")
	assert_false(pile.can_accept(add(card())))
	assert_false(table.host(1))
	assert_eq(failures.size(), 1)


func test_a_lasting_effect_outlives_its_player_and_its_target():
	var performer = fixtures.make("CardPerformer")
	var effect = performer.get_lasting_effects()[0]
	var doomed = fixtures.make("Pile")
	effect.played_by = doomed
	effect.played_target = doomed
	performer.previewed_player = doomed
	var face = fixtures.make("BaizeCardFace")
	doomed.free()
	await frames(15)
	performer.trigger_event("a", {})
	assert_eq(face.get_rules_label().get_parsed_text(), "Wolf 2")
	assert_eq(performer.capture_lasting_effects().effects, [{"id": "wolf", "count": 1}])
	assert_eq(effect.use_card_number("a", null), 2)
