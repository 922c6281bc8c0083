extends "../table_scene/scene_case.gd"
## The addon's table, drawn. The pictures are kept in target/screenshots.

const Guide := preload("../examples/test_guide.gd")


func picture(title):
	await mouse.move(Vector2.ZERO)
	await seconds(0.8)
	var image = await screenshot("table-" + title)
	skip_drawing()
	return image


## A glowing card's paper shows where its node is, so nothing covers it.
func in_shapes(title, shapes = SHAPES):
	while not glowing() and await play_on(1):
		pass
	for shape in shapes:
		await resize(SHAPES[shape])
		var image = await picture("%s-%s" % [title, shape])
		var card = glowing()[-1]
		var brightest = 0.0
		# A back has only a thin rim of paper, and a pile shifts it by chance.
		for across in range(1, 51):
			var pixel = card.get_global_transform() * (card.size * Vector2(across / 100.0, 0.5))
			brightest = maxf(brightest, image.get_pixelv(pixel).get_luminance())
		assert_gt(brightest, 0.8, "%s in %s" % [title, shape])


func test_crazy_eights_with_another_deck():
	skip_drawing()
	for seats in [4, 8]:
		open(Guide.make_game(), seats, {"deck_skin": riviera(), "cover_color": Color("17496b")})
		await play_on(1)
		await in_shapes("eights-%d" % seats)


func test_whist_and_its_dialogs():
	skip_drawing()
	open(Whist.new(), 4)
	await play_on(2)
	await in_shapes("whist")
	await mouse.tap(button("Last trick"))
	await picture("last-trick")
	await key(KEY_ESCAPE)
	await resize(SHAPES.upright)
	await play_on(11)
	await picture("result")
	await mouse.tap(part("ResultSheet").get_node("%Scores"))
	await picture("scores")


func test_other_games():
	skip_drawing()
	var face := {"card_face_scene": load("res://examples/duel/face.tscn")}
	var games := [[Gin, 2, 2, {}], [Draft, 5, 3, {}], [Duel, 2, 6, face], [Pairs, 1, 2, {}]]
	for each in games:
		open(each[0].new(), each[1], each[3])
		await play_on(each[2])
		await in_shapes(table.game.game_id, ["16x9", "upright", "sideways"])


## Corners that meet overlap, which shows in a translucent style.
func test_a_round_button_has_no_seam():
	skip_drawing()
	open(Eights.new(), 2, {"cover_color": Color.WHITE, "cover_grain": 0.0, "cover_vignette": 0.0})
	await my_turn()
	var image = await picture("buttons")
	for name in ["Help", "Undo"]:
		var rect = part(name).get_global_rect()
		var top = Vector2(rect.get_center().x, rect.position.y + 6.0)
		var beside = image.get_pixelv(top + Vector2(6, 0)).get_luminance()
		assert_near(image.get_pixelv(top).get_luminance(), beside, 0.02)
