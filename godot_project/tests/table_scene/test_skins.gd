extends "scene_case.gd"


func blank(width, height) -> Texture2D:
	return ImageTexture.create_from_image(
		Image.create_empty(width, height, false, Image.FORMAT_RGB8)
	)


func test_a_folder_is_recognised_and_gives_cards_its_shape():
	var skin := riviera()
	assert_eq([skin.get_problems(), skin.folder_pictures.size()], [PackedStringArray(), 53])
	var card = add(Card.new())
	card.deck_skin = skin
	assert_near(card.size, Vector2(100, 152), 0.01)
	skin.card_size = Vector2(200, 0)
	await frames(2)
	assert_near(card.size, Vector2(200, 304), 0.01)
	card.deck_skin = null
	assert_eq(card.size, Vector2(100, 140))
	card.size = Vector2(50, 50)
	card.deck_skin = skin
	assert_eq(card.size, Vector2(50, 50))


func test_missing_and_doubled_cards_are_named():
	var skin := riviera()
	var pictures := skin.folder_pictures
	pictures["QH.png"] = pictures["2_of_clubs.svg"]
	pictures.erase("2_of_clubs.svg")
	skin.folder_pictures = pictures
	var both := "both QH.png, which is used, and queen_of_hearts.svg"
	var doubled := "Doubled: the queen of hearts is %s." % both
	assert_eq(skin.get_problems(), [doubled, "Missing: two of clubs."])
	expect_warning("has no two of clubs")
	for copy in 2:
		var card = add(Card.new())
		card.deck_skin = skin
		card.suit = Card.SUIT_CLUBS
		card.rank = 2
		await frames(2)


func test_what_is_wrong_with_a_source_is_named():
	var skin := BaizeDeckSkin.new()
	assert_eq(skin.get_problems(), ["Set a Picture Folder or a Sheet."])
	skin.picture_folder = "res://nowhere"
	assert_eq(skin.get_problems(), ["There are no imported pictures in res://nowhere."])
	skin.sheet = blank(130, 60)
	assert_eq(skin.get_problems(), ["Missing: back."])
	skin.back_picture = blank(5, 5)
	assert_eq(
		[skin.get_problems(), skin.get_fitted_card_size()], [PackedStringArray(), Vector2(100, 150)]
	)
	skin.sheet_spacing = Vector2(50, 0)
	assert_has(skin.get_problems()[0], "leave no cards")


func test_a_saved_skin_depends_on_its_pictures():
	ResourceSaver.save(riviera(), "user://skin.tres")
	assert_eq(ResourceLoader.get_dependencies("user://skin.tres").size(), 53)
	var text = FileAccess.get_file_as_string("user://skin.tres").replace(
		RIVIERA + '"', 'res://gone"'
	)
	FileAccess.open("user://skin.tres", FileAccess.WRITE).store_string(text)
	var skin = ResourceLoader.load("user://skin.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	assert_eq([skin.picture_folder, skin.get_problems()], ["res://gone", PackedStringArray()])
	assert_eq(skin.folder_pictures.keys(), riviera().folder_pictures.keys(), "2 stays before 10")
	skin.reload_pictures()
	assert_eq([skin.picture_folder, skin.get_problems()], [RIVIERA, PackedStringArray()])


func test_a_running_game_finds_bitmaps_and_passes_over_other_files():
	var skin := BaizeDeckSkin.new()
	skin.picture_folder = "res://tests/table_scene"
	assert_eq(skin.folder_pictures.keys(), ["QH.png"])


func test_the_first_version_of_a_skin_opens():
	var skin = load("res://tests/table_scene/skin-v1.tres")
	assert_eq(
		[skin.get_problems(), skin.get_fitted_card_size().round()],
		[PackedStringArray(), Vector2(80, 110)]
	)
	skin = load("res://tests/table_scene/folder-skin-v1.tres")
	assert_eq([skin.picture_folder, skin.name_pattern], ["res://cards", "carte_*"])
	assert_eq(skin.folder_pictures.keys(), ["carte_2.png", "carte_10.png"])
	assert_false(null in skin.folder_pictures.values())


func test_a_table_keeps_its_skin_through_undo_and_loading():
	var skin := riviera()
	var is_dressed = func(card): return card.deck_skin == skin and card.size.y > 151.0
	for game in [null, Eights.new()]:
		open(game, 3, {"deck_skin": skin, "keeps_match": true, "saved_match": 1})
		await play_on(2)
		manager.undo()
		await my_turn()
		assert_true(table.board.list_cards().all(is_dressed))
		open(game, 3, {"deck_skin": skin, "keeps_match": true, "saved_match": 1})
		await my_turn()
		assert_true(manager.can_undo() and table.board.list_cards().all(is_dressed))


func test_a_bare_manager_gives_its_grids_the_skins_size():
	var grid = add(Grid.new())
	manager = Manager.new()
	manager.game = Pairs.new()
	manager.deck_skin = riviera()
	manager.set_zone_pool("grid", grid)
	add(manager)
	await until(func(): return grid.get_item_count() == 12)
	assert_near(grid.cell_size, Vector2(100, 152), 0.01)
	assert_near(grid.get_item(0).size, Vector2(100, 152), 0.01)


func test_a_deck_texture_of_another_layout_gets_one_warning():
	expect_warning("use a Deck Skin")
	var sheet := blank(130, 60)
	for copy in 3:
		add(Card.new()).deck_texture = sheet
	var card = add(Card.new())
	card.deck_texture = load("res://addons/baize/art/deck_four_color.svg")
	assert_eq(card.size, Vector2(100, 140))
