extends "res://tests/support/case.gd"


func test_a_screenshot_holds_the_windows_pixels():
	var patch = add(ColorRect.new())
	patch.color = Color.RED
	patch.size = Vector2(100, 100)
	var image = await screenshot()
	assert_eq(image.get_size(), Vector2i(1280, 720))
	assert_near(image.get_pixel(50, 50), Color.RED)
	skip_drawing()
	await resize(Vector2i(360, 800))
	image = await screenshot()
	assert_eq(image.get_size(), Vector2i(360, 800))
	assert_near(image.get_pixel(95, 95), Color.RED)
	assert_ne(image.get_pixel(105, 105), Color.RED)
