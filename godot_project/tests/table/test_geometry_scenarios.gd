extends "res://tests/support/table.gd"
## Drops, flings and returns on tables that are rotated, scaled, resized or seen by a camera.


func test_only_real_overlap_counts_on_transformed_pools():
	var pile := place(Pile.new(), Vector2(20, 20), 1)
	var item: Card = pile.get_top_item()
	for form in [
		[45, Vector2.ONE], [180, Vector2.ONE], [0, Vector2(0.5, 1.5)], [0, Vector2(-1, 1)]
	]:
		var pool := zone(Vector2(600, 230), Vector2(260, 260))
		pool.pivot_offset = pool.size / 2
		pool.rotation_degrees = form[0]
		pool.scale = form[1]
		await settle()
		var edge := pool.get_global_transform() * Vector2(260, 130)
		var outwards := centre_of(pool).direction_to(edge)
		var reach := absf(outwards.x) * 50 + absf(outwards.y) * 70
		await mouse.drag(item, edge + outwards * (reach + 6))
		assert_eq(item.owner_pool, pile, "just clear of %s" % [form])
		await settle()
		await mouse.drag(item, edge + outwards * (reach - 6))
		assert_eq(item.owner_pool, pool, "overlapping %s" % [form])
		pile.add_item(item)
		await settle()
		await mouse.drag(item, edge - outwards * 6)
		await settle()
		assert_near(centre_of(item), centre_of(pool), 0.5, "inside %s" % [form])
		await mouse.drag(item, pile)
		await settle()
		assert_eq([item.owner_pool, item.scale], [pile, Vector2.ONE])
		pool.free()


func test_a_thin_zone_takes_a_card_that_lies_across_it():
	var item: Card = place(Pile.new(), Vector2(20, 20), 1).get_top_item()
	var thin := zone(Vector2(620, 100), Vector2(4, 500))
	await settle()
	await mouse.drag(item, Vector2(600, 350))
	assert_eq(item.owner_pool, thin)


func test_of_two_zones_the_pointer_decides_and_then_the_overlap():
	var pile := place(Pile.new(), Vector2(20, 20), 1)
	var item: Card = pile.get_top_item()
	var left := zone(Vector2(400, 200), Vector2(200, 300))
	var right := zone(Vector2(620, 200), Vector2(200, 300))
	for case in [[-45, 595, left], [45, 625, right], [-20, 610, right], [20, 610, left]]:
		pile.add_item(item)
		await settle()
		await mouse.drag(centre_of(item) + Vector2(case[0], 0), Vector2(case[1], 350))
		assert_eq(item.owner_pool, case[2], str(case))


func test_a_small_zone_on_a_mat_can_be_hit_and_a_nudge_stays_home():
	var mat := zone(Vector2.ZERO, Vector2(1280, 720))
	var pile := place(Pile.new(), Vector2(20, 20), 1)
	var small := zone(Vector2(600, 300), Vector2(80, 80))
	var item: Card = pile.get_top_item()
	await settle()
	await mouse.drag(item, centre_of(item) + Vector2(20, 0))
	assert_eq(item.owner_pool, pile)
	await mouse.drag(item, small)
	assert_eq(item.owner_pool, small)
	await settle()
	await mouse.drag(item, Vector2(1000, 600))
	assert_eq(item.owner_pool, mat)


func test_from_a_canvas_layer_to_a_pool_under_a_camera():
	var hand := place(Hand.new(), Vector2(360, 540), 3, add(CanvasLayer.new()))
	var camera: Camera2D = add(Camera2D.new())
	camera.position = Vector2(3000, -900)
	camera.zoom = Vector2(1.5, 1.5)
	var pile := place(Pile.new(), Vector2(3100, -1050))
	var item: Card = hand.get_item(2)
	await settle()
	await mouse.carry(item, centre_of(pile) + Vector2(30, 20))
	await seconds(0.8)
	assert_near(centre_of(item), mouse.position, 0.5)
	var before := item.get_global_transform_with_canvas()
	mouse.set_down(false)
	assert_eq(item.owner_pool, pile)
	assert_near(item.get_global_transform_with_canvas().origin, before.origin, 0.5, "no jump")
	assert_near(item.get_global_transform_with_canvas().x, before.x, 0.01, "nor in size")
	await settle()
	assert_near(centre_of(item), centre_of(pile), 0.5)


func test_a_refused_card_returns_to_where_its_slot_is_now():
	var box: CenterContainer = add(CenterContainer.new())
	box.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	var grid := place(Grid.new(), Vector2.ZERO, 3, box)
	var wide := place(Hand.new(), Vector2.ZERO, 1)
	wide.set_anchors_and_offsets_preset(Control.PRESET_BOTTOM_WIDE)
	wide.offset_top = -160
	var closed := zone(Vector2.ZERO, Vector2(150, 150))
	closed.accepts_drops = false
	var refused := record(closed.drop_refused)
	for case in [
		[grid, Vector2i(1000, 720), Vector2(-220, -75)], [wide, Vector2i(1500, 720), Vector2.ZERO]
	]:
		await settle()
		var item: Card = case[0].get_item(0)
		await mouse.carry(item, closed)
		await resize(case[1])
		await mouse.release()
		await settle()
		assert_near(centre_of(item), centre_of(case[0]) + case[2], 0.5)
	assert_eq(refused.size(), 2)


func test_a_swipe_flings_and_a_pause_does_not():
	var pile := place(Pile.new(), Vector2(50, 290), 1)
	var item: Card = pile.get_top_item()
	var flings := record(item.flung)
	var near_but_aside := place(Pile.new(), Vector2(400, 580))
	var target := place(Pile.new(), Vector2(900, 400))
	var beyond := place(Pile.new(), Vector2(1150, 290))
	for pool in [near_but_aside, target, beyond]:
		pool.accepts_flings = true
	await settle()
	await frames(30)
	var delta := get_process_delta_time()
	await mouse.press(item)
	await mouse.move(mouse.position + Vector2(225, 0), ceili(0.1 / delta))
	await frames(ceili(0.15 / delta))
	await mouse.release()
	assert_eq([item.owner_pool, flings], [pile, []])
	await settle()
	await mouse.press(item)
	await mouse.move(mouse.position + Vector2(125, 0), ceili(0.5 / delta))
	await mouse.release()
	assert_eq([item.owner_pool, flings], [pile, []], "too slow")
	await settle()

	await mouse.press(item)
	while mouse.position.x < 300:
		await mouse.move(mouse.position + Vector2(900 * delta, 0))
	await mouse.release()
	assert_eq([item.owner_pool, item.state], [target, Card.STATE_FLINGING])
	assert_near(flings[0][0], Vector2(900, 0), 80)
	await settle()
	assert_eq(item.state, Card.STATE_IDLE)


## A frame rate is fixed for a whole process, so the test above is run again in two more.
func test_flings_at_15_and_144_frames_a_second():
	var list := FileAccess.open("user://fling.txt", FileAccess.WRITE)
	list.store_string("table/test_geometry_scenarios.gd::test_a_swipe_flings_and_a_pause_does_not")
	list.close()
	for rate in ["15", "144"]:
		var output := []
		var arguments := ["--headless", "--fixed-fps", rate]
		arguments += ["--path", ProjectSettings.globalize_path("res://")]
		arguments += ["--script", "res://tests/support/runner.gd", "--", list.get_path_absolute()]
		OS.execute(OS.get_executable_path(), arguments, output, true)
		assert_has(output[0], "[test] passed", rate + " fps")


func test_odd_hands_and_grids_stay_finite_and_whole():
	for count in [0, 1, 100]:
		for curve in [null, Curve.new()]:
			var hand := place(Hand.new(), Vector2(300, 300), count)
			hand.rotation_curve = curve
			hand.height_curve = curve
			await assert_whole()
			for item in hand.get_items():
				assert_true(hand.get_global_rect().grow(1).encloses(item.get_global_rect()))
			hand.free()
	var grid := place(Grid.new(), Vector2.ZERO, 7)
	expect_warning("cannot shrink")
	grid.rows = 1
	assert_eq(grid.rows, 2)
	grid.columns = 4
	assert_eq(ranks(grid), [2, 3, 4, 5, 7, 8, 6])
	await assert_whole()


func test_a_pool_of_zero_scale_takes_nothing():
	var pile := place(Pile.new(), Vector2(20, 20), 2)
	var flat := place(Pile.new(), Vector2(600, 300))
	flat.scale = Vector2.ZERO
	await settle()
	await mouse.drag(pile, Vector2(600, 300))
	assert_eq(flat.get_item_count(), 0)
	flat.add_item(pile.get_top_item())
	await assert_whole()


func test_a_card_in_a_sub_viewport_drags():
	var holder: SubViewportContainer = add(SubViewportContainer.new())
	holder.position = Vector2(200, 100)
	var view := SubViewport.new()
	view.size = Vector2i(600, 400)
	holder.add_child(view)
	holder.size = view.size
	var from := place(Pile.new(), Vector2(20, 20), 1, view)
	var to := place(Pile.new(), Vector2(400, 200), 0, view)
	await settle()
	await mouse.drag(holder.position + centre_of(from), holder.position + centre_of(to))
	assert_eq(to.get_item_count(), 1)
	place(Pile.new(), Vector2.ZERO).add_item(to.get_top_item())
	holder.free()
	await assert_whole()
