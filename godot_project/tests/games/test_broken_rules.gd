extends "game_case.gd"

const END := "\ttable.end_round()"
const ONE := '\ttable.offer_card("play", table.get_top_card("hand"), "discard")'
const SECOND_SEAT := "\tif seat == 1:\n\t\t"
## What to add to a hook of the sound game, and what the error must say.
const ILLEGAL := [
	["after_deal", '\ttable.shuffle("stok")', '_setup: shuffle: there is no zone "stok"'],
	["after_deal", '\ttable.get_cards("hand")', "_setup: get_cards: in _setup it needs a seat"],
	["after_deal", '\ttable.add_zone("hand", 0)', 'there is a zone "hand" already'],
	["after_deal", '\ttable.add_standard_deck("stock", [], 0, 1 << 40)', "at most 1024 cards"],
	["after_deal", '\ttable.add_card_set("stock", null)', "add_card_set: it was given null"],
	["after_deal", "\ttable.values.at = Vector2()", 'values["at"] is of type Vector2'],
	["after_offer", 'table.deal("stock", "hand", 1)', "only _setup and _play may change"],
	["after_offer", "table.values.count = 1", "_offer_moves for seat 1: it changed values"],
	["after_offer", 'table.offer_card("x", table.get_top_card("stock"), "hand")', "cannot see"],
	["after_offer", 'table.offer_choice("")', "cannot be a verb"],
	["after_offer", 'table.offer_zone("x", "hand/0")', "give its name and its seat apart"],
	["after_offer", 'table.offer_slot("x", "hand", 0)', "hand/1 has no slots to tap"],
	["after_play", 'table.swap_zones("stock", 0, 1)', 'the zone "stock" is shared'],
	["after_offer", 'table.offer_cards("x", table.get_cards("hand"), 3, 2)', "least is above"],
	[
		"after_play",
		'table.deal("stock", "hand", 1, 2)',
		"_play for seat 1: deal: there is no seat 2"
	],
	["after_play", "table.turn = -1", "turn: there is no seat -1"],
	["after_play", "table.get_rank(BaizeState.NO_CARD)", "there is no card -1"],
	["after_play", "table.roll(0)", "a die cannot have 0 sides"],
	["after_play", 'table.offer_choice("x")', "only _offer_moves may offer"],
	["after_play", 'table.rule_out("discard", 0, [move.card])', "because it is there"],
	[
		"offer",
		"\tif seat == 0:" + OFFER_INDENTED,
		"_offer_moves for seat 1: there is no legal move"
	],
]
const OFFER_INDENTED := '\n\t\ttable.offer_card("play", table.get_top_card("hand"), "discard")'


func broken(hook, code):
	return rules({hook: code if code.begins_with("\t") else SECOND_SEAT + code})


## The message of the one failure that stops a match between random bots.
func failure_of(game, level := AiPlayer.LEVEL_RANDOM) -> String:
	open(game, 2, [0, 1], level)
	var failures = record(manager.rules_failed)
	await until(func(): return failures.size() > 0, 300)
	await frames(10)
	assert_eq([failures.size(), manager.state], [1, Manager.STATE_IDLE])
	assert_false(manager.can_save() or manager.can_undo() or manager.request_hint())
	manager.free()
	return failures[0][0] if failures else ""


func test_an_illegal_call_stops_the_match_and_check_names_it():
	expect_error("stopped its match")
	for case in ILLEGAL:
		var game = broken(case[0], case[1])
		assert_has(await failure_of(game), case[2])
		var findings = game.check(2, 3)
		assert_eq(findings.size(), 1)
		assert_has("".join(findings), case[2])


func test_a_script_error_names_its_hook_and_seat_even_in_a_helper_or_a_trial():
	expect_error("stopped its match")
	_expect(Logger.ERROR_TYPE_SCRIPT, "Invalid")
	var game = rules(
		{
			"members": "func helper(table):\n\treturn table.values.missing",
			"after_play": SECOND_SEAT + "helper(table)",
		}
	)
	open(game, 2, [0], AiPlayer.LEVEL_EXPERT)
	var message = await manager.rules_failed
	assert_has(message, "_play for seat 1: it had a script error")
	assert_has(message, "in a trial by the bot at seat 0")
	var failures = record(manager.rules_failed)
	manager.start_match()
	assert_true(manager.play(manager.get_legal_moves()[0]))
	assert_false(manager.play(manager.get_legal_moves()[0]))
	assert_eq(failures, [[message.get_slice(" (in a trial", 0)]])
	assert_has(game.check(2, 1)[0], "script error")


func test_a_fault_on_a_worker_stops_the_match_too():
	var game = broken("after_play", "table.roll(0)")
	game.thread_safe = true
	open(game, 2, [0], AiPlayer.LEVEL_EXPERT)
	expect_error("stopped its match")
	assert_has(await manager.rules_failed, "in a trial by the bot at seat 0")


func test_a_hook_must_not_await():
	var waits = "\tkept.append(self)\n\tawait Engine.get_main_loop().process_frame"
	var game = rules({"members": "var kept = []", "after_play": waits})
	assert_has(game.check(2, 1)[0], "_play for seat 0: it must not await")
	# The engine leaks a coroutine whose object goes before it ends.
	await frames(2)
	game.kept.clear()


func test_an_optional_hook_must_answer_in_kind():
	expect_error("stopped its match")
	var game = rules({"members": "func _score_move(table, seat, move):\n\treturn NAN"})
	var message = await failure_of(game, AiPlayer.LEVEL_CLASSIC)
	assert_has(message, "_score_move for seat 0: it must return a finite number")


func test_a_loop_with_no_end_is_broken_off():
	var game = broken(
		"after_play", 'while table.get_card_count("hand") < 60: table.deal("stock", "hand", 1)'
	)
	assert_has(game.check(2, 1)[0], "_play for seat 1: it is in a loop with no end")


func test_a_round_with_no_end_stops():
	var game = rules(
		{"deal": "\tpass", "offer": '\ttable.offer_choice("wait")', "play": "\ttable.next_turn()"}
	)
	assert_has(game.check(2, 1)[0], "has not ended after 25000 moves")
	open(game)
	manager.start_match()
	expect_error("_play for seat 0: the match has not ended")
	var moves = 0
	while manager.play("wait"):
		moves += 1
	assert_eq(moves, 25_000)


func test_check_finds_state_randomness_and_peeking_and_its_seed_repeats_them():
	var top = 'table.get_rank(table.get_top_card("stock"))'
	for case in [
		[{"members": "var plays = 0", "after_play": "\tplays += 1"}, "own variable plays"],
		[{"members": "var log = []", "after_offer": "\tlog.append(1)"}, "own variable log"],
		[{"after_deal": "\ttable.values.luck = randi()"}, "_setup: the same position gave two"],
		[{"after_play": "\ttable.add_score(seat, randi())"}, "_play for seat 0: the same position"],
		[{"after_offer": '\ttable.offer_choice("x", randi())', "play": END}, "_offer_moves for"],
		[{"after_offer": '\ttable.offer_choice("x", %s)' % top, "play": END}, "offers depend on"],
		[{"members": "func _get_prompt(table, seat):\n\treturn str(%s)" % top}, "_get_prompt for"],
		[{"members": "func _get_label(table, seat, move):\n\treturn str(%s)" % top}, "_get_label"],
		[{"members": "func _get_refusal(table, seat, card):\n\treturn 1", "offer": ONE}, "String"],
		[{"members": "func _score_move(table, s, m):\n\treturn table.roll(2)"}, "_score_move for"],
		[
			{"members": "func _score_position(t, s):\n\tt.values.a = 1\n\treturn 0"},
			"changed values"
		],
	]:
		var game = rules(case[0])
		var findings = game.check(2, 5, 30)
		if assert_eq(findings.size(), 1, str(case[1], findings)):
			assert_has(findings[0], case[1])
			var seed_found = findings[0].get_slice("(seed ", 1).get_slice(",", 0).to_int()
			assert_eq(game.check(2, 1, seed_found), findings)
	assert_eq(rules().check(3, 5), PackedStringArray())
	assert_eq(Eights.new().check(4, 3), PackedStringArray())


func test_a_game_that_cannot_start_says_why():
	var four = rules()
	four.min_seats = 4
	four.max_seats = 4
	var script = GDScript.new()
	script.source_code = "extends BaizeGame\nfunc _setup(table):\n\tpass\n"
	script.reload()
	for case in [
		[four, "needs 4 seats, not 2"],
		[BaizeGame.new(), "has no script"],
		[script.new(), "has no _offer_moves"],
	]:
		open(case[0])
		expect_error(case[1])
		assert_false(manager.start_match())
		assert_has(case[0].check(2, 1)[0], case[1])


func test_a_fault_leaves_the_last_good_save():
	open(broken("after_play", "table.roll(0)"), 2, [0, 1])
	manager.autosave_path = "user://broken/match.json"
	expect_error("stopped its match")
	await manager.rules_failed
	open(manager.game)
	assert_true(manager.load_match("user://broken/match.json"))
	assert_eq([manager.load_status, moves_of(manager).size()], [SaveStore.STATUS_LOADED, 1])


func test_hooks_that_meddle_with_the_manager_or_keep_the_table_do_no_harm():
	var game = rules(
		{"members": "var meddle: Callable", "after_play": "\tmeddle.call(table, move)"}
	)
	var kept = []
	game.meddle = func(table, move):
		kept.append([table, move, move.card])
		manager.get_view()
		manager.undo()
		manager.start_match()
	open(game, 2, [0, 1])
	expect_error("cannot be used from its game's hooks")
	await until(is_over)
	assert_eq(kept.size(), 8)
	assert_true(kept.all(func(turn): return turn[1].card == turn[2]), "a kept move stays as it was")
	expect_error("works only while")
	assert_eq(kept[0][0].get_card_count("stock"), 0)
	assert_eq([BaizeState.new().values, BaizeMove.new().verb], [{}, ""])

	for level in [AiPlayer.LEVEL_RANDOM, AiPlayer.LEVEL_EXPERT]:
		var holder = []
		game.meddle = func(_table, _move):
			if holder:
				holder.pop_back().free()
		open(game, 2, [0, 1], level)
		holder.append(manager)
		await until(holder.is_empty)
		await frames(3)


func test_check_finds_a_change_to_the_data_that_cards_share():
	for change in ["properties.cost = randi()", "rank += 1"]:
		var game = rules(
			{
				"members": "@export var sheet := CardSet.new()",
				"deal": DEAL.replace('add_standard_deck("stock")', 'add_card_set("stock", sheet)'),
				"after_play": "\ttable.get_data(move.card)." + change,
			}
		)
		game.sheet.parse_sheet("id,name,count\nwolf,Wolf,10\n".to_utf8_buffer())
		assert_has("".join(game.check(2, 1)), "_play for seat 0: it changed the data of wolf")
