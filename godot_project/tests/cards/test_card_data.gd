extends "res://tests/support/case.gd"

const PAIR := preload("fixtures/pair.tres")
const ICON := preload("res://addons/baize/icons/card.svg")


func half(title, role, rank):
	var data := CardData.new()
	data.name = title
	data.card_role = role
	data.rank = rank
	return data


func shown(face, type, property):
	return face.find_children("*", type, true, false).map(func(node): return node.get(property))


func test_a_dual_card_loads_from_a_file():
	assert_eq([PAIR.rank, PAIR.attack.name, PAIR.defense.short_name], [2, "Sword", "Wall"])
	assert_eq(PAIR.attack.card_role, CardData.ROLE_ATTACK)
	assert_eq(PAIR.attack.effect_script, preload("fixtures/strike.gd"))
	assert_eq(PAIR.get_warnings(), [])


func test_every_field_survives_saving():
	var data = half("Axe", CardData.ROLE_ATTACK, 3)
	var fields = {
		id = "axe",
		short_name = "A",
		description = "One\nTwo",
		icon = ICON,
		effect_script = PAIR.attack.effect_script,
		extra_data = PackedStringArray(["1", "x"]),
		properties = {"cost": 2},
	}
	for field in fields:
		data.set(field, fields[field])
	ResourceSaver.save(data, "user://axe.tres")
	var loaded = ResourceLoader.load("user://axe.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	for field in fields.keys() + ["name", "rank", "card_role"]:
		assert_eq(loaded.get(field), data.get(field), field)
	assert_eq(CardData.new().properties, {})


func test_the_constructor_warns_of_ranks_and_roles():
	expect_warning("the ranks differ")
	expect_warning('the defense half "Bow" does not have the defense role')
	var role: CardData.Role = CardData.ROLE_ATTACK
	var dual := DualCardData.create(half("Axe", role, 1), half("Bow", role, 2))
	assert_eq(dual.get_warnings().size(), 2)


func test_setting_a_bad_half_warns():
	expect_warning("the ranks differ")
	var dual = PAIR.duplicate()
	dual.attack = half("Axe", CardData.ROLE_ATTACK, 1)
	await frames(2)


func test_changing_both_halves_in_turn_is_quiet():
	var dual = PAIR.duplicate()
	dual.attack = half("Axe", CardData.ROLE_ATTACK, 1)
	dual.defense = half("Moat", CardData.ROLE_DEFENSE, 1)
	await frames(2)
	assert_eq(dual.rank, 1)


func test_the_face_shows_names_icons_rank_and_stats():
	var dual = PAIR.duplicate(true)
	dual.attack.icon = ICON
	dual.defense.icon = ICON
	var face = add(DualCardFace.new())
	face.initialize(dual)
	assert_eq(shown(face, "Label", "text"), ["Sword", "7", "Wall", "9", "2"])
	assert_eq(shown(face, "TextureRect", "texture"), [ICON, ICON])

	dual.attack.properties = {"hidden": 1, "cost": 4}
	face.stat_icons["cost"] = ICON
	face.initialize(dual)
	assert_eq(shown(face, "Label", "text"), ["Sword", "4", "Wall", "2"])


func test_the_face_dims_the_half_that_is_not_active():
	var face = add(DualCardFace.new())
	face.initialize(PAIR)
	face.active_half = CardData.ROLE_DEFENSE
	var labels = face.find_children("*", "Label", true, false)
	assert_lt(labels[0].get_parent().modulate.v, 0.5)
	assert_eq(labels[2].get_parent().modulate, Color.WHITE)


func test_the_face_refuses_other_resources():
	expect_error("not a Curve")
	add(DualCardFace.new()).initialize(Curve.new())


func test_the_face_lies_the_same_in_a_right_to_left_locale():
	var scene = PackedScene.new()
	scene.pack(add(DualCardFace.new()))
	var locale = TranslationServer.get_locale()
	var places = []
	for is_rtl in [false, true]:
		TranslationServer.set_locale("ar" if is_rtl else "en")
		stage.layout_direction = (
			Control.LAYOUT_DIRECTION_RTL if is_rtl else Control.LAYOUT_DIRECTION_LTR
		)
		var card = add(Card.new())
		card.face_scene = scene
		card.data = PAIR
		await frames(2)
		var parts = card.get_face().find_children("*", "Control", true, false)
		var to_card = card.get_global_transform().affine_inverse()
		places.append(parts.map(func(part): return to_card * part.get_global_rect()))
	TranslationServer.set_locale(locale)
	assert_gt(places[0].size(), 10)
	assert_eq(places[1], places[0])
