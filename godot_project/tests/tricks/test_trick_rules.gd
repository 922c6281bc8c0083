extends "res://tests/support/case.gd"

const RulesText := preload("res://addons/baize/table/sheets/rules_text.gd")


func page(preset):
	return " ".join(RulesText.new(TrickRules.from_preset(preset)).sections().values())


func test_the_shipped_resources_are_the_presets():
	assert_eq(TrickRules.get_preset_names().size(), 4)
	for preset in TrickRules.get_preset_names():
		var shipped = load("res://addons/baize/rules/%s.tres" % preset.replace("-", "_"))
		assert_eq(shipped.get_errors(), PackedStringArray())
		assert_eq(shipped.to_json(), TrickRules.from_preset(preset).to_json())
		assert_eq(TrickRules.from_json(shipped.to_json()).to_json(), shipped.to_json())


func test_new_rules_are_grid_trumps():
	var rules = TrickRules.new()
	rules.title = "Grid Trumps"
	assert_eq(rules.to_json(), TrickRules.from_preset("grid-trumps").to_json())


func test_a_problem_names_its_field():
	var mistakes = {
		"rank_order": "A K X",
		"permanent_trumps": "JC JC",
		"deck": "AS KS",
		"hand_size": -3,
		"rounds": 1000,
		"dealer_quota": 2,
		"card_points": {"Z": 1} as Dictionary[String, int],
	}
	for field in mistakes:
		var rules = TrickRules.new()
		rules.set(field, mistakes[field])
		assert_eq(rules.get_errors()[0].get_slice(":", 0), field)


func test_bad_names_and_files_give_an_error_and_null():
	expect_error("grid-trumps")
	expect_error("version")
	assert_eq(TrickRules.from_preset("bridge"), null)
	assert_eq(TrickRules.from_json('{"version": 99}'), null)


func test_how_to_play_is_written_from_the_rules():
	assert_has(page("grid-trumps"), "failing that play a trump")
	assert_has(page("german-whist"), "after the stock has run out")
	assert_has(page("saat-aath"), "7 of hearts, 7 of spades")
	assert_has(page("saat-aath"), "needs 9 tricks, and the dealer 8")
	assert_has(page("officers-skat"), "A = 11, K = 4, Q = 3, J = 2, 10 = 10")
	assert_false("stock" in page("grid-trumps") or "hand of" in page("officers-skat"))
