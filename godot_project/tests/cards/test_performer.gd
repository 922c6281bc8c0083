extends "res://tests/support/case.gd"

signal gate

const STRIKE := preload("fixtures/strike.gd")

var hits := []
var blocked := []
var performer: CardPerformer


func before_each():
	performer = add(CardPerformer.new())
	performer.game = self
	performer.target_mapper = func(lane): return lane + 3


func after_each():
	await frames(2)
	if is_instance_valid(performer):
		assert_eq(performer.get_child_count(), 0, "actions left")


func card(script, power := 1):
	var data := CardData.new()
	data.name = "Bolt"
	data.effect_script = script
	data.extra_data = [str(power)]
	return data


func effect(body: String, base := "CardAction"):
	var script := GDScript.new()
	script.source_code = (
		'@warning_ignore_start("untyped_declaration")\nextends %s\n%s' % [base, body]
	)
	script.reload()
	return card(script)


func assert_broken(data, cause):
	expect_error('Card "Bolt" cannot be played')
	expect_error(cause)
	var performed = record(performer.card_performed)
	var nodes = Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
	assert_false(performer.perform_card(data, 0))
	assert_eq([performed, performer.get_log()], [[], []])
	assert_eq(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), nodes)


func test_a_play_is_performed_logged_and_announced():
	var performed = record(performer.card_performed)
	var finished = record(performer.card_finished)
	var data = card(STRIKE, 5)
	performer.turn = 4
	assert_true(performer.perform_card(data, "anything"))
	assert_eq(hits, [["anything", 5, false]])
	assert_eq(performer.get_log(), [{"turn": 4, "data": data, "target": "anything"}])
	assert_eq(performed, [[data, "anything", false]])
	assert_eq(finished, performed)


func test_asking_and_refusals_change_nothing():
	blocked = [1, 5]
	assert_true(performer.can_perform_card(card(STRIKE), 2))
	assert_false(performer.can_perform_card(card(STRIKE), 2, true))
	assert_false(performer.perform_card(card(STRIKE), 1))
	assert_eq([hits, performer.get_log()], [[], []])


func test_a_log_replays_as_the_enemy_by_turn_and_skips_refusals():
	for lane in 3:
		performer.turn = 1 + lane % 2
		performer.perform_card(card(STRIKE), lane)
	var plays := performer.get_log()
	performer.clear_log()
	hits.clear()
	blocked = [3]
	assert_eq(performer.replay(plays, 1), 1)
	assert_eq(hits, [[5, 1, true]])
	assert_eq(performer.replay(plays), 2)
	assert_eq(performer.get_log(), [])
	expect_error("entry 0 is not")
	assert_eq(performer.replay([7]), 0)


func test_the_default_hooks_allow_and_warn():
	expect_warning('Card "Bolt" does nothing')
	assert_true(performer.perform_card(effect(""), 0))


func test_an_effect_that_awaits_lives_until_it_ends():
	var finished = record(performer.card_finished)
	var data = effect(
		"func _perform_action(_d, t):\n await game.gate\n await game.gate\n game.hits.append(t)"
	)
	assert_true(performer.perform_card(data, 2))
	gate.emit()
	await frames(2)
	assert_eq([performer.is_busy(), performer.get_child_count(), finished], [true, 1, []])
	gate.emit()
	assert_eq([performer.is_busy(), hits, finished], [false, [2], [[data, 2, false]]])


func test_an_effect_that_is_freed_while_it_awaits_still_finishes():
	var finished = record(performer.card_finished)
	performer.perform_card(
		effect("func _perform_action(_d, _t):\n queue_free()\n await game.gate"), 0
	)
	await frames(3)
	assert_eq([performer.is_busy(), finished.size()], [false, 1])


func test_a_performer_may_be_freed_while_an_effect_awaits():
	performer.perform_card(
		effect("func _perform_action(_d, _t):\n await game.gate\n game.hits = [1]"), 0
	)
	performer.free()
	gate.emit()
	assert_eq(hits, [])


func test_an_effect_plays_another_card_for_the_same_side_unlogged():
	var data = effect("func _perform_action(d, t):\n perform_card(d.properties.next, t)")
	data.properties.next = card(STRIKE, 8)
	performer.perform_card(data, 1)
	performer.perform_card(data, 1, true)
	assert_eq(hits, [[1, 8, false], [4, 8, true]])
	assert_eq(performer.get_log().size(), 1)


func test_endless_recursion_is_stopped():
	for body in [
		"func _perform_action(d, t):\n perform_card(d, t)\n perform_card(d, t)",
		"func _perform_action(d, t):\n game.performer.perform_card(d, t)",
		"func _can_perform(d, t):\n return game.performer.can_perform_card(d, t)",
	]:
		assert_broken(effect(body), "endless recursion")
	assert_true(performer.perform_card(card(STRIKE), 0))


func test_endless_recursion_across_awaits_is_stopped():
	expect_error("endless recursion")
	var body = "func _perform_action(d, t):\n await get_tree().process_frame\n perform_card(d, t)"
	performer.perform_card(effect(body), 0)
	await until(func(): return not performer.is_busy(), 40)


func test_a_missing_script():
	assert_broken(card(null), "no effect_script")
	expect_error("null card")
	assert_false(performer.perform_card(null, 0))


func test_a_script_of_another_class():
	assert_broken(effect("", "Node"), "does not extend CardAction")


func test_a_script_that_needs_arguments():
	expect_error("_init")
	assert_broken(effect("func _init(_power):\n pass"), "must need no arguments")


func test_a_hook_that_returns_the_wrong_type():
	assert_broken(effect("func _can_perform(_d, _t):\n return 1"), "returned int, not a bool")
	assert_broken(effect("func _can_perform(_d, _t):\n pass"), "returned Nil, not a bool")
	assert_broken(effect("func _can_perform(_d, _t):\n return await game.gate"), "without await")
