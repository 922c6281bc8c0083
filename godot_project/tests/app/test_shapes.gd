extends "res://tests/app/app_case.gd"
## Every screen fits every shape, with touch targets of 44 dp, also in a longer language.


func test_a_unit_is_at_least_a_dp():
	assert_eq(WindowFit.short_side_for(Vector2i(1080, 2400), 3.0), 360.0)
	assert_eq(WindowFit.short_side_for(Vector2i(2048, 1200), 2.0), 600.0)
	assert_eq(WindowFit.short_side_for(Vector2i(3840, 2160), 1.0), 720.0)
	for shape in SHAPES:
		await resize(SHAPES[shape])
		assert_near(stage.size, Vector2(SHAPES[shape]), 1.0, shape)


func test_a_window_on_a_dense_screen_is_as_large_in_dp_as_fits():
	var asked := Vector2i(1280, 720)
	assert_eq(WindowFit.size_for(asked, 2.0, Vector2i(3024, 1890)), Vector2i(2560, 1440))
	assert_eq(WindowFit.size_for(asked, 2.0, Vector2i(2560, 1440)), Vector2i(2304, 1296))
	assert_eq(WindowFit.size_for(asked, 1.0, Vector2i(3840, 2160)), asked)
	assert_eq(WindowFit.size_for(asked, 1.5, Vector2i(1024, 600)), asked)


func test_every_screen_fits_every_shape():
	await check_all_screens()


func test_every_screen_fits_with_pseudolocalisation():
	TranslationServer.pseudolocalization_enabled = true
	assert_gt(tr("Settings").length(), 10.0, "pseudolocalisation lengthens text")
	await check_all_screens()


func test_screens_keep_clear_of_a_notch():
	await launch()
	var notches := {"upright": Rect2i(0, 48, 360, 728), "sideways": Rect2i(48, 0, 728, 340)}
	for shape in notches:
		SafeArea.simulated = notches[shape]
		await resize(SHAPES[shape])
		for page in PAGES:
			await show_page(page)
			check_screen(Rect2(notches[shape]), "%s, %s" % [page, shape])


func test_an_open_screen_follows_a_turn_of_the_phone():
	await launch()
	for page in PAGES:
		await show_page(page)
		for shape in ["upright", "sideways", "upright"]:
			await resize(SHAPES[shape])
			await frames(5)
			check_screen(stage.get_rect(), "%s, %s" % [page, shape])


## An export packs each scene again, and an inherited one can lose its anchors on the way.
func test_screens_fill_the_window_after_an_export():
	for page in PAGES:
		var source = load("res://app/pages/%s.tscn" % page).instantiate(
			PackedScene.GEN_EDIT_STATE_INSTANCE
		)
		var packed := PackedScene.new()
		packed.pack(source)
		var exported = packed.instantiate()
		assert_eq([exported.anchor_right, exported.anchor_bottom], [1.0, 1.0], page)
		source.free()
		exported.free()


func check_all_screens():
	await launch()
	fill_statistics()
	for shape in SHAPES:
		await resize(SHAPES[shape])
		for page in PAGES:
			await show_page(page)
			check_screen(stage.get_rect(), "%s, %s" % [page, shape])


func check_screen(area, where):
	var scroll = control("Scroll")
	assert_gt(
		scroll.size.y, minf(150.0, scroll.get_child(0).size.y - 1.0), "room to scroll: " + where
	)
	for node in top().find_children("*", "Control", true, false):
		var is_target = node is BaseButton or node is Slider or node is LineEdit
		if not node.is_visible_in_tree() or not (is_target or node is Label):
			continue
		var what := "%s on %s" % [node.name, where]
		var rect: Rect2 = node.get_global_rect()
		if is_target:
			assert_gt(minf(rect.size.x, rect.size.y), 43.9, what)
		elif node.autowrap_mode == TextServer.AUTOWRAP_OFF:
			var font_size: int = node.get_theme_font_size("font_size")
			var text = node.get_theme_font("font").get_string_size(
				node.atr(node.text), 0, -1, font_size
			)
			assert_lt(text.x, rect.size.x + 1.0, "cut short: " + what)
		if scroll.is_ancestor_of(node):
			rect.position.y = scroll.global_position.y
			rect.size.y = scroll.size.y
		assert_true(area.grow(0.5).encloses(rect), "%s is at %s" % [what, rect])
