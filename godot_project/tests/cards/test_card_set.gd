extends "res://tests/support/case.gd"

const STRIKE := preload("fixtures/strike.gd")
const FIXTURES := "res://tests/cards/fixtures/"
const STRIKE_PATH := FIXTURES + "strike.gd"


func write(path, text):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func test_each_kind_of_sheet_is_imported():
	var workbooks := ["excel.cards.xlsx", "open.cards.ods"]
	for file in ["comma.cards.csv", "tab.cards.tsv", "list.cards.json"] + workbooks:
		var cards: CardSet = load(FIXTURES + file)
		var sword = cards.get_card_data("sword-1")
		assert_eq([sword.name, sword.rank, sword.properties], ["Sword", 1, {"cost": 2}], file)
		assert_eq(sword.extra_data, ["5", "4"])
		assert_eq(sword.effect_script, STRIKE)
		assert_eq(sword.icon, load("res://addons/baize/icons/card.svg"))
		assert_eq(cards.get_card_data("guard-1").attack, sword)
		assert_eq([cards.get_copy_count("guard-1"), cards.get_deck().size()], [3, 4])
		assert_eq(cards.get_card_data("nothing"), null)


func test_the_importer_leaves_other_files_alone():
	assert_false(FileAccess.file_exists(FIXTURES + "flashcards.json.import"))
	assert_true(load(FIXTURES + "flashcards.json") is JSON)


func test_a_sheet_read_at_run_time_names_only_registered_effects():
	var cards := CardSet.new()
	var sheet := "name,effect_script\nA,strike\nB,%s" % STRIKE_PATH
	cards.register_effect("strike", STRIKE)
	assert_false(cards.parse_sheet(sheet.to_utf8_buffer()))
	assert_eq(cards.get_errors().size(), 1)
	assert_has(cards.get_errors()[0], "row 3, column 2 (effect_script): res://")
	assert_eq(cards.cards, [])

	cards.register_effect(STRIKE_PATH, STRIKE)
	assert_true(cards.parse_sheet(sheet.to_utf16_buffer()))
	assert_eq([cards.get_card_data("b").effect_script, cards.get_errors().size()], [STRIKE, 0])
	expect_error("extends CardAction")
	cards.register_effect("test", get_script())


func test_icons_at_run_time_are_pictures_beside_the_sheet():
	write("user://mod/deck.csv", "name,icon\nA,a.png")
	Image.create_empty(4, 2, false, Image.FORMAT_RGBA8).save_png("user://mod/a.png")
	var cards := CardSet.new()
	assert_true(cards.load_sheet("user://mod/deck.csv"))
	assert_eq(cards.get_card_data("a").icon.get_size(), Vector2(4, 2))
	for icon in [FIXTURES + "pair.tres", "../mod/a.png", "user://mod/a.png", "missing.png"]:
		write("user://mod/deck.csv", "name,icon\nB," + icon)
		assert_false(cards.load_sheet("user://mod/deck.csv"), icon)
		assert_has(cards.get_errors()[0], "row 2, column 2 (icon)")
	assert_eq(cards.cards[0].name, "A")


func test_a_doubtful_column_is_warned_of_until_it_is_mapped():
	var cards := CardSet.new()
	var sheet := "Card Name,Qty,Mana\nImp,3,1\nOgre,2,4".to_utf8_buffer()
	assert_true(cards.parse_sheet(sheet))
	assert_eq([cards.get_deck().size(), cards.sheet_warnings.size()], [2, 1])
	assert_has(cards.sheet_warnings[0], '"Qty" looks like a count')
	cards.sheet_column_map = {count = "qty", cost = "Mana"}
	assert_true(cards.parse_sheet(sheet))
	assert_eq([cards.get_deck().size(), cards.sheet_warnings.size()], [5, 0])
	assert_eq(cards.get_card_data("ogre").properties, {"cost": 4})
	for case in [[{count = "copies"}, 'no heading "copies"'], [{count = []}, "must be Strings"]]:
		cards.sheet_column_map = case[0]
		assert_false(cards.parse_sheet(sheet))
		assert_has(cards.get_errors()[0], case[1])


func test_a_folder_of_cards_is_a_set_and_a_workbook_is_for_the_editor():
	write("user://folder/b.json", '{"name": "Ogre", "count": 2}')
	write("user://folder/a.json", '{"name": "Imp"}')
	write("user://folder/notes.txt", "No card")
	var cards := CardSet.new()
	assert_true(cards.load_sheet("user://folder"))
	assert_eq(cards.get_deck().map(func(card): return card.name), ["Imp", "Ogre", "Ogre"])
	assert_false(cards.load_sheet(FIXTURES + "excel.cards.xlsx"))
	assert_has(cards.get_errors()[0], "save it as CSV")


func test_cards_are_made_of_the_sets_scene():
	var cards := CardSet.new()
	cards.parse_sheet("name\nImp".to_utf8_buffer())
	var looks := {
		"": "DualCardFace",
		"faces/card_face.tscn": "BaizeCardFace",
		"starters/deck_builder/ui/card.tscn": "BaizeCardFace",
	}
	for path: String in looks:
		cards.dealt_card_scene = load("res://addons/baize/" + path) if path else null
		var card: Card = add(cards.create_card_node("imp"))
		await frames()
		assert_eq([card.data.name, card.get_face().get_class()], ["Imp", looks[path]])
		assert_eq(card.back_texture != null, "starters" in path)
	expect_error('no card with the id "ogre"')
	assert_eq(cards.create_card_node("ogre"), null)


func test_a_missing_or_oversized_file_is_refused():
	var cards := CardSet.new()
	assert_false(cards.load_sheet("user://nothing.csv"))
	assert_has(cards.get_errors()[0], "nothing.csv cannot be opened")
	FileAccess.open("user://huge.csv", FileAccess.WRITE).resize(17 << 20)
	assert_false(cards.load_sheet("user://huge.csv"))
	assert_has(cards.get_errors()[0], "16 MB")
	DirAccess.remove_absolute("user://huge.csv")


func test_filling_a_pool_makes_cards_that_share_data_but_not_values():
	var cards: CardSet = load(FIXTURES + "comma.cards.csv")
	var hand = add(Hand.new())
	assert_eq(cards.fill(hand), 4)
	var dealt = hand.get_cards()
	assert_eq(dealt.map(func(card): return card.data), cards.get_deck())
	assert_eq(dealt.map(func(card): return card.get_face().data), cards.get_deck())
	dealt[1].values.wounds = 2
	assert_eq([dealt[2].values, dealt[1].data.properties], [{}, {}])


func test_filling_stops_at_capacity_and_refuses_what_is_no_pool_or_card():
	var cards: CardSet = load(FIXTURES + "comma.cards.csv")
	var pile = add(Pile.new())
	pile.capacity = 2
	assert_eq(cards.fill(pile), 2)
	expect_error("only a Pool")
	assert_eq(cards.fill(stage), 0)
	expect_error("whose root is a Card")
	assert_eq(cards.fill_with(pile, preload("res://app/table/backdrop.tscn")), 0)
