extends "res://tests/support/case.gd"
## Plays the deck-builder starter by injected input.

const FOLDER := "res://addons/baize/starters/deck_builder/"
const SAVE := "user://test_fight.json"

var fight: Control
var pointer: Pointer


func before_each():
	pointer = mouse
	time_limit = 300.0
	var store := SaveStore.create(SAVE, "baize-deck-builder", 1)
	store.erase()
	assert(not store.exists())


func open(deal_seed := 3):
	if fight:
		fight.free()
	fight = load(FOLDER + "fight.tscn").instantiate()
	fight.save_path = SAVE
	fight.random.seed = deal_seed
	add(fight)
	await at_rest()


func node(unique: String) -> Control:
	return fight.get_node("%" + unique)


func at_rest():
	var is_asking := func(): return node("Confirm").visible or node("Browser").visible
	await until(func(): return is_asking.call() or not node("EndTurn").disabled, 1500)
	await until(fight.hand.is_settled)


## Replaces the hand with new cards.
func hold(ids: String):
	fight.hand.deal_to(fight.discards, 99)
	for id in ids.split(" "):
		fight.hand.add_item(fight.cards.create_card_node(id))
	fight._go_on()
	await at_rest()


func held(id: String) -> Card:
	return fight.hand.get_cards().filter(func(card): return card.data.id == id).front()


## A point of a card that its neighbours do not cover.
func grip(card: Card) -> Vector2:
	return card.get_global_transform() * (card.size * Vector2(0.15, 0.5))


func play(card: Card, foe: Control = null):
	if card.data.properties.get("aims") and not foe:
		foe = fight.get_foes().back()
	await pointer.move(Vector2(4, 4))
	await seconds(0.3)
	await pointer.drag(grip(card), foe if foe else node("Played"), 10)
	await at_rest()


func answer(count: int):
	var rule: Callable = fight.hand.item_selection_rule
	var allowed = fight.hand.get_cards().filter(func(card): return not rule or rule.call(card))
	for card in allowed.slice(0, count):
		await pointer.move(Vector2(4, 4))
		await seconds(0.3)
		await pointer.tap(grip(card))
	await pointer.tap(node("Confirm"))
	await at_rest()


func end_turn():
	await pointer.tap(node("EndTurn"))
	await at_rest()


## Plays the dearest card that it can, until the fight is over.
func fight_on():
	for move in 150:
		if node("Browser").visible:
			return
		var cards = fight.hand.get_cards().filter(func(card): return card.highlighted)
		cards.sort_custom(func(a, b): return worth(a) > worth(b))
		if node("Confirm").visible:
			await answer(2 if "Discard" in node("Prompt").text else 1)
		elif cards:
			await play(cards[0])
		else:
			await end_turn()


func worth(card):
	return {Power = 3, Attack = 2, Skill = 1}[card.data.properties.type]


func text_of(card: Card) -> String:
	return card.get_face().get_rules_label().get_parsed_text()
