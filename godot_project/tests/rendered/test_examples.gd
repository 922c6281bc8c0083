extends "../games/game_case.gd"
## Each example's own scene: killed mid-game, resumed, played to the end by input, and replayed.

const KILLED := "res://tests/games/killed_example.gd"

var table: Control
var dice := RandomNumberGenerator.new()


func test_crazy_eights():
	await go_through("crazy_eights", mouse)


func test_gin_rummy():
	await go_through("gin_rummy", finger())


func test_draft():
	await go_through("draft", finger())


func test_duel():
	await go_through("duel", mouse)


func go_through(title, pointer):
	time_limit = 300.0
	dice.seed = 1
	skip_drawing()
	var reached = kill_midway(title)
	show_example(title)
	assert_eq(manager.load_status, SaveStore.STATUS_LOADED)
	assert_has([reached - 1, reached], moves_of(manager).size(), "at most one move is lost")
	var turns = 0
	while await my_turn():
		turns += 1
		if turns == 2:
			await check_picture(title)
		if not await move_by(pointer):
			return
	assert_gt(turns, 1)
	var result = manager.get_view()
	var record_path = manager.autosave_path
	await check_picture(title + "_result")
	table.free()

	open(load("res://examples/%s/%s.gd" % [title, title]).new())
	var replay = add(MatchReplay.new())
	replay.manager = manager
	SaveStore.create(record_path, "baize-game").exists()
	assert_true(replay.open_file(record_path), replay.load_details)
	await frames(3)
	var jumps = record(manager.table_reset)
	replay.seek(replay.get_step_count() - 1)
	await until(is_over)
	assert_eq([manager.get_view(), jumps], [result, []], "every move is played out again")


func show_example(title):
	table = load("res://examples/%s/%s.tscn" % [title, title]).instantiate()
	manager = table.get_node("%Manager")
	manager.wait_scale = 0.1
	for bot in table.find_children("*", "AiPlayer"):
		bot.effort = 0.01
	add(table)


## Gives the number of moves that the game had made.
func kill_midway(title) -> int:
	var project = ProjectSettings.globalize_path("res://")
	var arguments = ["--headless", "--path", project, "--script", KILLED, "--", title]
	var child = OS.execute_with_pipe(OS.get_executable_path(), arguments, false)
	var output = ""
	while "reached 5;" not in output and OS.is_process_running(child.pid):
		OS.delay_msec(1)
		output += child.stdio.get_buffer(1 << 16).get_string_from_utf8()
	OS.kill(child.pid)
	output += child.stdio.get_buffer(1 << 16).get_string_from_utf8()
	assert_has(output, "reached 5;")
	return output.count("reached ") - 1


## Taps what glows, and presses a button when nothing does or now and then, until a move is made.
func move_by(pointer) -> bool:
	var made = record(manager.seat_moved)
	for attempt in 60:
		var cards = all_cards().filter(func(card): return card.highlighted and card.interactive)
		var ready = buttons().filter(func(button): return not button.disabled)
		if ready and (cards.is_empty() or dice.randf() < 0.4):
			await pointer.tap(ready[dice.randi() % ready.size()])
		elif cards:
			var card = cards[dice.randi() % cards.size()]
			await pointer.tap(card.get_global_transform() * (card.size * Vector2(0.12, 0.3)))
		await seconds(0.4)
		if made.any(func(move): return move[0] == manager.viewing_seat):
			return true
	fail("no move could be made of %s" % manager.get_legal_moves())
	return false


## The cards to play are drawn and on screen, and the table has something to say.
func check_picture(title):
	await seconds(1.0)
	var image = await screenshot("example_" + title)
	skip_drawing()
	var labels = table.find_children("*", "Label").filter(func(label): return label.visible)
	var words = " ".join(labels.map(func(label): return label.text))
	assert_false("First to" in words, "these matches have no target score")
	assert_true(not is_over() or "win" in words or "won" in words, words)
	assert_true(is_over() or table.get_node("%Prompt").text != "")
	var backdrop = image.get_pixel(2, image.get_height() / 2)
	for card in all_cards().filter(func(each): return each.interactive):
		assert_true(get_viewport().get_visible_rect().has_point(centre_of(card)))
		assert_ne(image.get_pixelv(centre_of(card)), backdrop)
