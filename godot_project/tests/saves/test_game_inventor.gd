extends "res://tests/support/case.gd"

var inventor: GameInventor


func before_each():
	inventor = add(GameInventor.new())


func invent(seed_number):
	var games = record(inventor.invented)
	inventor.start(seed_number)
	while inventor.is_running():
		OS.delay_msec(2 if inventor.use_thread else 0)
		await frames()
	return games[0]


func test_a_thread_and_slices_invent_the_same_game_over_many_frames():
	var codes = []
	for use_thread in [true, false]:
		inventor.use_thread = use_thread
		var progress = record(inventor.progressed)
		var game = await invent(4)
		var fractions = progress.map(func(arguments): return arguments[0])
		var rising = fractions.duplicate()
		rising.sort()
		assert_gt(fractions.size(), 10)
		assert_true(fractions == rising and fractions[0] < fractions[-1] and fractions[-1] <= 1.0)
		assert_eq(TrickRules.from_code(game[1]).to_json(), game[0].to_json())
		assert_near(game[2].first_seat, 0.5, 0.05)
		codes.append(game[1])
	assert_eq(codes[0], codes[1])


func test_cancelling_or_leaving_the_tree_ends_the_search():
	inventor.start()
	inventor.cancel()
	assert_false(inventor.is_running())
	inventor.start()
	stage.remove_child(inventor)
	assert_false(inventor.is_running())
	inventor.start()
	inventor.free()


func test_codes():
	var rules = TrickRules.from_code("3jr8 yhk8")
	assert_eq([rules.title, rules.hand_size, rules.get_errors().size()], ["Heron Bounty", 9, 0])
	assert_eq(TrickRules.get_code_error("3JR8-YHK8"), "")
	assert_eq(TrickRules.get_code_error("3JR8-YHK9"), "That code has a mistake in it")
	expect_error("[b]")
	assert_eq(TrickRules.from_code("[b]"), null)
