extends "res://tests/support/case.gd"

const Duel := preload("res://examples/duel/duel.gd")


## A duel with no decks, in which seat 0 has 5 mana and every creature is ready.
class Staged:
	extends Duel

	@export var hand := ""
	@export var friends := ""
	@export var foes := ""

	func _setup(table: BaizeState) -> void:
		super(table)
		for card in table.get_all_cards():
			if table.get_zone(card) != "hero":
				table.move_card(card, "discard", table.get_holder(card))
		for card in table.get_all_cards():
			var id := table.get_card_name(card)
			if id in hand.split(" "):
				table.move_card(card, "hand", 0)
			elif id in (friends + " " + foes).split(" "):
				table.move_card(card, "field", int(id in foes.split(" ")))
				table.get_card_values(card).merge({"damage": 0, "bonus": 0, "ready": true})
		table.values.mana[0] = 5


var manager: Manager


func start(hand: String, friends: String, foes: String) -> void:
	var game := Staged.new()
	game.hand = hand
	game.friends = friends
	game.foes = foes
	manager = Manager.new()
	manager.game = game
	manager.wait_scale = 0.0
	add(manager).start_match()
	await until(func(): return manager.get_awaited_seat() == 0)


## Makes a move, and returns the view once it has been shown.
func play(move: String) -> Dictionary:
	assert_true(manager.play(move), move)
	await until(
		func(): return manager.get_awaited_seat() >= 0 or manager.state == Manager.STATE_MATCH_OVER
	)
	return manager.get_view()


func test_check_finds_nothing():
	assert_eq(Duel.new().check(2, 8), PackedStringArray())


func test_an_attack_hurts_both_creatures_and_tires_the_attacker():
	await start("", "stag", "fox")
	var view := await play("attack:stag>fox")
	assert_eq(view.card_values.stag, {"damage": 3, "bonus": 0, "ready": false})
	assert_has(view.zones["discard/1"], "fox")
	assert_eq(Array(manager.get_legal_moves()), ["end"])


func test_a_guard_stops_attacks_but_not_spells_and_venom_kills_it():
	await start("spark", "viper fox", "bear")
	assert_false("attack:fox>moon" in manager.get_legal_moves())
	assert_eq((await play("cast:spark>moon")).card_values.moon.damage, 2)
	assert_true((await play("attack:viper>bear")).zones["field/1"].is_empty())
	assert_eq((await play("attack:fox>moon")).card_values.moon.damage, 5)


func test_cards_cost_mana_and_only_a_swift_creature_attacks_at_once():
	await start("mouse wasp acorn bear", "", "")
	assert_false("summon:bear" in manager.get_legal_moves())
	await play("summon:mouse")
	await play("summon:wasp")
	assert_eq((await play("cast:acorn>wasp")).values.mana[0], 0)
	assert_eq(Array(manager.get_legal_moves()), ["attack:wasp>moon", "end"])
	assert_eq((await play("attack:wasp>moon")).card_values.moon.damage, 4)


func test_fatigue_ends_a_duel_in_which_nobody_plays():
	await start("", "", "")
	for turn in 11:
		await play("end")
	assert_eq(manager.get_view().card_values.moon.damage, 21)
	assert_eq(Array(manager.get_view().winners), [0])
