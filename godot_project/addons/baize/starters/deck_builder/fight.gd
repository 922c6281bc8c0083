extends Control
## One fight of a deck-builder. It names no card: add a row to deck.cards.csv, and for a new kind of
## effect a script in effects/. The events are "drawn", "hit", "turn ended" and "round ended".

const BaizeFighter := preload("ui/fighter.gd")
const HAND_SIZE := 5
const ENERGY := 3

@export var cards: CardSet
@export var save_path := "user://deck_builder.json"

var energy := 0:
	set(value):
		energy = value
		%Energy.text = str(energy)
var random := RandomNumberGenerator.new()
var _snapshot := BaizeSnapshot.new()

@onready var hero: BaizeFighter = %Hero
@onready var hand: Hand = %Hand
@onready var stock: Pile = %Stock
@onready var discards: Pile = %Discards
@onready var performer: CardPerformer = $CardPerformer
@onready var _fighters: Array = [hero] + %Foes.get_children()
@onready var _pools: Array[Control] = [stock, hand, discards, %Exhausted]
@onready var _first_deck := cards.get_deck().map(func(data: Resource) -> String: return data.id)
@onready var _store := SaveStore.create(save_path, "baize-deck-builder", 1)


func _ready() -> void:
	performer.previewed_player = hero
	stock.shuffle_generator = random
	_snapshot.card_set = cards
	%Played.accept_rule = func(items: Array) -> bool: return _can_play(null, items[0])
	if _store.load_checked(_restore):
		_go_on()
	else:
		_start_over()


## The enemies that are still standing.
func get_foes() -> Array:
	return %Foes.get_children().filter(func(foe: BaizeFighter) -> bool: return foe.health > 0)


func get_random_foe() -> BaizeFighter:
	return get_foes()[random.randi() % get_foes().size()] if get_foes() else null


func hit(attacker: BaizeFighter, target: BaizeFighter, damage: int) -> void:
	if target.health > 0:
		await attacker.lunge_at(target)
		await target.take(damage)
		await performer.trigger_event("hit", {player = attacker, target = target})


func sting(target: BaizeFighter, damage: int) -> void:
	if target and target.health > 0:
		await target.take(damage)


func draw_cards(count: int) -> void:
	for each in count:
		var held := hand.get_item_count()
		stock.deal_to(hand, 1)
		if hand.get_item_count() > held:
			await create_tween().tween_interval(0.12).finished
			await performer.trigger_event("drawn", {card = hand.get_top_item()})


## Has the player choose cards in the hand, among those that `rule` allows.
func choose(prompt: String, count: int, rule := Callable()) -> Array:
	%Table.ask(prompt)
	hand.item_selection_rule = rule
	var chosen: Array = await hand.choose_items(count, count) if get_foes() else []
	%Table.ask("")
	return chosen


func _start_over() -> void:
	for card: Card in _get_deck():
		card.free()
	cards.fill(stock)
	_begin_fight()


func _begin_fight() -> void:
	performer.clear_lasting_effects()
	for fighter: BaizeFighter in _fighters:
		fighter.reset()
	_get_deck().map(stock.add_item)
	stock.shuffle()
	_begin_turn()


func _begin_turn() -> void:
	%Table.lock()
	energy = ENERGY
	hero.block = 0
	await draw_cards(HAND_SIZE)
	_go_on()


func _can_play(target: Node, card: Card) -> bool:
	return (
		card.data.properties.get("aims", false) == (target != null)
		and performer.get_card_node_number(card, "cost", target) <= energy
		and performer.can_perform_card_node(card, target, hero)
	)


func _on_card_drawn(card: Card) -> void:
	var aims: bool = card.data.properties.get("aims", false)
	card.drag_mode = Card.DRAG_MODE_TARGET if aims else Card.DRAG_MODE_MOVE
	card.aim_target_rule = _can_play.bind(card)


func _play(card: Card, target: Node = null) -> void:
	%Table.lock()
	energy -= performer.use_card_node_number(card, "cost", target)
	%Played.add_item(card)
	await %Played.settled
	performer.perform_card_node(card, target, hero)
	await performer.wait_for_effects()
	(%Exhausted if card.data.properties.get("exhausts") else discards).add_item(card)
	await card.settled
	_go_on()


func _end_turn() -> void:
	%Table.lock()
	await performer.trigger_event("turn ended", {})
	await hand.deal_to(discards, hand.get_item_count(), 0.05)
	for foe: BaizeFighter in get_foes():
		foe.block = 0
		await foe.act(self)
	await performer.trigger_event("round ended", {})
	if hero.health > 0 and get_foes():
		_begin_turn()
	else:
		_go_on()


## Everything is at rest, so the fight is saved, and either goes on or is over.
func _go_on() -> void:
	_save()
	if hero.health <= 0:
		var title := tr("The marsh has put out your light")
		%Browser.browse(title, [], tr("Start over"), _start_over.unbind(1))
	elif get_foes().is_empty():
		_offer_reward()
	else:
		var targets := get_foes() + [null]
		%Table.unlock(func(card: Card) -> bool: return targets.any(_can_play.bind(card)))


func _offer_reward() -> void:
	performer.clear_lasting_effects()
	var left := cards.cards.duplicate()
	var offers := []
	for each in mini(3, left.size()):
		offers.append(cards.create_card_node(left.pop_at(random.randi() % left.size()).id))
	%Browser.browse(tr("Victory! Take a card"), offers, tr("Skip"), _take_reward)


func _take_reward(id: String) -> void:
	if id:
		stock.add_item(cards.create_card_node(id))
	_begin_fight()


func _get_deck() -> Array:
	return _pools.reduce(
		func(all: Array, pool: Control) -> Array: return all + pool.get_cards(), []
	)


func _save() -> void:
	var saved := {energy = energy, random = random.state, pools = _snapshot.capture(_pools)}
	saved.effects = performer.capture_lasting_effects()
	saved.fighters = _fighters.map(func(each: BaizeFighter) -> Array: return each.capture())
	saved.first_deck = _first_deck
	if saved.pools and saved.effects:
		_store.save(saved)


## Says what is wrong, if anything. The store then keeps that file aside.
func _restore(saved: Dictionary) -> String:
	if saved.get("first_deck") != _first_deck or saved.fighters.size() != _fighters.size():
		return "it began with another deck or other enemies"
	if not _snapshot.restore(_pools, saved.pools):
		return _snapshot.get_problem()
	for index in _fighters.size():
		_fighters[index].restore(saved.fighters[index])
	energy = saved.energy
	random.state = saved.random
	return performer.restore_lasting_effects(saved.effects, cards)
