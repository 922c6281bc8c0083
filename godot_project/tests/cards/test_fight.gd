extends "fight_case.gd"


func effects() -> Array:
	return fight.performer.get_lasting_effects().map(
		func(it): return [it.played_data.id, it.lasting_count, it.played_by.name, it.lasting_values]
	)


func state() -> Array:
	var pools = [fight.stock, fight.hand, fight.discards, node("Exhausted")]
	var contents = pools.map(
		func(pool): return pool.get_cards().map(func(card): return [card.data.id, card.values])
	)
	var fighters = [fight.hero] + node("Foes").get_children()
	return [contents, fighters.map(func(it): return it.capture()), fight.energy, effects()]


func test_the_script_is_short_and_names_no_card():
	var source := FileAccess.get_file_as_string(FOLDER + "fight.gd")
	assert_lt(source.count("\n"), 200)
	var cards: CardSet = load(FOLDER + "deck.cards.csv")
	assert_eq([cards.cards.size(), cards.sheet_warnings], [20, PackedStringArray()])
	for data in cards.cards:
		assert_false('"%s"' % data.id in source, data.id)


func test_the_fight_is_won_by_mouse_and_the_reward_joins_the_deck():
	await open()
	var refills := record(fight.stock.items_refilled)
	await fight_on()
	assert_eq([fight.get_foes(), node("Grid").get_item_count()], [[], 3])
	assert_gt(fight.hero.health, 0)
	assert_gt(refills.size(), 0)
	await seconds(0.5)
	var reward = node("Grid").get_item(1).data
	var copies = func():
		return fight._get_deck().filter(func(card): return card.data == reward).size()
	var before = copies.call()
	await mouse.tap(node("Grid").get_item(1))
	await at_rest()
	assert_eq([copies.call(), fight.get_foes().size()], [before + 1, 2])


func test_a_fight_resumes_with_its_lasting_effects():
	pointer = finger()
	await open()
	await end_turn()
	await end_turn()
	fight.energy = 9
	await hold("stoke trim-the-wick fireflies heavy-lantern jab")
	await play(held("trim-the-wick"))
	await answer(1)
	for id in ["stoke", "fireflies", "heavy-lantern"]:
		await play(held(id))
	var before := state()
	assert_eq(
		effects().map(func(it): return it[0]), ["stoke", "stoke", "fireflies", "heavy-lantern"]
	)
	var saved := SaveStore.create(SAVE, "baize-deck-builder", 1)
	var moment := saved.load()
	await end_turn()
	var later := state()

	saved.save(moment)
	await open(99)
	assert_eq([state(), text_of(held("jab"))], [before, "Deal 9 damage."])
	assert_eq(fight.performer.get_card_node_number(held("jab"), "damage", fight.get_foes()[1]), 13)
	await end_turn()
	assert_eq(state(), later)


func test_a_save_of_version_1_resumes():
	DirAccess.copy_absolute("res://tests/cards/deck-builder-v1.json", SAVE)
	await open()
	assert_eq([text_of(held("jab")), effects().size(), fight.energy], ["Deal 9 damage.", 4, 3])


func test_a_save_that_no_longer_fits_the_sheet_is_kept_aside():
	var good := FileAccess.get_file_as_string("res://tests/cards/deck-builder-v1.json")
	for change in [['"id": "flare"', '"id": "gone"'], ['["jab", "jab"', '["jab"']]:
		before_each()
		var text := good.replace(change[0], change[1])
		FileAccess.open(SAVE, FileAccess.WRITE).store_string(text)
		await open()
		assert_eq([fight._get_deck().size(), effects()], [14, []])
		assert_eq(FileAccess.get_file_as_string(SAVE + ".kept-1"), text)
		DirAccess.remove_absolute(SAVE + ".kept-1")


func test_exposing_twice_adds_turns_and_not_damage():
	await open()
	fight.energy = 4
	await hold("heavy-lantern heavy-lantern jab")
	var toad = fight.get_foes()[0]
	for copy in 2:
		await play(held("heavy-lantern"), toad)
	assert_eq(effects(), [["heavy-lantern", 4, &"Hero", {}]])
	assert_eq(fight.performer.get_card_node_number(held("jab"), "damage", toad), 9)


func test_every_card_does_something_and_can_be_upgraded():
	await open()
	for data in fight.cards.cards:
		node("Foes").get_children().map(func(foe): foe.reset())
		fight.hero.health = 20
		fight.energy = 3
		await hold(data.id + " jab jab")
		assert_false("{" in text_of(held(data.id)), data.id)
		assert_has(data.properties, data.properties.upgrade)
		var before := state().slice(1, 4)
		before[1] -= data.properties.cost
		fight._play(held(data.id), fight.get_foes()[0] if data.properties.get("aims") else null)
		await at_rest()
		if node("Confirm").visible:
			await answer(data.properties.get("discard", 1))
		assert_true(state().slice(1, 4) != before or data.id == "rummage", data.id)
		fight.performer.clear_lasting_effects()


func test_discarding_two_and_a_card_that_is_too_dear():
	await open()
	await hold("rummage bonfire jab")
	fight.energy = 2
	await play(held("bonfire"))
	assert_eq([fight.hand.get_item_count(), fight.energy], [3, 2])
	var discarded: int = fight.discards.get_item_count()
	await play(held("rummage"))
	node("Table").say("")
	assert_eq(node("Prompt").text, "Discard 2 cards")
	await answer(2)
	assert_eq([fight.hand.get_item_count(), fight.discards.get_item_count()], [2, discarded + 3])


func test_a_gamepad_plays_an_attack_and_a_skill():
	await open()
	await hold("jab oilskin")
	await pad(JOY_BUTTON_DPAD_DOWN)
	held("jab").grab_focus()
	for id in ["jab", "oilskin"]:
		assert_true(held(id).has_focus(), id)
		for press in 2:
			await pad(JOY_BUTTON_A)
			await seconds(0.2)
		await at_rest()
	var health = fight.get_foes().map(func(foe): return foe.max_health - foe.health)
	assert_eq([health.max(), fight.hero.block, fight.energy], [6, 5, 1])


func test_a_lost_fight_starts_over():
	await open()
	fight.hero.health = 1
	await end_turn()
	await seconds(0.2)
	await mouse.tap(node("Close"))
	await at_rest()
	assert_eq(
		[fight.hero.health, fight.hand.get_item_count(), fight._get_deck().size()], [45, 5, 14]
	)
