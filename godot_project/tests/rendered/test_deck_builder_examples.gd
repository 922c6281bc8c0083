extends "res://tests/support/table.gd"
## Plays the two short examples. With `BAIZE_RECORD` set, every third frame is saved as well.

var table: Control
var title := ""


func open(example: String):
	title = example
	time_limit = 900.0
	seed(1092)
	var source := FileAccess.get_file_as_string("res://examples/%s/%s.gd" % [title, title])
	assert_lt(source.count("\n"), 80)
	table = add(load("res://examples/%s/%s.tscn" % [title, title]).instantiate())
	skip_drawing()
	if OS.has_environment("BAIZE_RECORD"):
		film()
	await mouse.move(Vector2(900, 400))
	await seconds(1.3)


func film():
	for frame in 10000:
		if not is_instance_valid(table):
			return
		await screenshot("film_%s_%04d" % [title, frame])
		skip_drawing()
		await frames(3)


func look(moment: String):
	await screenshot("example_%s_%s" % [title, moment])
	skip_drawing()


func node(unique: String) -> Control:
	return table.get_node("%" + unique)


func go(to: Variant):
	await mouse.move(to, 14)
	await seconds(0.15)


func click(on: Variant):
	await go(on)
	await mouse.tap(mouse.position)


func haul(from: Variant, to: Variant, moment := ""):
	await go(from)
	await mouse.carry(mouse.position, to, 22)
	await seconds(0.2)
	if moment:
		await look(moment)
	await mouse.release()
	await seconds(0.7)


func test_poker():
	await open("poker")
	var hand := node("Hand")
	await click(node("BySuit"))
	await seconds(0.6)
	await click(node("ByRank"))
	await seconds(0.6)
	var sorted := ranks(hand)
	sorted.sort()
	sorted.reverse()
	assert_eq(ranks(hand), sorted)
	for index in 6:
		await click(centre_of(hand.get_item(index)) - Vector2(20, 0))
	assert_eq(hand.get_selected_items(), hand.get_items().slice(0, 5))
	assert_eq(node("Kind").text, "Full house")
	await look("selected")
	await click(node("Play"))
	await until(func(): return node("Score").text != "Score 0")
	await seconds(0.4)
	await look("dissolving")
	await until(func(): return hand.get_item_count() == 8)
	assert_eq([node("Spent").get_item_count(), node("Deck").get_item_count()], [5, 39])
	await seconds(1.2)


func test_poker_knows_its_hands():
	table = load("res://examples/poker/poker.gd").new()
	var kinds := []
	for names in [
		"2C",
		"2C 2D 9H",
		"2C 2D 9H 9S",
		"2C 2D 2H 9S KS",
		"AC 2D 3H 4S 5S",
		"2S 3S 4S 5S 9S",
		"2C 2D 2H 9S 9C",
		"2C 2D 2H 2S",
		"TS JS QS KS AS"
	]:
		var make := func(word): return card("..23456789TJQKA".find(word[0]), ".CDHS".find(word[1]))
		var cards := Array(names.split(" ")).map(make)
		kinds.append(table._judge(cards))
		cards.map(func(each): each.free())
	table.free()
	assert_eq(kinds, range(9))


func test_board_row():
	await open("board_row")
	var hand := node("Hand")
	var grip := func(index): return centre_of(hand.get_item(index)) - Vector2(35, 0)
	await go(grip.call(2))
	await seconds(0.5)
	await look("hover")
	await haul(grip.call(2), node("Row"))
	await haul(grip.call(0), node("Row"))
	var stag: Card = node("Row").get_item(0)
	var fox: Card = node("Row").get_item(1)
	await haul(grip.call(0), stag)
	for counter in 2:
		await haul(node("Tray").get_top_item(), fox)
	assert_eq([stag.values.bonus, fox.values.bonus], [2, 2])
	await haul(fox.get_attached_items()[0], stag)
	assert_eq([stag.values.bonus, fox.values.bonus], [3, 1])
	await haul(centre_of(stag) + Vector2(0, 50), node("Foes").get_item(1), "aiming")
	await look("dissolving")
	await haul(centre_of(fox) + Vector2(0, 50), node("Hero"))
	await seconds(0.5)
	assert_eq([node("Foes").get_item_count(), node("Life").text], [2, "16"])
	assert_near([stag, fox].reduce(func(sum, each): return sum + each.rotation, 0.0), PI)
	await look("tapped")
	await click(centre_of(fox) - Vector2(50, 0))
	await seconds(0.5)
	assert_eq(fox.pose_rotation, 0.0)
	await click(node("Untap"))
	await click(node("Deck"))
	await seconds(0.8)
	assert_eq([stag.pose_rotation, hand.get_item_count()], [0.0, 4])
