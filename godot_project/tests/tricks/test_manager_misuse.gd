extends "table_case.gd"

const SIGNALS := [
	"state_changed",
	"match_changed",
	"round_started",
	"card_dealt",
	"turn_started",
	"trump_chosen",
	"card_played",
	"card_revealed",
	"trick_won",
	"hand_unlocked",
	"round_over",
	"match_over",
]


func watched_match():
	var ends = record(manager.match_over)
	seat_ai(0)
	return await until(func(): return ends.size() > 0, 2000)


func test_a_script_on_the_nodes_does_not_disable_them():
	bare_table()
	for node in [manager, opponent]:
		var script = GDScript.new()
		script.source_code = "extends %s\n" % node.get_class()
		script.source_code += "func _ready() -> void: pass\nfunc _enter_tree() -> void: pass\n"
		script.source_code += "func _process(_delta: float) -> void: set_process(false)\n"
		script.reload()
		table.remove_child(node)
		node.set_script(script)
		node.request_ready()
		table.add_child(node)
	assert_true(await watched_match())


func test_handlers_may_call_back_and_move_cards():
	bare_table()
	var meddle = func(..._arguments):
		manager.get_view()
		manager.get_legal_moves()
		manager.can_undo()
		manager.near_hand.shuffle()
		manager.far_grid.deal_to(manager.deck, 1)
	for name in SIGNALS:
		manager.connect(name, meddle)
	manager.play_zone.item_added.connect(func(_item): manager.get_legal_moves())
	assert_true(await watched_match())
	assert_eq(
		(
			manager.near_tricks.get_item_count()
			+ manager.far_tricks.get_item_count()
			+ manager.deck.get_item_count()
		),
		52
	)


func test_a_handler_may_restart_the_match_or_free_the_table():
	for name in SIGNALS:
		bare_table()
		seat_ai(0)
		manager.rules = TrickRules.new()
		manager.rules.rounds = 1
		var calls = []
		var doomed = table
		var meddle = func(..._arguments):
			calls.append(name)
			if calls.size() == 1:
				manager.start_match()
			elif calls.size() == 2:
				stage.remove_child(doomed)
				doomed.queue_free()
		manager.connect(name, meddle)
		await until(func(): return calls.size() >= 2, 1000, name)
		await frames(2)
		assert_false(is_instance_valid(doomed), name)
		assert_eq(get_tree().get_node_count_in_group("baize_items"), 0, name)


func test_a_missing_zone_is_named():
	bare_table()
	manager.auto_start = false
	manager.far_hand = null
	expect_error("far_hand")
	assert_false(manager.start_match())
	assert_eq(manager.state, Manager.STATE_IDLE)


func test_a_freed_pool_is_named_and_the_match_waits_for_another():
	bare_table()
	await my_turn()
	expect_error("near_hand")
	expect_error("was freed")
	manager.near_hand.free()
	assert_eq(manager.near_hand, null)
	manager.play(manager.get_legal_moves()[0])
	await frames(5)
	manager.near_hand = Hand.new()
	table.add_child(manager.near_hand)
	await my_turn()
	assert_eq(manager.near_hand.get_item_count(), 6)


func test_a_freed_card_is_reported_and_replaced():
	bare_table()
	await my_turn()
	expect_error("was freed")
	manager.near_grid.get_item(7).free()
	assert_true(await watched_match())


func test_rules_that_cannot_be_played_are_refused_with_the_field():
	bare_table()
	manager.auto_start = false
	manager.rules = TrickRules.new()
	manager.rules.chooser_quota = 40
	expect_error("chooser_quota")
	assert_false(manager.start_match())


func test_calls_before_a_match_are_harmless():
	manager = add(Manager.new())
	manager.auto_start = false
	assert_eq(manager.get_view(), {})
	assert_eq(manager.get_legal_moves(), [])
	assert_false(manager.undo() or manager.next_round() or manager.request_hint())
	expect_error("no match")
	assert_false(manager.play("AS"))


func test_a_manager_outlives_its_table_as_an_autoload_does():
	bare_table()
	manager.reparent(get_tree().root)
	await my_turn()
	var autoload = manager
	autoload.stop_match()
	table.free()
	await frames(3)
	bare_table()
	for property in manager.get_property_list():
		if manager.get(property.name) is Control:
			autoload.set(property.name, manager.get(property.name))
	manager.free()
	manager = autoload
	opponent.manager = autoload
	assert_true(manager.start_match())
	assert_true(await watched_match())
