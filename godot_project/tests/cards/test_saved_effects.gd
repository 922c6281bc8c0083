extends "effects_case.gd"

const PLUS := "func _modify_damage(amount):\n\treturn amount + get_card_number('bonus')\n"
const FIXTURE := "res://tests/cards/effects-v1.json"

var board: Hand
var hero: Node
var aura: Card


func before_each():
	super()
	board = pool("Board")
	hero = add(Node.new())
	hero.name = "Hero"
	design("plus", PLUS, {bonus = 1})
	var plain := design("plain")
	card_in(board, plain)
	aura = cards.create_card_node(design("aura", PLUS, {bonus = 10}).id)
	card_in(board, plain).attach_item(aura)


func fixture() -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(FIXTURE))


func test_version_1_is_read_whole():
	assert_eq(performer.restore_lasting_effects(fixture(), cards), "")
	assert_eq(lasting_ids(), ["aura", "plus"])
	var plus := performer.get_lasting_effects()[1]
	assert_eq([plus.played_by, plus.played_target, plus.is_enemy], [hero, [1.0, "left"], true])
	assert_eq([plus.lasting_count, plus.lasting_count_event], [4, "turn ended"])
	assert_eq(performer.get_modified_number("damage", 0, {}), 13)
	assert_eq(JSON.parse_string(JSON.stringify(performer.capture_lasting_effects())), fixture())
	board.add_item(aura)
	assert_eq(lasting_ids(), ["plus"])


func test_effects_come_back_with_cards_that_a_snapshot_has_made_anew():
	var snapshot := BaizeSnapshot.new()
	snapshot.card_set = cards
	aura.values.bonus = 20
	performer.add_lasting_card(aura, board.get_item(1))
	var saved := [snapshot.capture([board]), performer.capture_lasting_effects()]
	board.get_cards().map(func(card): card.free())
	assert_eq(lasting_ids(), [])
	snapshot.restore([board], saved[0])
	assert_eq(performer.restore_lasting_effects(saved[1], cards), "")
	assert_eq(performer.get_modified_number("damage", 0, {}), 20)
	assert_eq(performer.get_lasting_effects()[0].played_by, board.get_item(1))


func test_a_card_in_play_with_no_script_is_its_players_and_is_saved():
	var source := "func _modify_attack(n, d):\n\treturn n + 1 if d.player == played_by else n"
	lasting("leader", source, "Ann")
	performer.previewed_player = "Ann"
	var wolf := card_in(board, design("wolf", "", {attack = 2}))
	assert_eq(performer.get_lasting_effect_of(wolf), null)
	assert_eq(performer.get_card_node_number(wolf, "attack", null), 3)
	performer.add_lasting_card(wolf, "Bob")
	assert_eq(performer.restore_lasting_effects(performer.capture_lasting_effects(), cards), "")
	assert_eq([performer.get_lasting_effect_of(wolf).played_by, lasting_ids()], ["Bob", ["leader"]])
	assert_eq(performer.get_card_node_number(wolf, "attack", null), 2)


func test_an_effect_copies_only_the_plain_values_of_its_card():
	cards.dealt_card_scene = load("res://addons/baize/faces/card_face.tscn")
	var card := card_in(board, cards.get_card_data("plus"))
	var values := card.values
	values.merge({icon = PlaceholderTexture2D.new(), bonus = 4, type = values, again = values})
	await frames(3)
	performer.perform_card_node(card, null, null)
	assert_eq(performer.capture_lasting_effects().effects[0].values, {"bonus": 4})
	performer.get_lasting_effects()[0].lasting_values.loop = values
	assert_eq(performer.get_modified_number("damage", 0, {}), 4)
	values.clear()


func test_a_bad_save_changes_nothing_and_says_why():
	var kept := performer.add_lasting_effect(cards.get_card_data("plus"), null)
	var faults := {
		"the set has no such card": {id = "res://evil.gd"},
		"it has no effect_script": {id = "plain", ends_with_card = false},
		"restore the pools first": {card = {item = {pool = {node = "../Board"}, index = 0}}},
		"its player is not there": {player = {node = "/root"}},
		"effects[1].count": {count = 1.5},
	}
	for problem in faults:
		var saved := fixture()
		saved.effects[1].merge(faults[problem], true)
		assert_has(performer.restore_lasting_effects(saved, cards), problem)
	assert_has(
		performer.restore_lasting_effects(fixture().merged({version = 2}, true), cards), "newer"
	)
	assert_has(performer.restore_lasting_effects({}, cards), "not a list of lasting effects")
	assert_eq(performer.get_children(), [kept])


func test_what_cannot_be_saved_is_named_and_a_freed_node_is_null():
	var effect := performer.add_lasting_effect(cards.get_card_data("plus"), add(Node.new()))
	expect_error("unless it and its parents are given names")
	assert_eq(performer.capture_lasting_effects(), {})
	effect.played_by.free()
	assert_eq(performer.capture_lasting_effects().effects, [{id = "plus"}])
	effect.lasting_values.place = Vector2.ONE
	expect_error('lasting_values["place"] is of type Vector2')
	assert_eq(performer.capture_lasting_effects(), {})
