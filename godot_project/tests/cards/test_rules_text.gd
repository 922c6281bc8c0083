extends "effects_case.gd"

const FACE := preload("res://addons/baize/faces/card_face.tscn")
const GLOSSARY := """name,forms,description,n
Burn,Burns|Burning,Lose {n} each turn.,2
Block,,Stops it.,"""

var hand: Hand
var data: CardData
var card: Card
var label: BaizeRulesText
var translation := Translation.new()


func before_each():
	super()
	cards.dealt_card_scene = FACE
	hand = pool("Hand")
	hand.uniform_item_size = Vector2(150, 210)
	data = design("jab", "", {damage = 6, cost = 2, type = "Attack"})
	data.description = "Deal {damage}."
	card = card_in(hand, data)
	card.get_face().glossary = CardSet.new()
	card.get_face().glossary.parse_sheet(GLOSSARY.to_utf8_buffer())
	await until(card.is_settled)
	await frames(2)
	label = card.get_face().get_rules_label()


func after_each():
	TranslationServer.remove_translation(translation)
	TranslationServer.set_locale("en")


func shown(text := "") -> String:
	if text:
		data.description = text
		data.emit_changed()
	await frames(2)
	return label.get_parsed_text()


func labels(root: Node) -> Array:
	var found := root.find_children("*", "Label", true, false)
	return found.map(func(each): return each.text).filter(func(text): return text != "")


func tips() -> Array:
	var layer := card.find_child("KeywordTips", true, false)
	return labels(layer) if layer else []


func test_numbers_follow_values_properties_and_lasting_effects():
	assert_eq(await shown(), "Deal 6.")
	card.values.damage = 9
	assert_eq(await shown(), "Deal 9.")
	var effect := lasting("plus", "func _modify_damage(n):\n\treturn n + game.heard.size() + 1")
	assert_eq(await shown(), "Deal 10.")
	heard.append("a change in the game that sends no signal")
	await frames(12)
	assert_eq(await shown(), "Deal 11.")
	card.get_face().shows_modified_numbers = false
	assert_eq(await shown(), "Deal 9.")
	card.get_face().shows_modified_numbers = true
	effect.end_lasting()
	card.values.clear()
	data.properties.damage = 1.5
	data.emit_changed()
	assert_eq(await shown(), "Deal 1.5.")
	card.data = design("other", "", {damage = 3})
	card.data.description = "{Damage}!"
	assert_eq(await shown(), "3!")


func test_numbers_are_those_against_the_target_that_is_aimed_at():
	var foe: Control = add(Control.new())
	foe.size = Vector2(200, 200)
	foe.add_to_group("foes")
	card.drag_mode = Card.DRAG_MODE_TARGET
	card.aim_groups = ["foes"]
	performer.previewed_player = "Ann"
	var source := "func _modify_damage(n, d):\n\treturn n * 2 if d.target and d.player == 'Ann' else n"
	lasting("weak", source).lasting_count = 1
	await mouse.carry(card, foe)
	assert_eq(await shown(), "Deal 12.")
	await mouse.release()
	assert_eq([await shown(), lasting_ids()], ["Deal 6.", ["weak"]])


func test_a_face_shows_the_parts_that_its_card_has():
	assert_eq(labels(card), ["Jab", "Attack", "2"])
	card.values = {health = 4, attack = 1, name_suffix = "+"}
	lasting("cheap", "func _modify_cost(n):\n\treturn n - 1")
	await frames(2)
	assert_eq(labels(card), ["Jab+", "Attack", "1", "1", "4"])


func test_text_from_a_sheet_stays_text():
	var text := "[img]res://app/icon.svg[/img] [b]{{x}}[/b] {resource_name} {nope} %s {"
	data.resource_name = "secret"
	assert_eq(await shown(text), text.replace("{{x}}", "{x}"))


func test_long_text_shrinks_until_it_fits():
	var sizes := []
	for words in [2, 15, 60]:
		await shown("Strike ".repeat(words))
		sizes.append(label.get_fitted_font_size())
		assert_true(label.get_content_height() <= label.size.y)
	assert_true(sizes[0] == 15 and sizes[1] < sizes[0] and sizes[2] < sizes[1], str(sizes))


func test_keywords_explain_themselves_to_a_mouse_a_finger_and_the_keys():
	await shown("Burning foes cannot block. Sunburn. Burn!")
	var expected := ["Burn", "Lose 2 each turn.", "Block", "Stops it."]
	assert_eq(label.get_shown_keywords().map(func(entry): return entry.id), ["burn", "block"])
	await mouse.move(card)
	assert_eq(tips(), [])
	await seconds(0.5)
	assert_eq(tips(), expected)
	await mouse.carry(card, Vector2(100, 100))
	assert_eq(tips(), [])
	await mouse.release()
	await until(card.is_settled)
	await finger().press(card)
	await seconds(0.5)
	assert_eq(tips(), expected)
	await finger().release()
	await frames(4)
	assert_eq(tips(), [])
	card.grab_focus()
	await pad(JOY_BUTTON_DPAD_RIGHT)
	await seconds(0.5)
	assert_eq(tips(), expected)
	card.face_up = false
	await seconds(0.5)
	assert_eq(tips(), [])


func test_a_face_follows_the_locale():
	translation.locale = "de"
	var words := {"Jab": "Stoß", "Attack": "Angriff", "Burn": "Brand", "Burns|Burning": "brennt"}
	words["Deal {damage}. Burns."] = "Es brennt: {damage} Schaden."
	words["Stoß"] = "translated twice"
	for source in words:
		translation.add_message(source, words[source])
	TranslationServer.add_translation(translation)
	await shown("Deal {damage}. Burns.")
	TranslationServer.set_locale("de")
	assert_eq(await shown(), "Es brennt: 6 Schaden.")
	assert_eq([labels(card), label.get_shown_keywords().size()], [["Stoß", "Angriff", "2"], 1])
	assert_eq(card.find_children("*", "Label", true, false)[0].atr("Stoß"), "Stoß")


func test_the_text_works_in_a_face_of_ones_own_and_on_its_own():
	var own := BaizeRulesText.new()
	own.rules_text = "{cost} for {damage}"
	var scene := PackedScene.new()
	scene.pack(own)
	card.face_scene = scene
	own.data = data
	own.size = Vector2(200, 50)
	add(own)
	await frames(3)
	assert_eq([card.get_face().get_parsed_text(), own.get_parsed_text()], ["2 for 6", "2 for 6"])


func test_a_modifier_may_free_the_card_that_asks():
	lasting("rude", "func _modify_damage(n, d):\n\tif d.card:\n\t\td.card.free()\n\treturn n")
	await frames(3)
	assert_eq(hand.get_item_count(), 0)


func test_a_face_out_of_sight_does_no_work():
	lasting("spy", "func _modify_damage(n):\n\tgame.heard.append(n)\n\treturn n")
	card.face_up = false
	await seconds(0.5)
	heard.clear()
	await frames(30)
	assert_eq([heard, label.is_processing(), card.get_face().is_processing()], [[], false, false])


func test_a_dual_card_face_follows_emit_changed():
	var face: DualCardFace = add(DualCardFace.new())
	face.initialize(data)
	await shown("Other words")
	await frames()
	assert_has(labels(face), "Other words")
