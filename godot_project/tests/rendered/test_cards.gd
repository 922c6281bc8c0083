extends "res://tests/support/table.gd"
## The shader and the overlay, checked from pixels.

const CLOTH := Color(0.2, 0.6, 0.4)


func before_each():
	var cloth: ColorRect = add(ColorRect.new())
	cloth.color = CLOTH
	cloth.size = Vector2(1280, 720)
	skip_drawing()


func plain(color: Color, size := Vector2i(10, 14)) -> Texture2D:
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return ImageTexture.create_from_image(image)


func red_card(pool: Control) -> Card:
	var made := card()
	made.face_texture = plain(Color.RED)
	pool.add_item(made)
	return made


func is_red(image: Image, at: Vector2) -> bool:
	var color := image.get_pixelv(at)
	return color.r > 0.9 and color.g < 0.1


## The middle of the red pixels in one row.
func red_middle(image: Image, y: float) -> float:
	var reds := range(image.get_width()).filter(func(x): return is_red(image, Vector2(x, y)))
	return (reds[0] + reds[-1]) / 2.0 if reds else NAN


## How far the top of the red card is to the right of its bottom.
func lean(item: Control) -> float:
	var image := await screenshot()
	skip_drawing()
	return red_middle(image, centre_of(item).y - 50) - red_middle(image, centre_of(item).y + 50)


## From the middle of a card towards the darker side of the cloth round it.
func shadow_direction(image: Image, centre: Vector2) -> Vector2:
	var sum := Vector2.ZERO
	for side in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
		for out in range(1, 12):
			var at: Vector2 = centre + side * (Vector2(50, 70) + Vector2.ONE * (out - 0.5))
			sum += side * (CLOTH.g - image.get_pixelv(at).g)
	return sum


func test_the_tilt_leans_the_way_of_travel_and_vanishes_at_rest():
	for form in ["plain", "turned", "flipped", "scene"]:
		var pile := place(Pile.new(), Vector2(600, 300))
		pile.rotation = PI if form == "turned" else 0.0
		pile.scale.x = -1 if form == "flipped" else 1
		var item := red_card(pile)
		if form == "scene":
			var face := ColorRect.new()
			face.color = Color.RED
			item.face_texture = null
			item.face_scene = pack(face)
		await settle()
		await mouse.carry(item, Vector2(300, 360))
		await seconds(0.8)
		for step in [400, -400]:
			await mouse.move(mouse.position + Vector2(step, 0), 8)
			assert_gt(await lean(item) * signf(step), 10, "%s, by %d" % [form, step])
			await seconds(0.8)
			assert_near(await lean(item), 0, 0.6, form)
			await frames()
		await mouse.release()
		await settle()
		assert_near(await lean(item), 0, 0.6, form)
		await frames()
		pile.free()


func test_a_card_that_its_pool_moves_tilts_too():
	var item := red_card(place(Pile.new(), Vector2(100, 300)))
	await settle()
	place(Pile.new(), Vector2(1000, 300)).add_item(item)
	await frames(3)
	assert_gt(await lean(item), 10)


func test_the_shadow_points_away_from_the_centre():
	var cards := []
	for at in [Vector2(60, 30), Vector2(1120, 30), Vector2(60, 550), Vector2(1120, 550)]:
		cards.append(place(Pile.new(), at, 1).get_top_item())
	cards[1].face_texture = plain(Color.RED)
	cards[2].owner_pool.pivot_offset = Vector2(50, 70)
	cards[2].owner_pool.rotation = PI
	var middle := place(Pile.new(), Vector2(590, 290), 1)
	await settle()
	var image := await screenshot("shadows")
	var at_centre := shadow_direction(image, centre_of(middle)).length()
	for item in cards:
		var direction := shadow_direction(image, centre_of(item))
		assert_eq(direction.sign(), (centre_of(item) - Vector2(640, 360)).sign())
		assert_gt(direction.length(), at_centre * 2)


func test_the_shadow_has_the_shape_of_the_alpha():
	var half := Image.create_empty(100, 140, false, Image.FORMAT_RGBA8)
	half.fill_rect(Rect2i(0, 0, 50, 140), Color.RED)
	var item := red_card(place(Pile.new(), Vector2(590, 550)))
	item.face_texture = ImageTexture.create_from_image(half)
	await settle()
	var image := await screenshot()
	assert_lt(image.get_pixel(610, 692).g, CLOTH.g - 0.1)
	assert_near(image.get_pixel(670, 692), CLOTH, 0.02)


func test_the_shader_works_on_two_texture_rects():
	var rects := []
	for is_shadow in [true, false]:
		var rect: TextureRect = add(TextureRect.new())
		rect.texture = plain(Color.RED, Vector2i(100, 140))
		rect.position = Vector2(1120, 550)
		rect.material = ShaderMaterial.new()
		rect.material.shader = load("res://addons/baize/shaders/shadow_tilt.gdshader")
		rect.material.set_shader_parameter("shadow_mode", is_shadow)
		rects.append(rect)
	assert_eq(rects[0].material.shader.get_shader_uniform_list().size(), 10)
	assert_eq(shadow_direction(await screenshot(), centre_of(rects[1])).sign(), Vector2.ONE)
	rects[1].material.set_shader_parameter("tilt_x", 28.0)
	assert_near(await lean(rects[1]), 20, 1.1)


func test_large_art_is_drawn_and_hit_at_the_cards_size_and_takes_a_tint():
	var item := red_card(place(Pile.new(), Vector2(590, 290)))
	item.face_texture = plain(Color.WHITE, Vector2i(600, 840))
	item.modulate = Color.RED
	await settle()
	var image := await screenshot()
	skip_drawing()
	for probe in [[Vector2(592, 292), true], [Vector2(688, 428), true], [Vector2(693, 400), false]]:
		assert_eq(is_red(image, probe[0]), probe[1])
		await finger().press(probe[0])
		assert_eq(item.state == Card.STATE_HOLDING, probe[1])
		await finger().release()
	item.modulate = Color(0, 0, 1, 0.5)
	await seconds(0.5)
	var faded := (await screenshot()).get_pixel(640, 360)
	assert_near(faded, (CLOTH * Color(0.8, 0.8, 0.8)).lerp(Color.BLUE, 0.5), 0.03)


func test_a_held_card_draws_above_every_layer_and_sinks_again():
	var item := red_card(place(Pile.new(), Vector2(100, 100)))
	var layer: CanvasLayer = add(CanvasLayer.new())
	layer.layer = 100
	var cover := ColorRect.new()
	cover.z_index = 4000
	cover.mouse_filter = Control.MOUSE_FILTER_IGNORE
	cover.size = Vector2(1280, 720)
	layer.add_child(cover)
	await settle()
	await mouse.carry(item, Vector2(640, 360))
	await seconds(0.5)
	assert_true(is_red(await screenshot(), Vector2(640, 360)))
	skip_drawing()
	await mouse.release()
	await settle()
	assert_false(is_red(await screenshot(), Vector2(150, 170)))
	cover.hide()
	assert_true(is_red(await screenshot(), Vector2(150, 170)))


func test_a_face_scene_turns_with_its_card():
	var face := ColorRect.new()
	face.color = Color.RED
	var item: Card = place(Pile.new(), Vector2(590, 290), 1).get_top_item()
	item.face_scene = pack(face)
	await settle()
	item.face_up = false
	await frames(4)
	var image := await screenshot()
	assert_eq([is_red(image, Vector2(640, 360)), is_red(image, Vector2(595, 360))], [true, false])
	skip_drawing()
	await settle()
	assert_false(is_red(await screenshot(), Vector2(640, 360)))


func test_highlights_rings_arrows_and_the_enlarged_view_show():
	var hand := place(Hand.new(), Vector2(360, 520), 6)
	hand.rotation_curve = load("res://addons/baize/curves/rotation_fan.tres")
	hand.height_curve = load("res://addons/baize/curves/height_fan.tres")
	var open := zone(Vector2(760, 120), Vector2(300, 160))
	var closed := place(Pile.new(), Vector2(200, 140), 200)
	closed.accepts_drops = false
	closed.facing = Pile.FACING_DOWN
	var item := red_card(hand)
	item.drag_mode = Card.DRAG_MODE_AIM
	item.highlight_color = Color.BLUE
	item.zoom_scale = 2.0
	hand.get_item(1).highlighted = true
	await settle()
	await finger().press(item)
	await seconds(1.0)
	var image := await screenshot("enlarged")
	assert_true(is_red(image, centre_of(item) - Vector2(0, 250)), "enlarged")
	skip_drawing()
	await finger().move(open, 5)
	await seconds(0.5)
	image = await screenshot("aiming")
	assert_gt(image.get_pixel(900, 117).r, 0.7, "the pool that accepts is outlined")
	assert_near(image.get_pixel(250, 283), CLOTH, 0.05, "the other is not")
	assert_near(image.get_pixelv(centre_of(open) + Vector2(-1, 14)), Color.BLUE, 0.1, "the arrow")
	skip_drawing()
	await finger().cancel()
	closed.get_top_item().grab_focus()
	await key(KEY_LEFT)
	closed.get_top_item().hover_scale = 1.0
	await seconds(0.5)
	image = await screenshot("focus")
	assert_near(image.get_pixel(196, 160), Color.WHITE, 0.1, "the focus ring")


func test_a_buried_card_shows_when_it_comes_to_the_top():
	var pile := place(Pile.new(), Vector2(590, 290), 5)
	red_card(pile)
	var above := range(40).map(func(_index): return card())
	above.map(pile.add_item)
	await settle()
	pile.hide()
	pile.show()
	assert_false(is_red(await screenshot(), Vector2(640, 360)))
	for item in above:
		item.free()
	await settle()
	assert_true(is_red(await screenshot(), Vector2(640, 360)))


func test_pixel_art_follows_a_nearest_filter():
	var art := Image.create_empty(2, 1, false, Image.FORMAT_RGBA8)
	art.fill(Color.RED)
	art.set_pixel(1, 0, Color.GREEN)
	var pile := place(Pile.new(), Vector2(300, 300))
	var item := red_card(pile)
	item.face_texture = ImageTexture.create_from_image(art)
	var is_crisp := func():
		await frames(3)
		return is_red(await screenshot(), centre_of(item) - Vector2(3, 0))
	assert_false(await is_crisp.call())
	stage.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	assert_true(await is_crisp.call())
	var copy: Card = item.duplicate()
	assert_eq(copy.texture_filter, CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS)
	copy.free()
	stage.texture_filter = CanvasItem.TEXTURE_FILTER_PARENT_NODE
	assert_false(await is_crisp.call())
	var usual := get_viewport().canvas_item_default_texture_filter
	get_viewport().canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	)
	item.queue_redraw()
	assert_true(await is_crisp.call())
	get_viewport().canvas_item_default_texture_filter = usual


func test_a_button_on_a_lifted_face_is_drawn_where_it_responds():
	var face := Control.new()
	var mark := ColorRect.new()
	mark.color = Color.RED
	mark.tooltip_text = "Fire"
	mark.position = Vector2(10, 10)
	mark.size = Vector2(20, 20)
	face.add_child(mark)
	mark.owner = face
	var item: Card = place(Pile.new(), Vector2(300, 300), 1).get_top_item()
	item.face_scene = pack(face)
	item.hover_lift = 60
	item.hover_scale = 1.35
	mark = item.get_face().get_child(0)
	await settle()
	var rest := centre_of(mark)
	var lifted := centre_of(item) + (rest - centre_of(item)) * 1.35 - Vector2(0, 60)
	for case in [[item, lifted], [Vector2(900, 600), rest]]:
		await mouse.move(case[0])
		await seconds(0.6)
		assert_near(centre_of(mark), case[1], 0.1)
		assert_near(red_middle(await screenshot(), case[1].y), case[1].x, 1.5)
