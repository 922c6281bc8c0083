extends "game_case.gd"

const DEVICES := ["mouse", "touch", "keyboard", "gamepad"]
## Notes each move, and leaves the turn where it is.
const NOTE := """
	var names = Array(move.cards) + [move.card, move.target].filter(func(card): return card >= 0)
	table.values.last = [move.verb, names.map(table.get_card_name), move.zone, move.value]
"""
const FACE := """extends Control
var shown = []
func initialize(data): shown.append(data.id)
func show_values(values): shown.append(values)
"""

var device := "mouse"


func table_for(offer, parts := {}):
	for child in stage.get_children():
		child.free()
	open(rules(parts.merged({"offer": offer, "play": NOTE})))
	lay_table()
	await my_turn()


func last():
	await seconds(0.5)
	return manager.get_view().values.get("last")


func press(code, button):
	if device == "keyboard":
		await key(code)
	else:
		await pad(button)


## Taps a card or a button, or walks the focus there and accepts.
func touch(control):
	if device in ["mouse", "touch"]:
		await (mouse if device == "mouse" else finger()).tap(control)
		return await frames(2)
	for step in 12:
		var focused = get_viewport().gui_get_focus_owner()
		if focused == control and step > 0:
			break
		var way = centre_of(control) - centre_of(focused) if focused else Vector2.RIGHT
		if focused == control:
			break
		if absf(way.y) > 100.0:
			await press(
				KEY_UP if way.y < 0 else KEY_DOWN,
				JOY_BUTTON_DPAD_UP if way.y < 0 else JOY_BUTTON_DPAD_DOWN
			)
		else:
			await press(
				KEY_LEFT if way.x < 0 else KEY_RIGHT,
				JOY_BUTTON_DPAD_LEFT if way.x < 0 else JOY_BUTTON_DPAD_RIGHT
			)
	assert_true(control.has_focus(), "%s reaches %s" % [device, control])
	await press(KEY_ENTER, JOY_BUTTON_A)
	await frames(2)


func test_a_card_is_tapped_dragged_flung_or_carried_by_keys():
	for way in ["tap", "double_tap", "drag", "fling", "keyboard", "gamepad"]:
		await table_for(OFFER, {"after_play": '\ttable.move_card(move.card, "discard")'})
		var discard = manager.get_zone_pool("discard")
		var card = cards_in("hand")[2]
		var arrivals = record(discard.item_added)
		match way:
			"drag":
				await finger().drag(card, discard)
			"fling":
				await mouse.fling(card, (centre_of(discard) - centre_of(card)).normalized() * 700.0)
			"tap", "double_tap":
				await mouse.call(way, card)
			_:
				device = way
				await touch(card)
				await press(KEY_ENTER, JOY_BUTTON_A)
		assert_eq(await last(), ["play", [name_of(card)], "discard", null], way)
		assert_eq(arrivals, [[card]], way)


func test_cards_are_selected_and_confirmed():
	for each in DEVICES:
		device = each
		await table_for('\ttable.offer_cards("pass", table.get_cards("hand"), 2, 2)')
		var hand = cards_in("hand")
		assert_eq([buttons().size(), buttons()[0].text, buttons()[0].disabled], [1, "Pass", true])
		for index in [0, 1, 0, 2, 3]:
			await touch(hand[index])
		assert_false(buttons()[0].disabled, device)
		await touch(buttons()[0])
		var made = await last()
		if assert_ne(made, null, device):
			made[1].sort()
			var expected = [name_of(hand[2]), name_of(hand[3])]
			expected.sort()
			assert_eq(made[1], expected, "a full selection drops its oldest card")


func test_offered_cards_are_the_pools_selection():
	await table_for('\ttable.offer_cards("pass", table.get_cards("hand"), 2, 2)')
	var pool = manager.get_zone_pool("hand")
	var hand = cards_in("hand")
	var heard = record(pool.item_selection_changed)
	await mouse.tap(hand[3])
	await frames(2)
	assert_true(pool.set_item_selected(hand[1], true))
	await frames(2)
	assert_eq([heard, buttons()[0].disabled], [[[[hand[3]]], [[hand[1], hand[3]]]], false])
	pool.clear_item_selection()
	pool.set_item_selected(hand[0], true)
	pool.set_item_selected(hand[0], false)
	await frames(2)
	assert_eq([pool.get_selected_items(), buttons()[0].disabled], [[], true])


func test_a_card_is_aimed_at_another():
	var offer = """
	for card in table.get_cards("hand"):
		table.offer_target("attack", card, table.get_top_card("discard"))
"""
	for each in DEVICES:
		device = each
		await table_for(offer, {"after_deal": '\ttable.deal("stock", "discard", 1)'})
		var card = cards_in("hand")[1]
		var target = cards_in("discard")[0]
		assert_false(target.highlighted)
		var aims = record(card.aim_target_changed)
		await touch(card)
		if device in ["mouse", "touch"]:
			assert_true(target.highlighted and not cards_in("hand")[0].highlighted, device)
			await touch(target)
		else:
			assert_eq(aims, [[target]], device)
			await press(KEY_ENTER, JOY_BUTTON_A)
		assert_eq(await last(), ["attack", [name_of(card), name_of(target)], "", null], device)
	for pointer in [mouse, finger()]:
		await table_for(offer, {"after_deal": '\ttable.deal("stock", "discard", 1)'})
		var card = cards_in("hand")[1]
		var refusals = record(manager.move_refused)
		await pointer.drag(card, cards_in("stock")[-1])
		assert_eq(await last(), null)
		await pointer.drag(card, cards_in("discard")[0])
		assert_eq((await last())[1], [name_of(card), name_of(cards_in("discard")[0])])
		assert_eq(refusals, [])


func test_a_zone_is_tapped_even_when_it_is_empty():
	for each in DEVICES:
		device = each
		await table_for('\ttable.offer_zone("draw", "stock")')
		await touch(cards_in("stock")[-1])
		assert_eq(await last(), ["draw", [], "stock", null], device)
		await table_for('\ttable.offer_zone("turn", "discard")')
		await touch(manager.get_zone_pool("discard").get_child(0, true))
		assert_eq(await last(), ["turn", [], "discard", null], device)


func test_a_face_down_card_is_tapped_by_its_slot_and_asks_which_use():
	var spread = "\ttable.add_zone('row', 0, BaizeState.LAYOUT_ROW)\n\ttable.deal('stock', 'row', 3)"
	var offer = """
	table.offer_slot("flip", "row", 1)
	table.offer_slot("flip", "row", 2)
	table.offer_slot("take", "row", 2)
"""
	for each in DEVICES:
		device = each
		await table_for(
			offer, {"after_deal": spread, "after_play": "\ttable.values.last[3] = move.slot"}
		)
		pool(Grid, "row", Rect2(20, 280, 320, 140)).columns = 3
		manager.get_zone_pool("row").rows = 1
		manager.choice_button_box.position = Vector2(200, 200)
		await my_turn()
		var row = cards_in("row")
		assert_eq(row.map(func(card): return card.highlighted), [false, true, true])
		await touch(row[1])
		assert_eq([await last(), buttons()], [["flip", [], "row", 1], []], device)
		await touch(row[2])
		assert_eq(buttons().map(func(button): return button.text), ["Flip", "Take"], device)
		await touch(buttons()[1])
		assert_eq(await last(), ["take", [], "row", 2], device)


func test_choices_are_signalled_and_pressed_with_or_without_a_pad_binding():
	var label = 'func _get_label(table, seat, move):\n\treturn "" if move.value else "[b]Nil[/b]"'
	var bindings = InputMap.action_get_events("ui_accept")
	for each in DEVICES + ["unbound gamepad"]:
		device = each
		if each not in DEVICES:
			InputMap.action_erase_events("ui_accept")
		await table_for('\tfor bid in 2:\n\t\ttable.offer_choice("bid", bid)', {"members": label})
		assert_eq(buttons().map(func(button): return button.text), ["[b]Nil[/b]", "Bid 1"])
		var choice = {"move": "bid:1", "verb": "bid", "label": "Bid 1", "enabled": true}
		assert_eq(manager.get_move_choices()[1], choice)
		var changes = record(manager.move_choices_changed)
		await touch(buttons()[1])
		assert_eq(await last(), ["bid", [], "", 1], device)
		manager.stop_match()
		assert_eq([changes[-1][0], buttons()], [[], []])
	for event in bindings:
		InputMap.action_add_event("ui_accept", event)


func test_a_card_with_several_uses_asks_which():
	await table_for(OFFER + '\t\ttable.offer_card("burn", card, "discard")')
	var card = cards_in("hand")[0]
	await mouse.drag(card, manager.get_zone_pool("discard"))
	assert_eq([await last(), card.owner_pool], [null, manager.get_zone_pool("hand")])
	assert_eq(buttons().map(func(button): return button.text), ["Play", "Burn"])
	await touch(buttons()[1])
	assert_eq(await last(), ["burn", [name_of(card)], "discard", null])


func test_offers_that_overlap_can_all_be_made():
	var offer = """
	var hand = table.get_cards("hand")
	table.offer_choice("give")
	table.offer_cards("give", hand, 2, 2)
	table.offer_card("take", table.get_top_card("discard"), "hand")
	table.offer_zone("take_all", "discard")
	for card in hand:
		for other in hand:
			if card != other:
				table.offer_target("heal", card, other)
"""
	for verb in ["give", "take_all", "heal"]:
		await table_for(offer, {"after_deal": '\ttable.deal("stock", "discard", 1)'})
		var hand = cards_in("hand")
		await touch(hand[0])
		await touch(hand[1])
		var moves = manager.get_move_choices().map(func(choice): return choice.move)
		assert_eq(moves.size(), 4)
		await touch(buttons()[moves.find_custom(func(move): return move.begins_with(verb + ":"))])
		var made = await last()
		assert_eq([made[0], made[1].size()], [verb, 0 if verb == "take_all" else 2])


func test_a_refused_card_goes_home_with_the_games_reason():
	await table_for(
		'\ttable.offer_card("play", table.get_top_card("hand"), "discard")',
		{"members": "func _get_refusal(table, seat, card):\n\treturn table.get_card_name(card)"}
	)
	var refusals = record(manager.move_refused)
	var card = cards_in("hand").filter(func(each): return not each.highlighted)[0]
	await mouse.drag(card, manager.get_zone_pool("discard"))
	assert_eq([await last(), refusals], [null, [[card, name_of(card)]]])
	assert_eq(
		[card.owner_pool, card.modulate], [cards_in("hand")[0].owner_pool, manager.unplayable_color]
	)


func test_every_change_is_shown_and_a_hidden_card_has_no_identity():
	var parts = {
		"deal": DEAL.replace('deck("stock")', 'deck("stock", [2, 3, 4], 6)'),
		"after_play":
		"""
	table.reveal(table.get_top_card("hand", 1 - seat))
	if table.get_card_count("hand") == 0:
		table.end_round()
	table.deal("discard", "stock", 1)
	table.shuffle("stock")
	table.move_card(table.get_top_card("stock"), "discard")
	table.turn_card(table.get_top_card("discard"), table.roll(2) == 1)
	table.announce("passing", {"by": 1})
	table.pass_zones("hand")
	table.move_card(table.get_top_card("discard"), "stock", BaizeState.OWN_SEAT, 0)
""",
	}
	var game = rules(parts)
	game.match_rounds = 3
	open(game, 2, [0, 1])
	lay_table()
	var signals = ["table_reset", "card_changed_zone", "zone_shuffled", "game_announced"]
	var heard = signals.map(func(name): return record(Signal(manager, name)))
	manager.card_played.connect(func(card, zone): heard[1].append([card, zone]))
	var jokers = {}
	manager.turn_started.connect(
		func(_seat):
			var zones = manager.get_view().zones
			for zone in zones:
				var cards = cards_in(zone.get_slice("/", 0), zone.get_slice("/", 1).to_int())
				var names = Array(zones[zone]).map(func(name): return name.left(2))
				for card in cards:
					var shown = ["?", "BJ", "RJ"][card.joker_style]
					jokers[shown] = true
					shown = name_of(card) if card.rank else shown
					assert_eq(card.face_up, shown != "?")
					assert_has(names, shown, zone)
					names.erase(shown)
				assert_eq(names, [], zone)
	)
	await until(is_over, 2000)
	assert_eq(heard.map(func(list): return list.size()), [0, 36, 12, 12])
	assert_eq([heard[3][0], jokers.size()], [["passing", {"by": 1}], 3])


func test_a_face_scene_gets_the_data_and_values_of_cards_in_sight_only():
	var face = Control.new()
	var script = GDScript.new()
	script.source_code = FACE
	script.reload()
	face.set_script(script)
	var scene = PackedScene.new()
	scene.pack(face)
	face.free()
	var game = rules(
		{
			"members": "@export var sheet := CardSet.new()",
			"deal": DEAL.replace('add_standard_deck("stock")', 'add_card_set("stock", sheet)'),
			"play":
			"""
	var own = table.get_card_values(move.card)
	own.hits = own.get("hits", 0) + 1
	if own.hits == 2:
		table.move_card(move.card, "stock")
""",
		}
	)
	game.sheet.parse_sheet("id,name,count\nwolf,Wolf,10\n".to_utf8_buffer())
	open(game)
	lay_table()
	manager.card_face_scene = scene
	manager.card_size = Vector2(120, 160)
	await my_turn()
	var card = cards_in("hand")[0]
	assert_eq([card.data, card.size], [game.sheet.get_card_data("wolf"), Vector2(120, 160)])
	await mouse.tap(card)
	await seconds(0.5)
	assert_eq([card.values, card.get_face().shown], [{"hits": 1}, ["wolf", {}, {"hits": 1}]])
	await mouse.tap(card)
	await seconds(0.5)
	assert_has(cards_in("stock"), card)
	for hidden in cards_in("stock") + cards_in("hand", 1):
		assert_eq([hidden.data, hidden.values, hidden.get_face()], [null, {}, null])


func test_pools_are_counted_from_the_viewer_kept_in_a_scene_and_checked():
	open(Eights.new(), 3, [0, 1])
	manager.viewing_seat = 2
	lay_table()
	await my_turn()
	assert_true(cards_in("hand").all(func(card): return card.face_up))
	assert_eq(cards_in("hand", 1).size(), manager.get_view().zones["hand/0"].size())
	var copy = manager.duplicate(0)
	assert_eq(manager.get_node(copy.get("pools/hand/1")), manager.get_zone_pool("hand", 1))
	copy.free()

	pool(Pile, "stok", Rect2())
	expect_warning('no zone "stok"')
	assert_true(manager.start_match())
	manager.set("pools/stock", NodePath("../Nowhere"))
	expect_error("pools/stock cannot be found")
	assert_false(manager.start_match())
	manager.stop_match()


func test_a_freed_choice_button_is_replaced():
	await table_for('\tfor bid in 3:\n\t\ttable.offer_choice("bid", bid)')
	var labels = buttons().map(func(button): return button.text)
	buttons()[0].free()
	await touch(buttons()[1])
	assert_eq(await last(), ["bid", [], "", 2])
	await my_turn()
	assert_eq(buttons().map(func(button): return button.text), labels)
