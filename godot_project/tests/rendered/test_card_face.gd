extends "../cards/effects_case.gd"
## BaizeCardFace, checked from pixels.

const ART := "res://addons/baize/starters/deck_builder/art/%s.svg"
const SHEET := """name,type,cost,attack,health,damage,description,icon
Jab,Attack,1,,,6,Deal {damage} damage.,jab
Mire Toad,Creature,3,2,5,,Block. It cannot be moved.,mire_toad
The Last Lamplighter of the Marsh,Power,10,,,4,"%s",lamplighter
Lamp Oil,,,,,,,lamp_oil
"""
const LONG := "Whenever you draw, deal {damage} damage to each enemy that has no Block. "

var rows := []


func before_each():
	super()
	add(ColorRect.new()).set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	stage.get_child(-1).color = Color("1d3b33")
	var lines := (SHEET % LONG.repeat(3)).split("\n", false)
	for index in range(1, lines.size()):
		var cut := lines[index].rsplit(",", true, 1)
		lines[index] = cut[0] + "," + ART % cut[1]
	cards.parse_sheet("\n".join(lines).to_utf8_buffer())
	var face := BaizeCardFace.new()
	face.glossary = load("res://addons/baize/starters/deck_builder/keywords.cards.csv")
	cards.dealt_card_scene = PackedScene.new()
	cards.dealt_card_scene.pack(face)
	face.free()
	for top in [30, 370]:
		var row := Grid.new()
		row.rows = 1
		row.columns = 4
		row.spacing = Vector2(24, 0)
		row.uniform_item_size = Vector2(220, 308)
		row.position = Vector2(164, top)
		rows.append(add(row))
		cards.fill(row)
	skip_drawing()


func shot(title := "") -> Image:
	await seconds(1.0)
	var image := await screenshot(title)
	skip_drawing()
	return image


func shows(image: Image, card: Card, color: Color) -> bool:
	var pixels := image.get_region(card.get_face().get_rules_label().get_global_rect())
	for at in pixels.get_width() * pixels.get_height():
		var found := pixels.get_pixel(at % pixels.get_width(), at / pixels.get_width())
		if Vector3(found.r - color.r, found.g - color.g, found.b - color.b).length() < 0.03:
			return true
	return false


func night() -> Theme:
	var theme := Theme.new()
	for item in [["frame", "15121f", 14], ["text_panel", "2a2440", 4], ["cost_badge", "b3541e", 6]]:
		var style := StyleBoxFlat.new()
		style.bg_color = Color(item[1])
		style.set_corner_radius_all(item[2])
		theme.set_stylebox(item[0], "BaizeCardFace", style)
	theme.set_color("text_color", "BaizeCardFace", Color("ece6ff"))
	theme.set_color("keyword_color", "BaizeRulesText", Color.CYAN)
	return theme


func test_a_theme_restyles_the_face_and_faces_share_one_draw_call():
	rows[1].theme = night()
	var image := await shot("card_faces")
	var kind := Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	assert_eq(get_viewport().get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, kind) - 1, 1)
	var edge: Vector2 = rows[1].get_item(0).global_position + Vector2(6, 120)
	assert_near(image.get_pixelv(edge), Color("15121f"), 0.01)
	assert_eq(rows.map(func(row): return shows(image, row.get_item(1), Color.CYAN)), [false, true])


func test_a_number_is_coloured_while_it_differs_from_the_printed_one():
	var card: Card = rows[0].get_item(0)
	for case in [[9, [true, false]], [4, [false, true]], [6, [false, false]]]:
		card.values.damage = case[0]
		var image := await shot()
		var inks := [Color("0b7a2b"), Color("c4162a")]
		assert_eq(inks.map(func(ink): return shows(image, card, ink)), case[1])
	card.values.merge({description = "Costs {cost}.", cost = 0})
	rows[0].get_item(1).values = {attack = 4, health = 1}
	assert_true(shows(await shot("card_faces_changed"), card, Color("0b7a2b")))
