extends BaizeGame
## Wildwood Duel: spend mana on creatures and spells, and bring the other hero's life to 0.
##
## Each turn brings a card and one more mana than the last. A creature attacks once a turn, from the
## turn after it arrives, and a creature that it attacks strikes back. Drawing from an empty deck
## costs 1 life, then 2, and so on, so every duel ends.
##
## Heroes and creatures in play have the values `damage`, `bonus` and `ready`.

const CARDS: CardSet = preload("duel.cards.csv")
const HEROES: Array[String] = ["sun", "moon"]
const MAX_MANA := 8
const MAX_HAND := 6
const MAX_CREATURES := 5


func _init() -> void:
	game_id = "duel"
	title = "Wildwood Duel"
	min_seats = 2
	max_seats = 2
	thread_safe = true


func _setup(table: BaizeState) -> void:
	table.add_seat_zone("deck", BaizeState.SEEN_BY_NONE, BaizeState.LAYOUT_PILE)
	table.add_seat_zone("hand", BaizeState.SEEN_BY_OWNER)
	table.add_seat_zone("hero", BaizeState.SEEN_BY_ALL, BaizeState.LAYOUT_PILE)
	table.add_seat_zone("field", BaizeState.SEEN_BY_ALL, BaizeState.LAYOUT_ROW)
	table.add_seat_zone("discard", BaizeState.SEEN_BY_ALL, BaizeState.LAYOUT_PILE)
	table.values = {"mana": [0, 0], "max_mana": [0, 0], "fatigue": [0, 0]}
	for seat in 2:
		var hero := table.add_card("hero", CARDS.get_card_data(HEROES[seat]), seat)
		table.get_card_values(hero).merge({"damage": 0, "bonus": 0, "ready": true})
		table.add_card_set("deck", CARDS, seat)
		table.shuffle("deck", seat)
		# An extra card makes up for going second.
		table.deal("deck", "hand", 3 + seat, seat)
	_start_turn(table, 0)


func _offer_moves(table: BaizeState, seat: int) -> void:
	var mana: int = table.values.mana[seat]
	var friends := table.get_cards("field", seat)
	var foes := table.get_cards("field", 1 - seat)
	var targets := foes + table.get_cards("hero", 1 - seat)
	for card in table.get_cards("hand", seat):
		var stats := _get_stats(table, card)
		if stats.cost > mana:
			continue
		match stats.kind:
			"creature" when friends.size() < MAX_CREATURES:
				table.offer_card("summon", card, "field", seat)
			"storm" when not foes.is_empty():
				table.offer_card("cast", card, "discard", seat)
			"bolt", "boon":
				for target in targets if stats.kind == "bolt" else friends:
					table.offer_target("cast", card, target)
	var guards := _get_guards(table, foes)
	for card in friends:
		if table.get_card_values(card).ready:
			for target in targets if guards.is_empty() else guards:
				table.offer_target("attack", card, target)
	table.offer_choice("end")


func _play(table: BaizeState, seat: int, move: BaizeMove) -> void:
	match move.verb:
		"summon":
			_summon(table, seat, move.card)
		"cast":
			_cast(table, seat, move.card, move.target)
		"attack":
			_attack(table, move.card, move.target)
		"end":
			for card in table.get_cards("field", seat):
				table.get_card_values(card).ready = true
			_start_turn(table, 1 - seat)
	for loser in 2:
		if _get_health(table, table.get_top_card("hero", loser)) <= 0:
			table.add_score(1 - loser, 1)
			table.end_round()


func _get_label(_table: BaizeState, _seat: int, move: BaizeMove) -> String:
	return "End turn" if move.verb == "end" else ""


func _get_prompt(table: BaizeState, seat: int) -> String:
	for card in table.get_cards("field", seat):
		if table.get_card_values(card).ready:
			if _get_guards(table, table.get_cards("field", 1 - seat)).is_empty():
				return "To attack, tap a creature and then its target"
			return "A Guard is in the way: attack it first"
	for card in table.get_cards("hand", seat):
		if _get_refusal(table, seat, card).is_empty():
			return "Play a card, or end your turn"
	return "Nothing more to do: end your turn"


func _get_refusal(table: BaizeState, seat: int, card: int) -> String:
	var stats := _get_stats(table, card)
	var friends := table.get_card_count("field", seat)
	var mana: int = table.values.mana[seat]
	if table.get_zone(card) == "field":
		return "" if table.get_card_values(card).ready else "It is resting until your next turn"
	if table.get_zone(card) != "hand":
		return "Play a card from your hand, or attack with a creature"
	if stats.cost > mana:
		return "That costs %d mana, and you have %d" % [stats.cost, mana]
	if stats.kind == "creature" and friends == MAX_CREATURES:
		return "Your field is full"
	var foes := table.get_card_count("field", 1 - seat)
	if (stats.kind == "boon" and friends == 0) or (stats.kind == "storm" and foes == 0):
		return "There is no creature to cast it on"
	return ""


## Spends mana on the dearest cards, makes trades that gain, and otherwise goes for the hero.
func _score_move(table: BaizeState, seat: int, move: BaizeMove) -> float:
	if move.card == BaizeState.NO_CARD:
		return 0.0
	var stats := _get_stats(table, move.card)
	if move.verb == "summon" or stats.kind == "boon":
		return 4.0 + stats.cost
	if stats.kind == "storm":
		return 4.0 * table.get_card_count("field", 1 - seat) - 5.0
	var health := _get_health(table, move.target)
	if _get_stats(table, move.target).kind == "hero":
		var worth := 1.5 if move.verb == "attack" else -1.0
		return 100.0 if _get_power(table, move.card) >= health else worth
	var gain := 0.5
	if _get_blow(table, move.card, move.target) >= health:
		gain += _get_power(table, move.target) + health
	if move.verb == "cast":
		return gain - stats.cost
	var own_health := _get_health(table, move.card)
	if _get_blow(table, move.target, move.card) >= own_health:
		gain -= _get_power(table, move.card) + own_health
	return gain


## A win is one point, so this is the seat's chance of winning.
func _score_position(table: BaizeState, seat: int) -> float:
	var lead := _get_strength(table, seat) - _get_strength(table, 1 - seat)
	return 1.0 / (1.0 + exp(-lead / 8.0))


func _start_turn(table: BaizeState, seat: int) -> void:
	table.turn = seat
	table.values.max_mana[seat] = mini(table.values.max_mana[seat] + 1, MAX_MANA)
	table.values.mana[seat] = table.values.max_mana[seat]
	_draw(table, seat)


func _draw(table: BaizeState, seat: int) -> void:
	var zone := "hand" if table.get_card_count("hand", seat) < MAX_HAND else "discard"
	if table.deal("deck", zone, 1, seat) == 0:
		var hero := table.get_top_card("hero", seat)
		table.values.fatigue[seat] += 1
		table.announce("fatigue", [table.get_data(hero).name, table.values.fatigue[seat]])
		_hurt(table, hero, table.values.fatigue[seat])


func _summon(table: BaizeState, seat: int, card: int) -> void:
	var stats := _get_stats(table, card)
	table.values.mana[seat] -= stats.cost
	table.move_card(card, "field", seat)
	table.get_card_values(card).merge({"damage": 0, "bonus": 0, "ready": stats.has("swift")})
	if stats.has("draws"):
		_draw(table, seat)


func _cast(table: BaizeState, seat: int, card: int, target: int) -> void:
	var stats := _get_stats(table, card)
	table.values.mana[seat] -= stats.cost
	table.move_card(card, "discard", seat)
	if stats.kind == "storm":
		table.announce("storm", [table.get_data(card).name])
		for foe in table.get_cards("field", 1 - seat):
			_hurt(table, foe, stats.power)
		return
	table.announce(stats.kind, [table.get_data(card).name, table.get_data(target).name])
	if stats.kind == "boon":
		table.get_card_values(target).bonus += stats.power
	else:
		_hurt(table, target, stats.power)


func _attack(table: BaizeState, card: int, target: int) -> void:
	table.announce("attack", [table.get_data(card).name, table.get_data(target).name])
	table.get_card_values(card).ready = false
	var answer := _get_blow(table, target, card)
	_hurt(table, target, _get_blow(table, card, target))
	_hurt(table, card, answer)


func _hurt(table: BaizeState, card: int, amount: int) -> void:
	table.get_card_values(card).damage += amount
	if _get_health(table, card) <= 0 and table.get_zone(card) == "field":
		table.get_card_values(card).clear()
		table.move_card(card, "discard", table.get_holder(card))


## A card's row of the sheet.
func _get_stats(table: BaizeState, card: int) -> Dictionary:
	return table.get_data(card).properties


func _get_power(table: BaizeState, card: int) -> int:
	return _get_stats(table, card).power + table.get_card_values(card).get("bonus", 0)


func _get_health(table: BaizeState, card: int) -> int:
	var values := table.get_card_values(card)
	return _get_stats(table, card).health + values.bonus - values.damage


## The damage that one card does to another.
func _get_blow(table: BaizeState, card: int, target: int) -> int:
	if _get_stats(table, card).has("venom") and table.get_zone(target) == "field":
		return _get_health(table, target)
	return _get_power(table, card)


func _get_guards(table: BaizeState, creatures: PackedInt32Array) -> PackedInt32Array:
	var guards := PackedInt32Array()
	for card in creatures:
		if _get_stats(table, card).has("guard"):
			guards.append(card)
	return guards


## Life counts for more as it runs low.
func _get_strength(table: BaizeState, seat: int) -> float:
	var strength := 5.0 * sqrt(_get_health(table, table.get_top_card("hero", seat)))
	for card in table.get_cards("field", seat):
		strength += 1.2 * _get_power(table, card) + 0.8 * _get_health(table, card)
	return strength + 2.5 * table.get_card_count("hand", seat)
