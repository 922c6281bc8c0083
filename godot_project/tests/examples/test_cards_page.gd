extends "res://tests/support/table.gd"
## Does what docs/cards.md says, with the page's own code and sheet.

const Page := preload("page.gd")

var page := Page.new("cards.md")


func unindented(block: String) -> String:
	return block.dedent() if block.begins_with("   ") else block


func test_the_first_cards_play_as_the_page_says():
	var code := page.list_code().map(unindented)
	var sheet := page.text.get_slice("```csv\n", 1).get_slice("```", 0).dedent()
	var spells := CardSet.new()
	spells.register_effect("damage.gd", compile(code[0]))
	spells.register_effect("on_draw.gd", compile(code[1]))
	spells.dealt_card_scene = load("res://addons/baize/faces/card_face.tscn")
	assert_true(spells.parse_sheet(sheet.to_utf8_buffer()))
	spells.take_over_path("res://cards/spells.cards.csv")
	var root: Control = compile(code[2]).new()
	for part in [Hand.new(), Pile.new(), CardPerformer.new()]:
		part.name = part.get_class()
		root.add_child(part)
	root.get_node("Pile").position = Vector2(800, 400)
	add(root)
	var performer: CardPerformer = root.get_node("CardPerformer")
	for health in [20, 14]:
		await settle()
		await mouse.drag(root.get_node("Hand").get_top_item(), root.get_node("Pile"))
		assert_eq(root.health.ogre, health)
	await root.draw_card("spark")
	assert_eq(root.health.ogre, 12)

	var strength := CardData.new()
	strength.effect_script = compile(code[4])
	strength.properties.strength = 3
	performer.add_lasting_effect(strength, "you")
	await root.draw_card("spark")
	assert_eq(root.health.ogre, 7)


func test_all_of_its_code_compiles():
	for block: String in page.list_code().map(unindented):
		var source := block if block.begins_with("extends") else "extends Node\n" + block
		assert_true(compile(source).can_instantiate(), block)
