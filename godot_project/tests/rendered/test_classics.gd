extends "../table_scene/classics_case.gd"
## The built-in games, drawn. The pictures are kept in target/screenshots.

const FIRST_PHASES := {
	"hearts": "passing", "spades": "bidding", "euchre": "calling", "oh_hell": "bidding"
}


## The whole hand is in sight and under no button, and no plate's text is cut.
func in_shapes(title):
	for shape in ["16x9", "upright", "sideways"]:
		await resize(SHAPES[shape])
		await seconds(0.8)
		var image = await screenshot("classics-%s-%s" % [title, shape])
		skip_drawing()
		var where := "%s in %s" % [title, shape]
		for card in hand():
			var corner = card.get_global_transform() * (card.size * Vector2(0.06, 0.06))
			var is_over_it = func(it): return it.get_global_rect().has_point(corner)
			assert_false(choices().any(is_over_it), where)
		var paper = hand()[-1].get_global_transform() * (hand()[-1].size * Vector2(0.5, 0.03))
		assert_gt(image.get_pixelv(paper).get_luminance(), 0.4, where)
		for plate in table.board.plates:
			assert_gt(plate.size.x + 3.0, plate.measure_width(), where)


func test_each_game_before_and_in_the_play():
	skip_drawing()
	for game_name in NAMES:
		open(classic(game_name), 4)
		await play_until(FIRST_PHASES[game_name])
		await in_shapes(game_name + "-start")
		await play_until("playing", 2, 2)
		await in_shapes(game_name + "-play")


func test_other_numbers_of_seats():
	skip_drawing()
	for each in [["hearts", 3], ["hearts", 5], ["oh_hell", 7]]:
		open(classic(each[0]), each[1])
		await play_until("playing", -1, 1)
		await in_shapes("%s-%d" % each)
