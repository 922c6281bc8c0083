extends "res://tests/app/app_case.gd"
## What Continue offers, and what giving a game up does to the statistics.


func losses(tally):
	return app.statistics.get_tally(tally).lost


func move(game):
	match game:
		Games.FREECELL:
			await finger().double_tap(part("Columns").get_child(0).get_top_item())
		Games.MIRROR_SIEGE:
			app.table.play(app.table.hand.cards[0], 0)
		Games.TRICKS:
			for turn in 2:
				app.table.manager.play(app.table.manager.get_legal_moves()[0])
				await frames(2)
				await my_turn()
	await seconds(1.0)


func replace_from_the_front_door(tile):
	await show_page("home")
	await click(tile, finger())
	await click("New", finger())
	if not app.table:
		await click("Play", finger())
	await seconds(1.5)


func continue_from_the_front_door():
	await show_page("home")
	if assert_true(control("Continue").visible):
		await click("Continue", finger())


func test_a_restarted_deal_and_a_newly_chosen_one_are_continued():
	await launch()
	await play(Games.FREECELL)
	var deal = app.table.deal_number
	await move(Games.FREECELL)
	app.table.restart()
	await continue_from_the_front_door()
	assert_eq([app.table.deal_number, part("MovesLabel").text], [deal, "0 moves"])
	app.table.deal(617)
	await continue_from_the_front_door()
	assert_eq(app.table.deal_number, 617)


func test_a_new_run_replaces_the_old_one_before_its_first_move():
	save_siege()
	await launch()
	await replace_from_the_front_door("MirrorSiege")
	var run = app.table.run.save()
	await continue_from_the_front_door()
	assert_eq([app.table.run.get_stage(), app.table.run.save()], [1, run])


func test_a_new_match_replaces_the_old_one_before_its_first_move():
	await launch()
	await play(Games.TRICKS)
	await move(Games.TRICKS)
	Preferences.choose("variant", "saat-aath")
	await replace_from_the_front_door("Tricks")
	await continue_from_the_front_door()
	assert_eq(app.table.manager.rules.title, "Saat Aath")


func test_replacing_a_begun_game_is_one_loss_and_leaving_it_is_none():
	await launch()
	var tiles = {
		Games.FREECELL: "FreeCell", Games.MIRROR_SIEGE: "MirrorSiege", Games.TRICKS: "Tricks"
	}
	for game in tiles:
		var before = losses("all")
		await play(game)
		await replace_from_the_front_door(tiles[game])
		assert_eq(losses("all"), before, "before a move in " + game)
		await move(game)
		await continue_from_the_front_door()
		assert_eq(losses("all"), before, "leaving " + game)
		if game == Games.TRICKS:
			Preferences.choose("variant", "saat-aath")
			Preferences.choose("opponent", "random")
		await replace_from_the_front_door(tiles[game])
		assert_eq(losses("all"), before + 1, game)
	for tally in ["freecell", "mirror-siege", "grid-trumps", "against-classic"]:
		assert_eq(losses(tally), 1, tally)


func test_freecells_dialog_counts_a_deal_that_is_given_up_in_the_same_way():
	await launch()
	await play(Games.FREECELL)
	for expected in [0, 1]:
		await finger().tap(part("NewDeal"))
		await seconds(0.5)
		await finger().tap(part("Play"))
		await seconds(1.5)
		assert_eq([losses("freecell"), app.statistics.count_played("all")], [expected, expected])
		await move(Games.FREECELL)
