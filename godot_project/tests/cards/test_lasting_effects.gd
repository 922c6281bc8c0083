extends "effects_case.gd"

const NOTE := "func _when_drawn():\n\tgame.heard.append(played_data.id)\n"
const SLOW := """
func _when_drawn(details):
	game.heard.append("%s %s" % [played_data.id, details.n])
	await game.go
	game.heard.append("done")
"""
const PLUS := "func _modify_damage(amount):\n\treturn amount + 2\n"
const HALF_AGAIN := "func _modify_damage(amount):\n\treturn amount * 1.5\n"


func test_an_action_knows_its_card_and_its_player():
	var source := """
func _can_perform(_data, _target):
	return played_by == "Ann"
func _perform_action(_data, target):
	game.heard = [played_card, played_by, target, get_card_number("damage"), get_card_number("cost")]
	perform_card(game.cards.get_card_data("echo"), 0)
"""
	design("echo", "func _perform_action(_d, _t):\n\tgame.heard += [played_card, played_by]")
	var card := card_in(pool("Hand"), design("jab", source, {damage = 6, cost = 1}))
	card.values.damage = 9
	assert_false(performer.can_perform_card_node(card, 7, "Bob"))
	assert_true(performer.perform_card_node(card, 7, "Ann"))
	assert_eq(heard, [card, "Ann", 7, 9, 1, null, "Ann"])
	assert_eq([performer.get_log().size(), performer.get_child_count()], [1, 0])


func test_a_script_of_only_hooks_lasts_and_outlives_its_card():
	var source := "func _when_turn_ended():\n\tgame.heard.append(get_card_number('block'))"
	var card := card_in(pool("Hand"), design("hearth", source, {block = 3}))
	card.values.block = 5
	var changes := record(performer.lasting_effects_changed)
	performer.perform_card_node(card, null, null)
	card.free()
	await frames(2)
	await performer.trigger_event("Turn ended", {})
	await performer.trigger_event("drawn", {})
	assert_eq([heard, changes.size()], [[5], 1])


func test_listeners_run_by_order_and_then_by_age():
	for id in ["a", "b", "c", "d"]:
		lasting(id, NOTE).lasting_order = {b = 1, d = -1}.get(id, 0)
	var triggered := record(performer.lasting_effect_triggered)
	assert_eq(performer.trigger_event("drawn", {}), null)
	assert_eq([heard, lasting_ids()], [["d", "a", "c", "b"], ["d", "a", "c", "b"]])
	assert_eq(triggered[0], [performer.get_lasting_effects()[0], "drawn"])


func test_listeners_and_events_wait_their_turn():
	lasting("a", SLOW)
	lasting("b", SLOW)
	for n in 2:
		performer.trigger_event("drawn", {n = n}).connect(heard.append.bind("over"))
	performer.wait_for_effects().connect(heard.append.bind("idle"))
	assert_eq(heard, ["a 0"])
	for step in 4:
		await frames(2)
		go.emit()
	var expected := "a 0,done,b 0,done,over,a 1,done,b 1,done,over,idle"
	assert_eq([",".join(heard), performer.wait_for_effects()], [expected, null])


func hurt(awaits):
	await get_tree().process_frame
	if awaits:
		await performer.trigger_event("hurt", {})
	else:
		performer.trigger_event("hurt", {})
	heard.append("hurt returns")


func test_an_event_that_a_listener_causes_comes_before_the_next_listener():
	var cause := lasting("a", "func _when_drawn():\n\tawait game.hurt(lasting_values.awaits)")
	lasting("b", NOTE + "func _when_hurt():\n\tawait game.frames(2)\n\tgame.heard.append('ow')")
	for awaits in [true, false]:
		cause.lasting_values.awaits = awaits
		await performer.trigger_event("drawn", {})
	assert_eq(heard, ["ow", "hurt returns", "b", "hurt returns", "ow", "b"])


func test_a_listener_awaits_the_players_choice():
	var hand := pool("Hand")
	var card := card_in(hand, design("plain"))
	lasting("a", "func _when_drawn(d):\n\td.chosen = await d.hand.choose_items(1, 1)")
	lasting("b", NOTE)
	var details := {hand = hand}
	performer.trigger_event("drawn", details)
	await until(card.is_settled)
	assert_eq(heard, [])
	await mouse.tap(card)
	await performer.wait_for_effects()
	assert_eq([details.chosen, heard], [[card], ["b"]])


func test_a_listener_that_can_never_go_on_holds_nobody_up():
	var doomed: Node = add(Node.new())
	lasting("a", "func _when_drawn(details):\n\tawait details.node.renamed")
	var freed := lasting("b", "func _when_drawn():\n\tawait game.go")
	lasting("c", NOTE)
	performer.trigger_event("drawn", {node = doomed})
	doomed.free()
	await frames(3)
	freed.free()
	await performer.wait_for_effects()
	assert_eq([heard, lasting_ids()], [["c"], ["a", "c"]])


func test_an_effect_that_ends_or_begins_during_an_event_does_not_hear_it():
	var source := """
func _when_drawn():
	get_card_performer().get_lasting_effects()[1].end_lasting()
	end_lasting()
	await game.frames(2)
	get_card_performer().add_lasting_effect(game.cards.get_card_data("b"), null)
	game.heard.append(is_lasting_effect())
"""
	lasting("a", source)
	lasting("b", NOTE)
	await performer.trigger_event("drawn", {})
	await frames(2)
	assert_eq([heard, lasting_ids(), performer.get_child_count()], [[false], ["b"], 1])


func test_a_count_is_of_an_event_or_of_what_the_effect_does():
	var source := "func _perform_action(_d, _t):\n\tstart_lasting(2, 'turn ended')\n"
	performer.perform_card(design("weak", source + NOTE), null)
	lasting("picky", "func _when_drawn(d):\n\tawait game.frames()\n\treturn d.ok").lasting_count = 2
	for ok in [true, false, false]:
		await performer.trigger_event("drawn", {ok = ok})
	await performer.trigger_event("turn ended", {})
	assert_eq(performer.get_lasting_effects().map(func(it): return it.lasting_count), [1, 1])
	await performer.trigger_event("turn ended", {})
	assert_eq(lasting_ids(), ["picky"])
	await performer.trigger_event("drawn", {ok = true})
	assert_eq([lasting_ids(), heard.size()], [[], 3])


func test_a_count_holds_for_an_effect_that_sets_itself_off():
	var again := NOTE + "\tget_card_performer().trigger_event('drawn', {})"
	lasting("a", again).lasting_count = 3
	performer.trigger_event("drawn", {})
	assert_eq([heard.size(), lasting_ids()], [3, []])


func test_a_card_in_play_listens_until_it_leaves_or_is_freed():
	var board := pool("Board")
	board.item_added.connect(performer.add_lasting_card.bind("Ann"))
	var played := ["a", "b", "c"].map(func(id): return card_in(board, design(id, NOTE)))
	card_in(board, design("plain"))
	var first := performer.get_lasting_effects()[0]
	assert_eq([performer.add_lasting_card(played[0], "Ann"), first.played_card], [first, played[0]])
	var changes := record(performer.lasting_effects_changed)
	board.shuffle()
	pool("Discards").add_item(played[0])
	played[1].free()
	performer.trigger_event("drawn", {})
	assert_eq([heard, changes.size()], [["c"], 2])
	board.add_item(played[0])
	assert_eq(lasting_ids(), ["c", "a"])


func test_an_endless_chain_is_stopped_even_across_awaits():
	for pause in ["", "\tawait game.frames()\n"]:
		expect_error("endless recursion")
		heard.clear()
		lasting("a", NOTE + pause + "\tawait get_card_performer().trigger_event('drawn', {})")
		await performer.trigger_event("drawn", {})
		assert_eq([heard.size(), performer.wait_for_effects()], [32, null])
		performer.clear_lasting_effects()


func test_plays_and_events_share_one_limit():
	expect_error("endless recursion")
	design("draw", "func _perform_action(_d, _t):\n\tget_parent().trigger_event('drawn', {})")
	lasting("a", NOTE + "\tperform_card(game.cards.get_card_data('draw'), null)")
	performer.trigger_event("drawn", {})
	assert_eq([heard.size(), performer.get_log()], [16, []])


func test_a_cards_own_call_after_an_await_is_still_a_play_of_its_own():
	design("b", "func _perform_action(_d, _t):\n\tpass")
	var source := "func _perform_action(_d, _t):\n\tawait game.frames()\n"
	source += "\tget_parent().perform_card(game.cards.get_card_data('b'), 0)"
	performer.perform_card(design("a", source), 0)
	await performer.wait_for_effects()
	assert_eq(performer.get_log().size(), 2)


func test_a_number_goes_through_the_modifiers_in_order():
	lasting("times", HALF_AGAIN).lasting_order = 1
	lasting("plus", PLUS)
	var numbers := [5, 5.0, -5].map(func(n): return performer.get_modified_number("damage", n, {}))
	assert_eq(numbers, [10, 10.5, -5])
	assert_eq(numbers.map(type_of), [TYPE_INT, TYPE_FLOAT, TYPE_INT])
	assert_eq(performer.get_modified_number("block", 5, {}), 5)


func type_of(value):
	return typeof(value)


func test_only_a_real_use_that_it_changes_spends_a_modifier():
	var source := "func _modify_cost(n, details):\n\treturn 0 if details.target == 'Ann' else n"
	lasting("free", source).lasting_count = 1
	var card := card_in(pool("Hand"), design("jab", "", {cost = 2}))
	var before := performer.capture_lasting_effects()
	assert_eq(performer.get_card_node_number(card, "cost", "Ann"), 0)
	assert_eq(performer.get_card_node_number(card, "missing", "Ann"), null)
	assert_eq(performer.use_card_node_number(card, "cost", "Bob"), 2)
	assert_eq(performer.capture_lasting_effects(), before)
	assert_eq(
		[1, 2].map(func(_n): return performer.use_card_node_number(card, "cost", "Ann")), [0, 2]
	)


func test_a_modifier_can_change_nothing_of_the_effects():
	var source := """
func _modify_damage(amount, details):
	game.heard = [lasting_values.is_read_only(), details.is_read_only()]
	lasting_values.list.append(1)
	lasting_count = 9
	end_lasting()
	get_card_performer().trigger_event("drawn", {})
	perform_card(played_data, null)
	return amount + 1
"""
	lasting("a", source + NOTE).lasting_values.list = []
	var before := performer.capture_lasting_effects()
	for method in ["end_lasting", "trigger_event", "perform_card"]:
		expect_error(method + "() cannot be called from a _modify_ hook")
	assert_eq(performer.get_modified_number("damage", 1, {}), 2)
	assert_eq([heard, performer.capture_lasting_effects()], [[true, true], before])


func test_faulty_hooks_are_named_and_passed_over():
	lasting("text", "func _modify_damage(_n):\n\treturn 'x'\nfunc _when_drawn(_a, _b):\n\tpass")
	lasting("slow", "func _modify_damage(n):\n\tawait game.go\n\treturn n")
	lasting("plus", PLUS + NOTE)
	expect_error('Card "Text" (text) cannot change "damage": its _modify_damage() returned String')
	expect_error("must answer at once")
	assert_eq(performer.get_modified_number("damage", 1, {}), 3)
	expect_error("its _when_drawn() must take a Dictionary")
	performer.trigger_event("drawn", {})
	assert_eq(heard, ["plus"])


func test_modifiers_that_ask_for_their_own_number_are_stopped():
	var source := "func _modify_damage(n):\n\treturn get_parent().get_modified_number('damage', n, {})"
	lasting("a", source)
	lasting("b", source)
	expect_error("endless recursion")
	assert_eq(performer.get_modified_number("damage", 4, {}), 4)


func test_a_hook_may_free_the_performer():
	var source := "func _when_drawn():\n\tawait game.frames()\n\tget_parent().queue_free()\n"
	lasting("a", source + "\tawait game.frames(3)")
	lasting("b", NOTE)
	performer.trigger_event("drawn", {})
	await frames(8)
	assert_eq([is_instance_valid(performer), heard], [false, []])
