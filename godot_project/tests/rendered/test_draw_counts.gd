extends "res://tests/support/table.gd"
## What drawing costs, in counts. Times are for `cargo xtask bench`.


func count(info: Viewport.RenderInfo) -> int:
	await screenshot()
	skip_drawing()
	return get_viewport().get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, info)


func test_a_deck_at_rest_is_one_draw_call_and_a_drag_adds_few():
	skip_drawing()
	var grid := Grid.new()
	grid.rows = 4
	grid.columns = 13
	grid.spacing = Vector2(-8, -20)
	place(grid, Vector2(20, 10))
	for index in 52:
		grid.add_item(card(2 + index % 13, 1 + index % 4))
		grid.get_item(index).face_up = index % 5 != 0
	place(Pile.new(), Vector2(600, 560))
	await settle()
	assert_eq(await count(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME), 1)
	await mouse.carry(grid.get_item(20), Vector2(300, 600))
	var dragging := await count(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
	assert_true(dragging in [2, 3, 4], "%d draw calls" % dragging)


func test_a_tall_pile_draws_little_more_than_a_short_one_and_stays_light():
	skip_drawing()
	var cloth: ColorRect = add(ColorRect.new())
	cloth.size = Vector2(1280, 720)
	var quads := []
	for cards in [10, 500]:
		var pile := place(Pile.new(), Vector2(1100, 300), cards)
		pile.stack_offset = Vector2.ZERO if cards == 500 else pile.stack_offset
		await settle()
		assert_gt((await screenshot()).get_pixel(1202, 370).g, 0.2, "the shadow is not black")
		pile.stack_offset = Vector2(0, -0.25)
		await settle()
		quads.append(await count(Viewport.RENDER_INFO_OBJECTS_IN_FRAME))
		pile.free()
	assert_lt(quads[1], quads[0] * 2)
