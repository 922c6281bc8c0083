extends "res://tests/support/case.gd"
## The window itself.


class Dense:
	extends "res://addons/baize/table/parts/window_fit.gd"

	func _density() -> float:
		return 1.25


# Two with different densities would undo each other's scale for ever.
func before_each():
	WindowFit.enabled = false


func after_each():
	WindowFit.enabled = true


func test_a_dense_screen_enlarges_a_window_that_has_the_projects_size_and_no_other():
	for each in [
		[Vector2i(1280, 720), Vector2i(1600, 900)], [Vector2i(900, 700), Vector2i(900, 700)]
	]:
		await resize(each[0])
		var fit = add(Dense.new())
		await frames(3)
		assert_eq(get_window().size, each[1])
		fit.free()
		await frames(2)
	get_window().position = Vector2i.ZERO


func test_it_draws_with_the_driver_that_was_asked_for_and_no_fallback():
	assert_eq(
		RenderingServer.get_current_rendering_driver_name(), OS.get_environment("BAIZE_DRIVER")
	)
