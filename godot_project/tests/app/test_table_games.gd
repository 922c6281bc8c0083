extends "app_case.gd"
## Hearts and the other games that are a BaizeGame, from the front door on.

const GameProcess := preload("../network/game_process.gd")
const TILES := {
	"hearts": "Hearts",
	"spades": "Spades",
	"euchre": "Euchre",
	"oh-hell": "OhHell",
	"crazy-eights": "CrazyEights",
	"gin-rummy": "GinRummy",
}


func prompt() -> String:
	var label = app.table.get_node("Coach").get_node("%Text")
	return label.text if label.is_visible_in_tree() else ""


func hurry():
	app.table.manager.wait_scale = 0.0
	await my_turn()
	await frames(5)


func move():
	app.table.manager.play(app.table.manager.get_legal_moves()[0])
	await frames(5)


func test_each_has_a_tile_its_rules_a_first_prompt_and_continue():
	await launch()
	for game in TILES:
		await click(TILES[game])
		await click("Rules")
		assert_gt(control("Sections").get_child_count(), 5, game)
		await click("Back")
		await click("Play")
		await hurry()
		assert_eq(app.table.game.title, Games.TITLES[game])
		assert_ne(prompt(), "", game)
		var first := prompt()
		await move()
		await my_turn()
		assert_ne(prompt(), first, game)
		var view = app.table.manager.get_view()
		app.go_home()
		wait_for_disk()
		await show_page("home")
		assert_eq(control("Continue").text, "Continue: " + Games.TITLES[game])
		await click("Continue")
		await hurry()
		assert_eq(app.table.manager.get_view().zones, view.zones, game)
		await show_page("home")


func test_the_seats_and_the_level_are_chosen_and_come_back_with_the_save():
	await launch()
	await click("OhHell")
	await click("Seats6")
	await click("Counter")
	await click("Play")
	await hurry()
	await move()
	Preferences.choose("opponent", "random")
	Preferences.choose("seats", {"oh-hell": "many"})
	await show_page("home")
	wait_for_disk()
	await play("oh-hell", true)
	assert_eq(app.table.manager.get_view().seats, 6)
	assert_eq(app.table.players.get_bot(5).level, AiPlayer.LEVEL_COUNTER)
	await play("oh-hell")
	assert_eq(app.table.manager.get_view().seats, 4)
	assert_eq(app.statistics.get_tally("against-counter").lost, 1)


func test_a_match_is_given_up_only_once_the_player_has_moved():
	await launch()
	for moves in 2:
		await play("hearts")
		await hurry()
		await seconds(1.0)
		if moves:
			await move()
		await show_page("home")
		wait_for_disk()
		assert_eq(Games.has_begun("hearts"), moves == 1)
	await play("hearts")
	assert_eq(app.statistics.get_tally("hearts").lost, 1)


func test_a_finished_match_is_counted_and_leaves_no_save():
	await launch()
	await play("oh-hell")
	var manager = app.table.manager
	manager.wait_scale = 0.0
	manager.auto_advance = true
	while manager.state != Manager.STATE_MATCH_OVER:
		if manager.get_awaited_seat() == 0:
			await move()
		await frames(1)
	await frames(5)
	wait_for_disk()
	assert_eq(["oh-hell", "against-classic"].map(app.statistics.count_played), [1, 1])
	assert_false(Games.has_save("oh-hell"))


func test_leaving_before_the_result_shows_still_counts_it_once():
	DirAccess.copy_absolute(
		ProjectSettings.globalize_path("res://../rust/classics/tests/data/euchre-v1.json"),
		"user://euchre.json"
	)
	Preferences.choose("last_game", "euchre")
	await launch()
	wait_for_disk()
	await show_page("home")
	assert_false(control("Continue").visible)
	assert_eq([app.statistics.get_tally("euchre").lost, app.statistics.count_played("all")], [1, 1])


func test_flags_name_a_game_by_its_rules():
	for flags in [["--rules", "euchre"], ["--game=euchre"], ["--game", "tricks", "--rules=euchre"]]:
		assert_eq(Games.named_by(PackedStringArray(flags)), "euchre")


func run(flags):
	var process := GameProcess.new(flags.split(" "))
	await until(process.has_ended, 10_000_000)
	return process


func test_autoplay_prints_each_seats_score_and_records_the_match():
	var path := ProjectSettings.globalize_path("user://record.json")
	var flags := "--autoplay --rules hearts --seats 3 --level counter --rounds 2 --seed 1 --record "
	var process = await run(flags + path)
	var probe: Manager = add(Manager.new())
	probe.game = Games.TableGames.make("hearts")
	assert_true(probe.load_match(path), process.output)
	var view := probe.get_view()
	assert_eq([view.round, view.match_over, probe.save_notes.opponent], [1, true, "counter"])
	assert_eq(process.result(), "result: %d %d %d" % Array(view.match_scores))
	process = await run("--rules spades --seats 3")
	assert_eq(process.exit_code(), 2)
	assert_true(process.has_said('--seats: "3" is not one of 4'), process.output)


func test_the_apps_own_scripts_pass_the_check():
	for game in ["crazy-eights", "gin-rummy"]:
		var rules = Games.TableGames.make(game)
		assert_eq(rules.check(rules.max_seats, 3), PackedStringArray())
