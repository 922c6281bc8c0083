extends "res://tests/support/table.gd"


func test_the_spiral_is_at_most_20_lines():
	assert_lt(FileAccess.get_file_as_string("res://examples/spiral/spiral.gd").count("\n"), 21)


func test_the_spiral_holds_the_cards_of_its_scene_and_takes_drops_in_order():
	var scene = add(load("res://examples/spiral/spiral.tscn").instantiate())
	var spiral: Pool = scene.get_node("Spiral")
	await settle()
	assert_eq(ranks(spiral), range(2, 15) + range(2, 15))
	var radii := spiral.get_cards().map(
		func(each): return centre_of(each).distance_to(centre_of(spiral))
	)
	for index in range(1, radii.size()):
		assert_gt(radii[index], radii[index - 1])

	var heart: Card = scene.get_node("Hand").get_top_item()
	await mouse.drag(heart, centre_of(spiral.get_item(20)))
	await assert_whole()
	assert_eq(spiral.get_item(21), heart, "the spiral is anchored at its last card")
