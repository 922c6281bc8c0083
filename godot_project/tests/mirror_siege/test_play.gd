extends "siege_case.gd"


func assert_field_shows_the_board():
	var board = game.run.get_board()
	var expected := {}
	for lane in SiegeRun.LANES:
		for cell in SiegeRun.CELLS:
			var unit = board.cells[lane][cell]
			if unit:
				expected[unit.id] = [lane, cell, unit.health]
	var shown := {}
	for id in game.field.units:
		var figure = game.field.units[id]
		shown[id] = [figure.lane, roundi(figure.cell), figure.health]
	assert_eq(shown, expected)
	assert_eq(part("PlayerHealth").health, board.castles[0].health)
	assert_eq(part("EnemyHealth").health, board.castles[1].health)


func card_with(defense):
	return game.hand.cards.filter(func(card): return card.data.defense.id == defense).front()


func test_stage_1_is_won_by_dragging_and_comes_back_mirrored():
	await open()
	var plays := []
	while game.run.get_phase() == "battle" and game.run.get_turn() < 20:
		for lane in game.hand.cards.size():
			var card = game.hand.cards[0]
			var target = (lane + game.run.get_turn()) % 3
			plays.append([game.run.get_turn(), card.data.attack.id, target + 3])
			await mouse.drag(card, game.field.lanes[target])
			await settle()
		assert_eq(game.hand.cards, [])
		await end_turn()
		assert_field_shows_the_board()
	assert_eq(game.run.get_phase(), "draft")

	for pick in 2:
		await mouse.tap(game.pages.sheet.get_node("%Confirm"))
		await settle()
	assert_eq([game.run.get_stage(), game.run.get_deck_size()], [2, 6])
	var replayed := []
	part("Performer").card_performed.connect(
		func(data, lane, is_enemy):
			assert_true(is_enemy)
			replayed.append([game.run.get_turn(), data.id, lane])
	)
	await end_turn()
	for play in plays.slice(0, 3):
		assert_eq(kinds_in(play[2]), [play[1]])
	for turn in 3:
		await end_turn()
		assert_field_shows_the_board()
	assert_eq(replayed, plays.filter(func(play): return play[0] <= 4))
	assert_eq(replayed.size(), 6)


func test_the_lane_picks_the_half_and_the_card_shows_it_first():
	await open()
	var card = card_with("archer-1")
	await mouse.carry(card, game.field.lanes[2])
	assert_eq(card.get_face().active_half, CardData.ROLE_ATTACK)
	await mouse.move(game.field.lanes[3], 4)
	await frames(8)
	assert_eq(card.get_face().active_half, CardData.ROLE_DEFENSE)
	await mouse.release()
	assert_eq(game.run.get_board().archers[3], {"damage": 1, "range": 1})


func test_a_drawn_card_glides_into_the_hand():
	await open()
	await mouse.tap(part("EndTurn"))
	await until(func(): return game.hand.cards.size() == 4)
	var start = centre_of(game.hand.cards[3])
	await settle()
	assert_gt(start.distance_to(centre_of(game.hand.cards[3])), 100.0)


func test_a_refused_card_returns_with_the_reason():
	await open_fixture(
		func(data):
			data.board.castles[0].health = data.board.castles[0].max_health
			data.hand = [{attack = "swordsman-1", defense = "repair-1"}]
	)
	var before = game.run.save()
	var card = game.hand.cards[0]
	await mouse.drag(card, game.field.lanes[3])
	await settle()
	assert_eq([game.run.save(), game.hand.get_items()], [before, [card]])
	assert_eq(part("Hint").text, "Your castle needs no repair.")
	assert_eq(card.get_face().active_half, CardData.ROLE_NONE)


func test_a_finger_plays_on_a_phone_either_way_up():
	for shape in [Vector2i(360, 800), Vector2i(800, 360)]:
		await resize(shape)
		await open()
		for lane in 3:
			var id = game.hand.cards[0].data.attack.id
			await finger().drag(game.hand.cards[0], game.field.lanes[lane])
			await settle()
			assert_eq(kinds_in(lane), [id])
		await end_turn(finger())
		assert_eq(game.run.get_turn(), 2)


func test_the_keyboard_plays_and_ends_the_turn():
	await open()
	for code in [KEY_LEFT, KEY_ENTER, KEY_DOWN, KEY_ENTER]:
		await key(code)
	assert_eq(kinds_in(1).size(), 1)
	assert_true(game.hand.cards[0].has_focus())
	await key(KEY_E)
	await settle()
	assert_eq(game.run.get_turn(), 2)
	assert_true(game.hand.cards[0].has_focus())


func test_a_gamepad_plays_and_drafts():
	await open_fixture(doom.bind(1))
	var held = game.hand.cards.size()
	for button in [JOY_BUTTON_DPAD_LEFT, JOY_BUTTON_A, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A]:
		await pad(button)
	assert_eq(game.run.get_hand().size(), held - 1)
	await pad(JOY_BUTTON_Y)
	await settle()
	var wanted = game.run.save().drafts[0][1]
	for button in [JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_A, JOY_BUTTON_A]:
		await pad(button)
	assert_eq([game.run.get_picks_left(), game.run.save().deck.back()], [1, wanted])


func test_a_run_ends_once_in_a_win_or_a_loss():
	for side in 2:
		await open_fixture(doom.bind(side, 5))
		var outcomes = record(game.finished)
		await end_turn()
		assert_eq(outcomes, [[1 if side else -1]])
		assert_false(Game.has_save())
		var left = record(game.leave_requested)
		await mouse.tap(game.pages.sheet.get_node("%Decline"))
		assert_eq(left.size(), 1)
		await mouse.tap(game.pages.sheet.get_node("%Confirm"))
		await settle()
		assert_eq([game.run.get_stage(), game.hand.cards.size(), game.pages.sheet], [1, 3, null])


func test_every_move_is_saved_and_resumes():
	await open()
	await mouse.drag(game.hand.cards[0], game.field.lanes[0])
	var saved = game.run.save()
	await open(true)
	assert_eq([game.run.save(), game.hand.cards.size()], [saved, 2])
	await mouse.tap(part("EndTurn"))
	await open(true)
	assert_eq(game.run.get_turn(), 2)
	assert_field_shows_the_board()


func test_the_version_1_save_resumes():
	await open_fixture()
	assert_eq([game.run.get_stage(), game.run.get_turn()], [2, 4])
	assert_field_shows_the_board()
	var data = game.run.save()
	data.deck.append({attack = "dragon-9", defense = "oil-1"})
	assert_has(game.run.restore(data), 'no card "dragon-9"')


func test_an_impossible_save_is_reported_and_a_new_run_starts():
	await open_fixture(func(data): data.stage = 9)
	assert_eq(game.run.get_stage(), 1)
	assert_has(part("Hint").text, "damaged")


func test_help_closes_with_cancel_and_the_menu_button_asks_for_the_menu():
	await open()
	await mouse.tap(part("Help"))
	await key(KEY_E)
	assert_ne(game.pages.sheet, null)
	await key(KEY_ESCAPE)
	assert_eq([game.pages.sheet, game.run.get_turn()], [null, 1])
	var left = record(game.leave_requested)
	var asked = record(game.menu_requested)
	await mouse.tap(part("Menu"))
	assert_eq([left.size(), asked.size()], [0, 1])


func test_the_result_shows_whole_after_a_turn_of_the_phone():
	for side in 2:
		await resize(Vector2i(360, 800))
		await open_fixture(doom.bind(side, 5))
		await end_turn()
		for shape in [Vector2i(800, 360), Vector2i(640, 360), Vector2i(360, 800)]:
			await resize(shape)
			await frames(5)
			var room = game.pages.sheet.get_node("%Scroll").get_global_rect().grow(0.5)
			var pictures = game.pages.sheet.get_node("%Body").find_children(
				"*", "TextureRect", true, false
			)
			assert_eq(pictures.size(), 1 + SiegeRun.STAGES)
			for picture in pictures:
				assert_true(room.encloses(picture.get_global_rect()), str(shape))
				assert_gt(picture.size.y, 30.0, str(shape))


func test_the_parts_fit_every_screen_without_overlap():
	await open_fixture(func(data): data.hand = [0, 0, 0, 0, 0].map(func(_i): return data.deck[0]))
	for shape in [[1280, 720], [960, 720], [1680, 720], [360, 800], [800, 360], [640, 360]]:
		await resize(Vector2i(shape[0], shape[1]))
		await settle()
		var parts = [
			"Menu", "Help", "Title", "PlayerHealth", "EnemyHealth", "Field", "Hint", "EndTurn"
		]
		var areas = parts.map(func(title): return part(title).get_global_rect())
		for card in game.hand.cards:
			areas.append(Rect2(centre_of(card) - card.size / 2.0, card.size).grow(-2.0))
		for index in areas.size():
			assert_true(game.get_global_rect().encloses(areas[index]), "%s %d" % [shape, index])
			for other in index:
				assert_false(
					areas[index].intersects(areas[other]), "%s %d %d" % [shape, index, other]
				)


func test_autoplay_wins_a_stage_and_exits_with_0():
	var output := []
	var arguments = ["--headless", "--fixed-fps", "60", "--quit-after", "5000", "--path"]
	arguments += [ProjectSettings.globalize_path("res://"), SCENE.resource_path, "--", "--autoplay"]
	assert_eq(OS.execute(OS.get_executable_path(), arguments, output, true), 0)
	assert_has(output[0], "stage 1: won")
	assert_false("ERROR" in output[0], output[0])
	assert_false(Game.has_save())
