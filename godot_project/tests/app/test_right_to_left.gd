extends "res://tests/app/app_case.gd"
## The app is laid out in the same way whichever way the system's language is written.

## A pile scatters its cards afresh in each match, by up to 2 px each way.
const SCATTER := 7.0

var locale := TranslationServer.get_locale()


func after_each():
	TranslationServer.set_locale(locale)
	super()


## Where each control that shows is, in the order of the tree.
func places():
	var shown = app.find_children("*", "Control", true, false).filter(
		func(node): return node.is_visible_in_tree() and not is_on_a_card(node)
	)
	return shown.map(func(node): return [node.name, centre_of(node).round()])


## The toolkit's own tests cover what is on a card.
func is_on_a_card(node):
	var parent = node.get_parent()
	return parent is Card or parent is DualCardFace or parent != app and is_on_a_card(parent)


func tour(language):
	TranslationServer.set_locale(language)
	forget_everything()
	save_siege()
	await launch()
	var seen = {}
	for page in PAGES:
		await show_page(page)
		await seconds(1.0)
		seen[page] = places()
	for game in Games.SCENES:
		seed(1)
		await play(game, game == Games.MIRROR_SIEGE)
		seen[game] = places()
		if game != Games.NETWORK:
			await mouse.tap(part("Help"))
			await seconds(0.5)
			seen[game + " help"] = places()
	await play(Games.MIRROR_SIEGE, true)
	app.table.end_turn()
	await until(func(): return app.table.pages.sheet, 1200)
	await seconds(1.0)
	seen.draft = places()
	app.go_home()
	return seen


func test_every_screen_and_game_lies_as_it_does_in_english():
	var english = await tour("en")
	var arabic = await tour("ar")
	for screen in english:
		if not assert_eq(arabic[screen].size(), english[screen].size(), screen):
			continue
		for index in english[screen].size():
			var wanted = english[screen][index]
			if not assert_near(
				arabic[screen][index][1], wanted[1], SCATTER, str([screen, wanted[0]])
			):
				break
