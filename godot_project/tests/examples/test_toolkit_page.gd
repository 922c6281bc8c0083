extends "res://tests/support/table.gd"
## Runs the snippets of docs/toolkit.md, taken from the page.

const Page := preload("page.gd")

var page := Page.new("toolkit.md")


func test_every_snippet_compiles():
	assert_gt(page.list_code().size(), 9)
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
