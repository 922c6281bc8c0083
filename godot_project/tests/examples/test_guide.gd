extends "../table_scene/scene_case.gd"
## Builds the games of docs/guide.md, table.md and decks.md from the pages' own code.

const Page := preload("page.gd")


static func compile(source: String) -> GDScript:
	var script = GDScript.new()
	script.source_code = source.trim_prefix("class_name CrazyEights\n")
	return script if script.reload() == OK else null


static func make_game() -> BaizeGame:
	return compile("\n\n".join(Page.new("guide.md").list_code())).new()


func test_the_first_three_blocks_are_the_example():
	var code = "\n\n".join(Page.new("guide.md").list_code().slice(0, 3))
	assert_eq(code, "class_name CrazyEights\n" + (Eights as GDScript).source_code)


func test_the_finished_game_is_sound_and_says_what_the_page_does():
	assert_eq(make_game().check(4, 2), PackedStringArray())
	open(make_game(), 4, {"deck_skin": riviera()})
	var said := []
	while await my_turn():
		said += texts(table) + part("Choices").get_children().map(func(it): return it.text)
		if not await tap_move():
			break
	for words in ["Name a suit", "Clubs", "Follow", "5 cards", "1 card"]:
		assert_true(words in said, words)


func test_the_script_of_the_table_page():
	open(Eights.new())
	var root = compile(Page.new("table.md").list_code()[0]).new()
	stage.remove_child(table)
	root.add_child(table)
	root.set_anchors_preset(Control.PRESET_FULL_RECT)
	add(root).play_against_experts(3)
	await my_turn()
	assert_eq([table.board.seats, table.players.get_bot(2).level], [3, AiPlayer.LEVEL_EXPERT])


func test_the_orders_of_the_decks_page():
	for row in Page.new("decks.md").list_rows("| The sheet").slice(0, 3):
		var skin := BaizeDeckSkin.new()
		skin.sheet = load("res://addons/baize/art/deck_pieces.svg")
		skin.back_picture = skin.sheet
		skin.sheet_columns = 14
		skin.sheet_rows = 5
		skin.card_order = row[1]
		assert_eq(skin.get_problems(), PackedStringArray(), row[0])
