extends "../cards/fight_case.gd"
## The deck-builder starter, as it looks on a desktop and a phone.


func look(title):
	await seconds(0.3)
	await screenshot("fight_" + title)
	skip_drawing()


func is_on_screen(control):
	return stage.get_global_rect().grow(1).encloses(control.get_global_rect())


func tour(title, window):
	get_tree().root.content_scale_size = window
	await resize(window * (2 if window.y != 720 else 1))
	get_tree().root.content_scale_factor = 1.0
	skip_drawing()
	await open()
	await hold("stoke fireflies heavy-lantern")
	fight.energy = 8
	for id in ["stoke", "fireflies", "heavy-lantern"]:
		await play(held(id))
	await hold("jab heavy-lantern rummage oilskin warm-hearth")
	await look(title)
	for part in ["Stock", "Discards", "Exhausted", "EndTurn", "Orb", "Deck", "Hero", "Foes"]:
		assert_true(is_on_screen(node(part)), part)

	await pointer.press(grip(held("heavy-lantern")))
	await seconds(0.6)
	await look(title + "_keywords")
	var tips = held("heavy-lantern").find_child("KeywordTips", true, false)
	assert_true(is_on_screen(tips.get_child(0)))
	await pointer.move(fight.get_foes().back(), 10)
	await look(title + "_aiming")
	await pointer.release()
	await at_rest()

	await play(held("rummage"))
	await pointer.tap(grip(fight.hand.get_item(1)))
	await look(title + "_discarding")
	fight.hand.clear_item_selection()
	await answer(2)
	await pointer.tap(node("Deck"))
	await until(node("Grid").is_settled)
	await look(title + "_deck")
	assert_true(is_on_screen(node("Close")))
	await pointer.tap(node("Close"))
	for foe in fight.get_foes():
		await foe.take(99)
	await end_turn()
	await look(title + "_reward")
	assert_true(node("Grid").get_cards().all(is_on_screen))


func test_on_a_desktop():
	await tour("desktop", Vector2i(1280, 720))


func test_on_a_phone():
	pointer = finger()
	await tour("phone", Vector2i(360, 800))


func test_on_a_phone_on_its_side():
	pointer = finger()
	await tour("phone_wide", Vector2i(800, 360))
