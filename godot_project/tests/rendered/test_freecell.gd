extends "res://tests/freecell/table.gd"

const SHAPES := [
	Vector2i(1280, 720),
	Vector2i(960, 720),
	Vector2i(1680, 720),
	Vector2i(360, 800),
	Vector2i(800, 360),
]


func test_everything_fits_every_shape_of_screen():
	skip_drawing()
	await open_after(opening(30))
	await mouse.carry(corner_of(named("8H")), corner_of(named("9S")) + Vector2(16, 160), 12)
	await screenshot("freecell")
	skip_drawing()
	await key(KEY_ESCAPE)
	await mouse.release()
	await rest()
	await mouse.move(Vector2.ZERO)
	await check_shapes("freecell", SHAPES)
	await mouse.tap(game.get_node("%NewDeal"))
	await check_shapes("freecell_picker", SHAPES.slice(3))
	await key(KEY_ESCAPE)
	await mouse.tap(game.get_node("%Help"))
	await check_shapes("freecell_help", [SHAPES[0]] + SHAPES.slice(3))
	await key(KEY_ESCAPE)
	await play(SOLUTION.trim_prefix(opening(30) + " "))
	await check_shapes("freecell_won", [SHAPES[0]] + SHAPES.slice(3))


func check_shapes(title: String, shapes: Array) -> void:
	for shape in shapes:
		await resize(shape)
		await seconds(1.0)
		var screen := get_viewport().get_visible_rect().grow(0.5)
		for control in game.find_children("*", "Control", true, false):
			var in_use: bool = control.is_visible_in_tree() and control.can_process()
			if in_use and (control is Card or control is Button):
				var outline = control.get_global_transform() * Rect2(Vector2.ZERO, control.size)
				assert_true(screen.encloses(outline), "%s at %s" % [control.name, shape])
		await screenshot("%s_%dx%d" % [title, shape.x, shape.y])
		skip_drawing()
