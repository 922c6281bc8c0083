extends "res://tests/support/table.gd"
## Faces on shared pages, face materials, sharp text and themes, checked from pixels.

const CLOTH := Color(0.2, 0.6, 0.4)
const MATERIALS := "res://addons/baize/materials/%s.tres"
const COORDINATES := "shader_type canvas_item; void fragment() { COLOR = vec4(UV, COLOR.b, 1.0); }"

var cloth: ColorRect


func before_each():
	cloth = add(ColorRect.new())
	cloth.color = CLOTH
	cloth.size = Vector2(1280, 720)
	skip_drawing()


func shot(title := "") -> Image:
	var image := await screenshot(title)
	skip_drawing()
	return image


func draw_calls() -> int:
	await frames(10)
	await shot()
	var kind := Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	return get_viewport().get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, kind) - 1


func spread() -> Grid:
	var grid := Grid.new()
	grid.rows = 4
	grid.columns = 13
	grid.spacing = Vector2(8, 30)
	grid.uniform_item_size = Vector2(90, 126)
	return place(grid, Vector2(12, 40))


func picture(color: Color, size := Vector2i(250, 350)) -> ImageTexture:
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill(color)
	image.fill_rect(Rect2i(Vector2i.ZERO, size / 4), Color.TRANSPARENT)
	return ImageTexture.create_from_image(image)


func text_card(pool: Control) -> Card:
	var face := ColorRect.new()
	face.color = Color(0, 0, 1)
	var label := Label.new()
	label.text = "Deal 12 damage\nto any foe"
	label.add_theme_font_size_override("font_size", 11)
	label.position = Vector2(8, 90)
	face.add_child(label)
	label.owner = face
	var made := card()
	made.face_scene = pack(face)
	pool.add_item(made)
	return made


## The mean difference between two pictures, from 0 to 255.
func difference(a: Image, b: Image) -> float:
	return a.compute_image_metrics(b, false).mean


func test_text_faces_share_a_page_and_look_the_same():
	var grid := spread()
	var cards: CardSet = load("res://examples/duel/duel.cards.csv")
	for copy in 3:
		cards.fill(grid)
	await settle()
	assert_eq([grid.get_item_count(), await draw_calls()], [52, 1])
	var paged := await shot("faces_paged")
	grid.propagate_call("set", ["face_caching", Card.FACE_CACHING_OFF])
	assert_gt(await draw_calls(), 200)
	assert_lt(difference(paged, await shot("faces_live")), 2.0)


func test_loose_pictures_share_a_page_and_look_the_same():
	var grid := spread()
	for index in 52:
		grid.add_item(card())
		grid.get_item(index).face_texture = picture(Color.from_hsv(index / 52.0, 1, 1))
	await settle()
	assert_eq(await draw_calls(), 1)
	var thread := Thread.new()
	thread.start(grid.get_item(6).face_texture.emit_changed)
	thread.wait_to_finish()
	await frames(1)
	grid.get_item(5).face_texture.update(picture(Color.WHITE).get_image())
	await frames(1)
	assert_near((await shot()).get_pixelv(centre_of(grid.get_item(5))), Color.WHITE)
	assert_eq(await draw_calls(), 1)
	var paged := await shot("pictures_paged")
	grid.propagate_call("set", ["face_caching", Card.FACE_CACHING_OFF])
	assert_eq(await draw_calls(), 52)
	assert_lt(difference(paged, await shot()), 1.0)


func test_a_cached_face_shows_every_change():
	var row := zone(Vector2(300, 300), Vector2(400, 140))
	var cards := [text_card(row), text_card(row)]
	row.propagate_call("set", ["face_caching", Card.FACE_CACHING_ON])
	var face: ColorRect = cards[0].get_face()
	var patch := ColorRect.new()
	patch.size = Vector2(100, 140)
	for case in [
		[func(): face.color = Color.YELLOW, Color.YELLOW],
		[func(): face.modulate = Color.RED, Color.RED],
		[func(): face.modulate = Color.WHITE, Color.YELLOW],
		[face.add_child.bind(patch), Color.WHITE],
		[func(): patch.position.x = 60, Color.YELLOW],
		[func(): patch.position.x = 0, Color.WHITE],
		[patch.free, Color.YELLOW],
		[func(): row.scale = Vector2(1.5, 1.5), Color.YELLOW],
	]:
		assert_eq(await draw_calls(), 1)
		case[0].call()
		await frames(1)
		assert_near((await shot()).get_pixelv(centre_of(cards[0])), case[1])
		await frames(10)
		var image := await shot()
		assert_near(image.get_pixelv(centre_of(cards[0])), case[1], 0.01, "on the page again")
		assert_near(image.get_pixelv(centre_of(cards[1])), Color.BLUE, 0.01, "its neighbour")
	cards[1].self_modulate = Color.BLACK
	await frames(10)
	assert_near((await shot()).get_pixelv(centre_of(cards[1])), Color.BLUE)
	cards[1].self_modulate = Color.WHITE
	cards[1].queue_redraw()
	await mouse.move(cards[0])
	assert_gt(await draw_calls(), 2, "it is live while it takes input")
	await mouse.move(Vector2.ZERO)
	face.material = CanvasItemMaterial.new()
	await seconds(0.5)
	assert_gt(await draw_calls(), 2, "and while a material may animate it")


func test_a_material_gets_card_coordinates_and_the_card_keeps_its_marks():
	var row := zone(Vector2(300, 560), Vector2(400, 140))
	row.add_item(card())
	row.add_item(card())
	row.get_item(1).face_texture = picture(Color.BLUE)
	text_card(row)
	var shaded := ShaderMaterial.new()
	shaded.shader = Shader.new()
	shaded.shader.code = COORDINATES
	row.propagate_call("set", ["face_material", shaded])
	await settle()
	var image := await shot("face_coordinates")
	for item in row.get_items():
		for at in [Vector2(0.3, 0.4), Vector2(0.9, 0.55)]:
			var color := image.get_pixelv(item.global_position + at * item.size)
			assert_near(Vector2(color.r, color.g), at, 0.02)
		assert_lt(image.get_pixelv(centre_of(item) + Vector2(0, 72)).g, CLOTH.g - 0.1, "shadow")
	var item: Card = row.get_item(2)
	item.get_face().color = Color.BLACK
	item.highlighted = true
	image = await shot()
	assert_near(image.get_pixelv(centre_of(item)).b, 0.0)
	assert_gt(image.get_pixelv(centre_of(item) + Vector2(52, 0)).r, 0.9, "glow")
	item.face_up = false
	await settle()
	var back := (await shot()).get_pixelv(centre_of(item) + Vector2(20, 0))
	item.face_material = null
	assert_eq((await shot()).get_pixelv(centre_of(item) + Vector2(20, 0)), back)


func test_a_material_covers_what_sticks_out_and_is_sharp_in_a_stretched_dialog():
	var dialog: Window = add(Window.new())
	dialog.size = Vector2i(300, 300)
	dialog.position = Vector2i(100, 100)
	var item := text_card(place(Pile.new(), Vector2(60, 60), 0, dialog))
	var gem := ColorRect.new()
	gem.color = Color.RED
	gem.position = Vector2(-30, -30)
	gem.size = Vector2(40, 40)
	var root := get_tree().root
	var usual := [root.content_scale_mode, root.content_scale_size]
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	root.content_scale_size = Vector2i(640, 360)
	item.get_face().add_child(gem)
	await frames(5)
	var live := await shot("dialog_live")
	item.face_material = CanvasItemMaterial.new()
	gem.position.x = -40
	await frames(3)
	gem.position.x = -30
	await frames(5)
	assert_lt(difference(live, await shot("dialog_shaded")), 0.02)
	root.content_scale_mode = usual[0]
	root.content_scale_size = usual[1]


func test_the_shipped_materials():
	var row := zone(Vector2(40, 100), Vector2(1200, 280))
	row.uniform_item_size = Vector2(200, 280)
	for name in ["", "foil", "greyed", "dissolve"]:
		row.add_item(card(12))
		row.get_top_item().face_material = load(MATERIALS % name).duplicate() if name else null
	await settle()
	var cut := func(image, index): return image.get_region(row.get_item(index).get_global_rect())
	var image := await shot()
	assert_lt(difference(cut.call(image, 0), cut.call(image, 3)), 3.0, "whole at first")
	assert_gt(difference(cut.call(image, 0), cut.call(image, 1)), 8.0, "foil")
	assert_lt(image.get_pixelv(centre_of(row.get_item(2))).s, 0.02, "grey")
	for gone in [0.45, 1.0]:
		row.get_item(3).face_material.set_shader_parameter("dissolve", gone)
		await frames(1)
		image = await shot("materials" if gone < 1 else "")
	assert_near(image.get_pixelv(centre_of(row.get_item(3))), CLOTH, 0.01, "shadow and all")


func test_a_copy_of_the_shader_keeps_the_shadow():
	var item: Card = place(Pile.new(), Vector2(590, 550), 1).get_top_item()
	item.material = ShaderMaterial.new()
	item.material.shader = load("res://addons/baize/shaders/shadow_tilt.gdshader").duplicate()
	await settle()
	assert_lt((await shot()).get_pixel(640, 692).g, CLOTH.g - 0.1)


func test_the_built_in_deck_is_the_atlas():
	var grid := spread()
	grid.uniform_item_size = Vector2(360, 504)
	grid.columns = 3
	grid.rows = 1
	var atlas := load("res://addons/baize/art/deck.svg")
	var cards := range(3).map(func(_index): return card())
	cards.map(grid.add_item)
	for ranks_and_suits in [[2, 1, 3, 2, 10, 3], [14, 2, 7, 4, 13, 1], [0, 3, 9, 1, 14, 4]]:
		for index in 3:
			cards[index].rank = ranks_and_suits[index * 2]
			cards[index].suit = ranks_and_suits[index * 2 + 1]
			cards[index].deck_texture = null
		await settle()
		var printed := await shot("deck_%d" % ranks_and_suits[0])
		grid.propagate_call("set", ["deck_texture", atlas])
		assert_lt(difference(printed, await shot()), 0.4, str(ranks_and_suits))


func test_enlarged_text_is_sharp_and_goes_back():
	var item := text_card(place(Pile.new(), Vector2(590, 290)))
	var label: Label = item.get_face().get_child(0)
	var size := label.size
	item.hover_scale = 2.0
	item.hover_lift = 0.0
	var white_pixels := func(title):
		await seconds(0.5)
		var part := (await shot(title)).get_region(Rect2i(540, 390, 200, 90))
		var reds := range(18000).map(func(at): return part.get_pixel(at % 200, at / 200).r)
		return reds.filter(func(red): return red > 0.9).size()
	await mouse.move(item)
	var sharp: int = await white_pixels.call("text_sharp")
	assert_eq(label.size, size)
	await mouse.move(Vector2.ZERO)
	item.pose_scale = Vector2(2, 2)
	assert_gt(sharp, 1.5 * await white_pixels.call("text_scaled"))
	assert_false(label.has_theme_font_override("font"))


func test_the_pixel_theme_suits_a_tiny_card():
	var frame := SubViewportContainer.new()
	frame.stretch = true
	frame.stretch_shrink = 4
	frame.size = Vector2(1280, 720)
	frame.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	frame.add_child(SubViewport.new())
	add(frame)
	cloth.reparent(frame.get_child(0))
	cloth.theme = load("res://addons/baize/themes/pixel.tres")
	cloth.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	var art := Image.create_empty(23, 32, false, Image.FORMAT_RGBA8)
	art.fill_rect(Rect2i(1, 0, 21, 32), Color.WHEAT)
	art.fill_rect(Rect2i(0, 1, 23, 30), Color.WHEAT)
	art.fill_rect(Rect2i(8, 12, 7, 8), Color.BROWN)
	var pools := []
	for index in 5:
		var pile := place(Pile.new(), Vector2(40 + 50 * index, 40 if index > 2 else 120), 0, cloth)
		pile.size = Vector2(23, 32)
		pile.uniform_item_size = pile.size
		pile.shows_empty_outline = true
		pile.accepts_drops = index == 4
		if index < 3:
			pile.add_item(card())
			pile.get_item(0).face_texture = ImageTexture.create_from_image(art)
			pile.get_item(0).hover_lift = 0
			pile.get_item(0).hover_scale = 1
		pools.append(pile)
	pools[0].shows_item_count = true
	pools[1].get_item(0).highlighted = true
	pools[2].get_item(0).drag_mode = Card.DRAG_MODE_AIM
	await settle()
	pools[2].get_item(0).grab_focus()
	await key(KEY_ENTER)
	await seconds(0.5)
	var image := await shot("pixel_theme")
	var beside := func(index, x):
		return image.get_pixelv((pools[index].position + Vector2(x, 8)) * 4)
	assert_lt(beside.call(0, 23).g, CLOTH.g - 0.1, "a shadow")
	assert_near(beside.call(0, 24), CLOTH, 0.01, "of one pixel")
	assert_near(beside.call(1, -1), pools[1].get_item(0).highlight_color, 0.01, "a glow")
	assert_near(beside.call(1, -2), CLOTH, 0.01, "of one pixel")
	assert_near(beside.call(2, -2), Color.WHITE, 0.01, "a ring")
	assert_gt(beside.call(3, 0).r, CLOTH.r + 0.1, "an empty pile")
	assert_gt(beside.call(4, -1).r, 0.9, "an outline")
	assert_near(beside.call(4, -2), CLOTH, 0.01, "of one pixel")
