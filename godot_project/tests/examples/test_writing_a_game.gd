extends "../games/game_case.gd"
## Builds the game of docs/writing-a-game.md from the page's own code and table of nodes.

const Page := preload("page.gd")

var page := Page.new("writing-a-game.md")
var table: Control


func compiled(source: String) -> GDScript:
	var script = GDScript.new()
	script.source_code = source
	assert_eq(script.reload(), OK)
	return script


func build():
	var code = page.list_code()
	table = compiled(code[4]).new()
	var rows = page.list_rows("| Node | Type")
	for row in rows:
		var node = ClassDB.instantiate(row[1])
		node.name = row[0]
		table.add_child(node)
		if row[2]:
			node.position = str_to_var("Vector2(%s)" % row[2])
			node.size = str_to_var("Vector2(%s)" % row[3])
	manager = table.get_node("Manager")
	manager.game = compiled("\n\n".join(code.slice(0, 4))).new()
	manager.seats = 4
	manager.choice_button_box = table.get_node("Choices")
	for row in rows.filter(func(each): return each[4]):
		manager.set("pools/" + row[4], NodePath("../" + row[0]))
	for seat in [1, 2, 3]:
		var bot = AiPlayer.new()
		bot.manager = manager
		bot.seat = seat
		bot.level = AiPlayer.LEVEL_EXPERT
		bot.effort = 0.005
		table.add_child(bot)
	manager.deal_seed = 4
	manager.wait_scale = 0.0
	add(table)


func test_the_first_three_steps_are_the_example():
	assert_eq("\n\n".join(page.list_code().slice(0, 3)), (Eights as GDScript).source_code)


func test_the_finished_game_is_sound_and_is_played_undone_and_resumed():
	build()
	assert_eq(manager.game.check(4, 2), PackedStringArray())
	await my_turn()
	var first = manager.get_view()
	await move()
	await my_turn()
	await mouse.tap(table.get_node("Undo"))
	await my_turn()
	assert_eq(manager.get_view(), first)

	var prompts = {}
	while await my_turn():
		var view = manager.get_view()
		table.free()
		build()
		await my_turn()
		assert_eq(manager.get_view(), view)
		prompts[table.get_node("Prompt").text.get_slice(" ", 0)] = true
		await move()
	assert_eq(prompts.size(), 2, "it was asked to play, and to name a suit")
	assert_has(["You win", "Game over"], table.get_node("Prompt").text)


func move():
	var made = record(manager.match_changed)
	if buttons():
		assert_has(["Clubs", "Pass"], buttons()[0].text)
		await mouse.tap(buttons()[0])
	else:
		var card = all_cards().filter(func(each): return each.highlighted)[0]
		await mouse.tap(card.get_global_transform() * Vector2(10, 40))
	await until(func(): return made.size() > 0)
