extends "res://tests/support/table.gd"
## Runs the snippets of the toolkit's three pages, taken from the pages.

const Page := preload("page.gd")

var page := Page.new("toolkit.md")


func before_each():
	page.text += Page.new("hands-and-boards.md").text + Page.new("looks.md").text


func test_every_snippet_compiles():
	assert_gt(page.list_code().size(), 20)
	for code in page.list_code():
		assert_true(script_of(code).can_instantiate(), code)


func test_the_cascade_gives_and_takes_groups():
	var piles := [snippet("_get_drag_group"), snippet("_get_drag_group")]
	for index in 2:
		piles[index].stack_offset = Vector2(0, 40)
		place(piles[index], Vector2(100 + 300 * index, 100), 3 + index)
	await settle()
	await mouse.drag(Vector2(150, 150), piles[1])
	assert_eq(ranks(piles[0]), [2, 3, 4], "a three does not go on a five")
	piles[1].get_top_item().free()
	await settle()
	await mouse.drag(Vector2(150, 150), piles[1])
	assert_eq(ranks(piles[1]), [2, 3, 4, 3, 4])


func test_a_deal_is_awaited_and_a_redraw_is_one_step():
	var history: MoveHistory = add(MoveHistory.new())
	var deck := place(Pile.new(), Vector2(100, 100), 20)
	var discard := place(Pile.new(), Vector2(300, 100))
	var hands: Array[Hand] = [place(Hand.new(), Vector2(100, 400))]
	await add(snippet("func deal_round")).deal_round(deck, hands)
	assert_true(hands[0].is_settled())
	var dealt := hands[0].get_items()
	await add(snippet("func redraw")).redraw(history, hands[0], discard, deck)
	assert_eq([discard.get_item_count(), deck.get_item_count()], [5, 10])
	history.undo()
	assert_eq(hands[0].get_items(), dealt)


func test_a_spell_hits_a_monster_and_is_discarded():
	var spell: Card = place(Hand.new(), Vector2(100, 400), 1).get_item(0)
	var discard := place(Pile.new(), Vector2(900, 400))
	var monster: Panel = add(Panel.new())
	monster.size = Vector2(200, 200)
	monster.add_to_group("monsters")
	monster.set_meta("health", 10)
	add(snippet("func make_spell")).make_spell(spell, discard)
	spell.aim_arrow_scene = pack(snippet("func update_arrow"))
	await settle()
	await mouse.drag(spell, monster)
	assert_eq([monster.get_meta("health"), spell.owner_pool], [4, discard])


func test_a_stock_goes_round_and_is_saved_and_shown():
	var stock := place(Pile.new(), Vector2(100, 100), 3)
	var waste := place(Pile.new(), Vector2(300, 100))
	add(snippet("func make_stock")).make_stock(stock, waste)
	for tap in 5:
		await settle()
		await mouse.tap(stock)
	assert_eq([ranks(stock), ranks(waste)], [[2, 3], [4]])
	var saving: Node = add(snippet("func save_table"))
	var store := SaveStore.create("user://table.json", "test")
	var both: Array[Control] = [stock, waste]
	saving.save_table(store, both)
	stock.deal_to(waste, 2)
	saving.load_table(store, both, null)
	var scroll: ScrollContainer = add(ScrollContainer.new())
	add(snippet("func show_deck")).show_deck(scroll, stock)
	assert_eq(ranks(scroll.get_child(0)), [2, 3])


func test_the_pixel_theme_has_only_items_that_are_documented():
	var listed := " ".join(page.list_rows("| Type | Item |").map(func(row): return row[1]))
	var theme: Theme = load("res://addons/baize/themes/pixel.tres")
	for type in theme.get_type_list():
		for kind in Theme.DATA_TYPE_MAX:
			for item in theme.get_theme_item_list(kind, type):
				assert_has(listed, item)


func test_the_page_lists_the_uniforms_of_the_shader():
	var shader: Shader = load("res://addons/baize/shaders/shadow_tilt.gdshader")
	var listed := []
	for row in page.list_rows("| Uniform |"):
		listed.append_array(row[0].split(", "))
	assert_eq(listed, shader.get_shader_uniform_list().map(func(uniform): return uniform.name))


func snippet(containing: String) -> Node:
	return script_of(page.list_code().filter(func(code): return containing in code)[0]).new()


func script_of(code: String) -> GDScript:
	return compile(code if "extends " in code else "extends Node\n" + code)
