extends "res://tests/mirror_siege/siege_case.gd"

## Lane, cell, card and health.
const UNITS := [
	[0, 7, "swordsman-2", 4],
	[0, 5, "cavalier-2", 4],
	[1, 5, "ram-2", 10],
	[2, 6, "cavalier-1", 3],
	[2, 4, "swordsman-1", 5],
	[3, 5, "swordsman-1", 5],
	[3, 1, "cavalier-1", 3],
	[4, 7, "cavalier-2", 2],
	[4, 2, "swordsman-2", 7],
	[5, 4, "ram-2", 10],
]
const HAND := [
	["swordsman-2", "oil-2"],
	["ram-2", "repair-2"],
	["cavalier-1", "oil-1"],
	["swordsman-1", "archer-1"],
	["cavalier-2", "archer-2"],
]


func crowd(data):
	var cards: CardSet = load("res://games/mirror_siege/siege.cards.csv")
	data.merge({stage = 3, turn = 7, script = [{turn = 7, half = "cavalier-2", lane = 2}]}, true)
	data.drafts.resize(4)
	data.hand = HAND.map(func(pair): return {attack = pair[0], defense = pair[1]})
	data.board.castles = [{health = 24, max_health = 30}, {health = 23, max_health = 50}]
	data.board.archers = [1, 0, 2, 0, 2, 1].map(
		func(damage): return {damage = damage, range = 1} if damage else null
	)
	for lane in data.board.cells:
		lane.fill(null)
	data.board.summoned = UNITS.size()
	for id in UNITS.size():
		var unit = UNITS[id]
		var stats = cards.get_card_data(unit[2]).properties.merged({damage = 0, aura = 0})
		data.board.cells[unit[0]][unit[1]] = {
			id = id, kind = unit[2], health = unit[3], stats = stats
		}


## The colour of the middle roof of a side's keep.
func roof(image, side):
	var keep = game.field.castles[side].get_keep_area()
	return image.get_pixelv(
		game.field.global_position + keep.position + keep.size * Vector2(0.5, 0.32)
	)


# This screenshot is docs/images/mirror-siege.png.
func test_a_battle_is_drawn_in_each_sides_colour():
	skip_drawing()
	await open_fixture(crowd)
	var spot = game.field.global_position + game.field.geometry.centre_of(1, 2.0)
	await mouse.carry(game.hand.cards[4], spot)
	await frames(30)
	var image = await screenshot("mirror-siege")
	assert_gt(roof(image, 0).b, roof(image, 0).r + 0.3)
	assert_gt(roof(image, 1).r, roof(image, 1).b + 0.3)
