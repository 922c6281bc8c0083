extends "../tricks/table_case.gd"
## The game's table, drawn. The pictures are kept in target/screenshots.

const SHAPES := {
	"16x9": Vector2i(1280, 720),
	"4x3": Vector2i(960, 720),
	"21x9": Vector2i(1680, 720),
	"phone-upright": Vector2i(360, 800),
	"phone-sideways": Vector2i(800, 360),
}


func picture(title):
	await mouse.move(Vector2.ZERO)
	await seconds(0.8)
	var image = await screenshot(title)
	skip_drawing()
	return image


## A glowing card's paper shows where its node is, so nothing covers it.
func assert_drawn(image, title):
	var card = glowing()[-1]
	var to_window = get_viewport().get_final_transform() * card.get_global_transform_with_canvas()
	var brightest = 0.0
	for down in [0.5, 0.6, 0.7, 0.8]:
		var pixel = Vector2i(to_window * (card.size * Vector2(0.1, down)))
		brightest = maxf(brightest, image.get_pixelv(pixel).get_luminance())
	assert_gt(brightest, 0.85, title)


## Each text of a sheet lies in the window and stands out from the panel, and the table is dimmed.
func check_sheet(sheet_name, title):
	var image = await picture(title)
	var sheet = table.get_node(sheet_name)
	var window = get_viewport().get_visible_rect()
	var texts = sheet.find_children("*", "Control", true, false).filter(
		func(node): return node.is_visible_in_tree() and (node is RichTextLabel or node.get("text"))
	)
	assert_gt(texts.size(), 2, title)
	for text in texts:
		var area = (text.get_parent() if text is RichTextLabel else text).get_global_rect()
		if assert_true(window.encloses(area), "%s in %s" % [text.name, title]):
			var shades = shades_in(image, area.grow(-4.0))
			assert_gt(shades.max() - shades.min(), 0.35, "%s in %s" % [text.name, title])
	var plate = table.board.plates[0].get_global_rect()
	var panel = sheet.get_node("Centre/Panel").get_global_rect()
	if not plate.intersects(panel):
		assert_lt(shades_in(image, plate).max(), 0.6, "the table behind " + title)


func shades_in(image, area):
	var part = image.get_region(Rect2i(get_viewport().get_final_transform() * area))
	part.convert(Image.FORMAT_L8)
	var bytes = Array(part.get_data())
	return [bytes.min() / 255.0, bytes.max() / 255.0]


func in_shapes(name, shapes):
	for shape in shapes:
		await resize(SHAPES[shape])
		assert_drawn(await picture("%s-%s" % [name, shape]), shape)


func mid_round():
	var enough = func(): return manager.get_view().played.size() >= 10
	await play_until(func(): return enough.call() and manager.state == Manager.STATE_RESPONDING)


func test_grid_trumps_in_every_shape():
	skip_drawing()
	open_table(null, 3, 1)
	await my_turn()
	await in_shapes("grid-trumps-start", ["phone-upright", "16x9"])
	await mid_round()
	await in_shapes("grid-trumps", SHAPES)
	await press(table.get_node("%Help"), "mouse")
	await check_sheet("%HelpSheet", "help-phone-sideways")
	await resize(SHAPES["16x9"])
	await check_sheet("%HelpSheet", "help-16x9")
	await key(KEY_ESCAPE)
	await play_until(is_over)
	await check_sheet("%ResultSheet", "result-16x9")
	await resize(SHAPES["phone-upright"])
	await check_sheet("%ResultSheet", "result-phone-upright")


func test_the_variants():
	skip_drawing()
	for rules in games().slice(1):
		var preset = rules.title.to_lower().replace("'", "").replace(" ", "-")
		open_table(rules, 3)
		await my_turn()
		if manager.state == Manager.STATE_CHOOSING_TRUMP:
			await in_shapes(preset + "-start", ["phone-upright"])
		await mid_round()
		await in_shapes(preset, ["phone-upright", "16x9"])
		table.free()
