extends "res://tests/app/app_case.gd"
## Backs, covers and sounds, and the nodes that bring them to a table.


func test_there_are_ten_backs_and_fifteen_covers():
	var backs := Catalogue.backs()
	assert_gt(backs.list_ids().size(), 9)
	for id in backs.list_ids():
		assert_near(backs.find(id).texture.get_size().aspect(), 5.0 / 7.0, 0.01, id)
	var covers := Catalogue.covers()
	assert_gt(covers.list_ids().size(), 14)
	for id in covers.list_ids():
		assert_true(covers.find(id).pattern != null and covers.find(id).title != "", id)


func test_a_file_dropped_in_is_offered_and_a_wrong_one_is_not():
	DirAccess.make_dir_absolute("user://backs")
	for id in ["plain", "another"]:
		var back := CardBack.new()
		back.title = id
		ResourceSaver.save(back, "user://backs/%s.tres" % id)
	ResourceSaver.save(Curve.new(), "user://backs/curve.tres")
	expect_warning("curve.tres is not a CardBack")
	var catalogue := Catalogue.new("user://backs", CardBack, "plain")
	assert_eq(catalogue.list_ids(), ["plain", "another"])
	assert_eq(catalogue.find("another").title, "another")
	assert_eq(catalogue.find("curve").title, "plain")


func test_card_look_dresses_only_its_own_table_now_and_later():
	var table = add(Control.new())
	var early := Card.new()
	table.add_child(early)
	table.add_child(CardLook.new())
	var stranger = add(Card.new())
	Preferences.choose("back", "koi")
	var late := Card.new()
	table.add_child(late)
	assert_eq(
		[early.back_texture, late.back_texture],
		[Preferences.get_back().texture, Preferences.get_back().texture]
	)
	assert_eq(stranger.back_texture, null)
	Preferences.choose("back", "rosette")
	assert_eq(late.back_texture, null)


func test_cards_sound_when_lifted_and_turned():
	var sounds = add(Sounds.new())
	var played := record(sounds.played)
	var hand = add(Hand.new())
	hand.position = Vector2(200, 200)
	var card := Card.new()
	hand.add_item(card)
	await seconds(1.0)
	await mouse.drag(card, Vector2(900, 500))
	card.face_up = false
	await seconds(1.0)
	assert_eq(played, [[Sounds.BaizeCue.LIFT], [Sounds.BaizeCue.TURN]])


func test_every_cue_has_a_sound_and_a_burst_sounds_once():
	var sounds = add(Sounds.new())
	var played := record(sounds.played)
	for cue in Sounds.BaizeCue.values():
		assert_gt(Sounds.STREAMS[cue].get_length(), 0.05)
		sounds.play(cue)
		sounds.play(cue)
	assert_eq(played.size(), Sounds.BaizeCue.size())
