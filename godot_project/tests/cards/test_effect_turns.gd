extends "effects_case.gd"
## Who waits for whom, when effects play cards and the game's handlers cause events.

const SLOW := """
func _perform_action(_data, _target):
	game.heard.append("begins")
	await game.frames(3)
	game.heard.append("ends")
"""
const PLAYS := "func _when_x():\n\tperform_card(game.cards.get_card_data('slow'), null)\n"
const NOTE := "func _when_x():\n\tgame.heard.append(played_data.id)\n"


func test_a_card_that_a_listener_plays_ends_before_the_next_listener():
	design("slow", SLOW)
	lasting("a", PLAYS)
	lasting("b", NOTE)
	await performer.trigger_event("x", {})
	assert_eq(heard, ["begins", "ends", "b"])


func test_an_effect_waits_only_for_the_cards_that_it_has_played():
	design("slow", SLOW)
	var waits := "\tawait get_parent().wait_for_effects()\n\tgame.heard.append('waited')\n"
	lasting("a", PLAYS + waits)
	var source := "func _perform_action(_d, _t):\n\tawait get_parent().trigger_event('x', {})\n"
	performer.perform_card(design("outer", source + waits), null)
	await performer.wait_for_effects()
	assert_eq(heard, ["begins", "ends", "waited", "waited"])


func test_the_game_waits_for_what_a_handler_of_card_finished_plays():
	var source := SLOW.replace("):\n", "):\n\tget_parent().trigger_event('x', {})\n")
	var second := performer.perform_card.bind(design("second", source), null)
	performer.card_finished.connect(second.unbind(3), CONNECT_ONE_SHOT)
	performer.perform_card(design("slow", SLOW), null)
	await performer.wait_for_effects()
	assert_eq([heard, performer.get_log().size()], [["begins", "ends", "begins", "ends"], 2])


func test_a_chain_through_card_finished_is_stopped():
	expect_error("endless recursion")
	lasting("a", PLAYS)
	performer.card_finished.connect(performer.trigger_event.bind("x", {}).unbind(3))
	performer.perform_card(design("slow", SLOW), null)
	await frames(200)
	assert_eq([heard.size(), performer.wait_for_effects()], [34, null])


func test_a_chain_through_lasting_effects_changed_is_stopped():
	expect_error("endless recursion")
	lasting("a", NOTE + "\tlasting_count += 1").lasting_count = 2
	performer.lasting_effects_changed.connect(performer.trigger_event.bind("x", {}))
	performer.trigger_event("x", {})
	assert_eq(heard.size(), 32)


func test_the_games_own_loop_over_card_finished_is_no_chain():
	var slow := design("slow", SLOW)
	lasting("a", NOTE)
	for play in 40:
		performer.perform_card(slow, null)
		await performer.card_finished
		await performer.trigger_event("x", {})
	assert_eq([heard.count("a"), performer.get_log().size()], [40, 40])


func two_events():
	await performer.trigger_event("y", {})
	await performer.trigger_event("x", {})


func test_a_long_queue_is_no_recursion():
	lasting("a", NOTE + "func _when_first():\n\tawait game.frames()")
	performer.trigger_event("first", {})
	for each in 400:
		two_events()
	await performer.wait_for_effects()
	assert_eq(heard.size(), 400)


func test_clearing_or_restoring_gives_up_a_choice_that_is_open():
	lasting("a", NOTE + "func _when_asked():\n\tawait game.go")
	var saved := performer.capture_lasting_effects()
	var restore := performer.restore_lasting_effects.bind(saved, cards)
	for reset in [performer.clear_lasting_effects, func(): pass]:
		performer.trigger_event("asked", {})
		performer.trigger_event("x", {})
		reset.call()
		restore.call()
		heard.clear()
		await performer.trigger_event("x", {})
		assert_eq(heard, ["a"])


func test_the_last_of_a_named_count_still_hears_other_events_and_is_always_spent():
	var source := "func _when_end():\n\tawait get_parent().trigger_event('x', {})\n\treturn false"
	var effect := lasting("a", NOTE + source)
	effect.lasting_count = 2
	effect.lasting_count_event = "end"
	for turn in 3:
		await performer.trigger_event("end", {})
	assert_eq([heard, lasting_ids()], [["a", "a"], []])
