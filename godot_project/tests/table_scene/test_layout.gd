extends "scene_case.gd"
## Every game fits every screen, with cards that a finger can hit.

const PHONES := ["upright", "sideways"]


## Each seat bids from 0 to 13 by a button.
class Bids:
	extends Whist

	func _offer_moves(on, _seat):
		for bid in 14:
			on.offer_choice("bid", bid)


## Each seat asks another for a rank.
class Asks:
	extends Eights

	func _offer_moves(on, seat):
		for rank in range(2, 11):
			for other in range(on.seats).filter(func(it): return it != seat):
				on.offer_choice("ask", [other, rank])

	func _play(_on, _seat, _move):
		pass

	func _get_label(_on, _seat, move):
		return "{seat_%d}: %d" % move.value

	func _get_prompt(_on, _seat):
		return "Ask, {seat_0}"


## The pools that show, the plates, the buttons and the prompt.
func list_parts() -> Array:
	var zones = table.board.zones.filter(
		func(it): return not it.has_method("is_awake") or it.is_awake()
	)
	var parts = zones.map(func(zone): return zone.pool) + table.board.plates
	parts += [part("MenuButtons"), part("PlayButtons"), part("Status"), part("RoundInfo")]
	var scroll = part("ChoiceScroll")
	parts += [scroll] if scroll.clip_contents else part("Choices").get_children()
	parts += [table.board.marker]
	return parts.filter(func(it): return it.is_visible_in_tree())


func assert_tidy(title, area := get_viewport().get_visible_rect()):
	var parts = list_parts()
	for each in parts:
		assert_true(
			area.grow(1).encloses(each.get_global_rect()), "%s shows in %s" % [each.name, title]
		)
	for index in parts.size():
		for other in parts.slice(index + 1):
			var overlaps = parts[index].get_global_rect().grow(-1.5).intersects(
				other.get_global_rect()
			)
			assert_false(overlaps, "%s and %s in %s" % [parts[index].name, other.name, title])


func assert_touchable(title):
	for card in glowing():
		assert_true(
			has_target(card, 44.0), "%s of %s in %s" % [card.name, card.owner_pool.name, title]
		)


func check_shapes(title):
	for shape in SHAPES:
		await resize(SHAPES[shape])
		await seconds(0.8)
		assert_tidy("%s, %s" % [title, shape])
		assert_touchable("%s, %s" % [title, shape])


func test_one_to_eight_seats_fit_every_screen():
	for seats in range(1, 9):
		for kind in [Eights, Pairs]:
			open(kind.new(), seats)
			await play_on(1)
			assert_eq(table.board.plates.size(), seats)
			await check_shapes("%s for %d" % [table.game.get_script() == Pairs, seats])


func test_other_games_fit_every_screen_early_and_late():
	for each in [
		[Whist, 4, 0], [Whist, 4, 5], [Gin, 2, 1], [Draft, 5, 5], [Duel, 2, 8], [Bids, 4, 0]
	]:
		open(each[0].new(), each[1])
		await play_on(each[2])
		await check_shapes("%s after %d" % [table.game.title, each[2]])


func test_many_choices_scroll_and_can_name_a_seat():
	open(Asks.new(), 5, {"seat_4/name": "Ada"})
	await my_turn()
	await check_shapes("36 choices")
	assert_eq(part("Status").text, "Ask, You")
	var last = button("Ada: 10")
	var scroll = part("ChoiceScroll")
	assert_false(scroll.get_global_rect().intersects(last.get_global_rect()))
	last.grab_focus()
	await frames(3)
	var moves = record(manager.seat_moved)
	await finger().tap(last)
	await until(func(): return moves.size() > 0)


func test_a_grid_keeps_the_columns_that_it_is_given():
	open(Pairs.new(), 2, {"grid_columns": {"grid": 6} as Dictionary[String, int]})
	await my_turn()
	for shape in SHAPES:
		await resize(SHAPES[shape])
		await seconds(0.8)
		var top = centre_of(glowing()[0]).y
		var row = glowing().filter(func(card): return absf(centre_of(card).y - top) < 5.0)
		assert_eq(row.size(), 6, shape)


func test_captions_are_whole_on_a_phone():
	await resize(SHAPES.upright)
	open(Eights.new(), 8)
	await my_turn()
	await seconds(0.8)
	var caption = table.board.zones[0].caption
	var font = caption.get_theme_font("font")
	var size = font.get_string_size(caption.text, 0, -1, caption.get_theme_font_size("font_size"))
	assert_has(caption.text, "Stock · ")
	assert_true(size.x <= caption.size.x)


func test_cards_of_any_shape_fit():
	for card_size in [Vector2(100, 100), Vector2(140, 100), Vector2(60, 110), Vector2(240, 336)]:
		open(Eights.new(), 4, {"card_size": card_size})
		await my_turn()
		assert_eq(table.board.list_cards()[0].size, card_size)
		await check_shapes(str(card_size))


func test_a_finger_can_hit_each_card_of_the_trick_games():
	for preset in TrickRules.get_preset_names():
		open(TrickRules.from_preset(preset))
		await my_turn()
		if manager.state == Manager.STATE_CHOOSING_TRUMP:
			await play_on(1)
		for shape in PHONES:
			await resize(SHAPES[shape])
			await seconds(0.8)
			var held = [] if table.board.lock_note.visible else manager.near_hand.get_cards()
			for card in held + manager.near_grid.get_cards():
				assert_true(has_target(card, 44.0), "%s of %s, %s" % [card.name, preset, shape])


func test_the_measure_of_a_target_fails_a_crowded_hand():
	var hand = add(Hand.new())
	hand.max_spacing = 30.0
	for index in 3:
		hand.add_item(Card.new())
	await seconds(1.0)
	assert_eq(hand.get_cards().map(has_target.bind(44.0)), [false, false, true])


func test_it_keeps_clear_of_a_notch():
	var notches := {"upright": Rect2i(0, 48, 360, 728), "sideways": Rect2i(48, 0, 728, 340)}
	for shape in notches:
		SafeArea.simulated = notches[shape]
		await resize(SHAPES[shape])
		open(Whist.new(), 4)
		await play_on(1)
		await seconds(0.5)
		assert_tidy(shape, Rect2(notches[shape]))
		assert_touchable(shape)


func test_longer_text_still_fits_a_phone():
	TranslationServer.pseudolocalization_enabled = true
	open(Gin.new())
	await my_turn()
	assert_ne(part("Status").text, manager.get_view().prompt)
	await check_shapes("pseudolocalised")


func test_it_fills_the_window_under_any_root():
	for root in [Node.new(), Node2D.new()]:
		var layer = add(CanvasLayer.new())
		layer.add_child(root)
		var own = SCENE.instantiate()
		own.keeps_match = false
		root.add_child(own)
		await resize(SHAPES["4x3"])
		assert_eq(own.size, Vector2(SHAPES["4x3"]))
		layer.free()


func test_it_scales_a_window_that_nothing_else_scales():
	var window = Window.new()
	window.size = Vector2i(1920, 1080)
	add(window)
	var own = SCENE.instantiate()
	own.keeps_match = false
	window.add_child(own)
	await frames(2)
	assert_near(own.size, Vector2(1280, 720), 1.0)
	own.free()
	await frames(2)
	assert_eq(window.content_scale_factor, 1.0)


func test_other_rules_on_the_same_table_get_their_own_layout():
	var whist := TrickRules.from_preset("german-whist")
	open(whist)
	await my_turn()
	var fresh = manager.near_hand.get_global_rect()
	open(null)
	await my_turn()
	assert_ne(manager.near_hand.get_global_rect(), fresh)
	table.rules = whist
	table.start_match()
	await my_turn()
	assert_eq(manager.near_hand.get_global_rect(), fresh)
