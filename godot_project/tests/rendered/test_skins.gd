extends "../table_scene/scene_case.gd"
## A skin's cards, drawn.


func lay(skin, suit, rank, at, card_size = null) -> Card:
	var card = Card.new()
	card.deck_skin = skin
	card.suit = suit
	card.rank = rank
	card.position = at
	if card_size:
		card.size = card_size
	return add(card)


## A sheet of 13 by 5 cells, each painted by `paint(x, y, column, row)`, and with no mipmaps.
func sheet_skin(cell: Vector2i, paint: Callable) -> BaizeDeckSkin:
	var image := Image.create_empty(cell.x * 13, cell.y * 5, false, Image.FORMAT_RGB8)
	for y in image.get_height():
		for x in image.get_width():
			image.set_pixel(x, y, paint.call(x, y, x / cell.x, y / cell.y))
	var skin := BaizeDeckSkin.new()
	skin.sheet = ImageTexture.create_from_image(image)
	skin.sheet_rows = 5
	skin.card_order += " / back red_joker"
	return skin


func test_each_card_shows_its_own_cell_and_a_marker_is_ours():
	var shade = func(_x, _y, column, row): return Color(column / 13.0, row / 5.0, 1.0)
	var skin = sheet_skin(Vector2i(24, 16), shade)
	var cards = [lay(skin, 3, 12, Vector2(20, 20)), lay(skin, 1, 14, Vector2(140, 20))]
	cards += [lay(skin, 4, 2, Vector2(260, 20)), lay(skin, 0, 0, Vector2(380, 20))]
	cards[2].face_up = false
	cards[3].joker_style = Card.JOKER_STYLE_BLACK
	var marker = lay(skin, 3, 0, Vector2(500, 20))
	await seconds(0.5)
	var image = await screenshot("skin_cells")
	var cells = [Vector2(11, 2), Vector2(0, 0), Vector2(0, 4), Vector2(1, 4)]
	for index in 4:
		var color = image.get_pixelv(centre_of(cards[index]))
		assert_near(Vector2(color.r * 13, color.g * 5), cells[index], 0.1)
	var red = image.get_pixelv(centre_of(marker))
	assert_gt(red.r - red.b, 0.5)
	assert_gt(
		image.get_pixelv(centre_of(marker) + Vector2(28, -10)).b, 0.7, "the sign is not stretched"
	)


func test_a_folder_of_pictures_is_one_draw_call():
	var skin := riviera()
	for index in 52:
		var card = lay(
			skin,
			index / 13 + 1,
			index % 13 + 2,
			Vector2(index % 13 * 95 + 20, index / 13 * 160 + 20)
		)
		card.face_up = index != 0
	await seconds(0.5)
	await screenshot("skin_riviera")
	var info = Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	assert_eq(get_viewport().get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, info), 1)


## Fine stripes must blend to grey wherever the card lies. Straight from the sheet they do not.
func test_a_small_card_does_not_shimmer():
	var stripes = func(x, _y, _column, _row): return Color.WHITE if x % 4 < 2 else Color.BLACK
	var skin = sheet_skin(Vector2i(128, 24), stripes)
	var plain = lay(null, 1, 2, Vector2(200, 100), Vector2(13, 20))
	plain.face_texture = AtlasTexture.new()
	plain.face_texture.atlas = skin.sheet
	plain.face_texture.region = Rect2(0, 0, 128, 24)
	var cards = [lay(skin, 1, 2, Vector2(100, 100), Vector2(13, 20)), plain]
	var image = await screenshot()
	var spreads = cards.map(
		func(card):
			var shades = range(3, 10).map(
				func(x): return image.get_pixelv(card.position + Vector2(x, 10)).r
			)
			return shades.max() - shades.min()
	)
	assert_lt(spreads[0], 0.1)
	assert_gt(spreads[1], 0.4)
