extends "res://tests/support/table.gd"
## Does what docs/pools.md says, reading the nodes, the settings and the code from the page.

const Page := preload("page.gd")

var page := Page.new("pools.md")


func test_the_table_of_the_page_plays_as_it_says():
	seed(3)
	var table = add(build())
	await settle()
	var hand: Hand = table.hand
	var discard: Pile = table.discard
	assert_eq(counts(table), [44, 7, 1])
	assert_true(hand.get_cards().all(func(each): return each.face_up))
	assert_false(table.history.can_undo())

	var top: Card = discard.get_top_item()
	var matches := func(each): return each.suit == top.suit or each.rank == top.rank
	var good: Card = hand.get_cards().filter(matches)[0]
	var bad: Card = hand.get_cards().filter(func(each): return not matches.call(each))[0]
	await mouse.drag(edge_of(bad), discard)
	await settle()
	assert_eq(bad.owner_pool, hand)
	await mouse.drag(edge_of(good), discard)
	await settle()
	assert_eq(discard.get_top_item(), good)

	await mouse.tap(table.deck)
	assert_eq(counts(table), [43, 7, 2])
	await mouse.tap(table.get_node("Undo"))
	await mouse.tap(table.get_node("Undo"))
	await settle()
	assert_eq(counts(table), [44, 7, 1])
	assert_false(table.deck.get_top_item().face_up)

	good.grab_focus()
	await key(KEY_ENTER)
	await key(KEY_ENTER)
	assert_eq(discard.get_top_item(), good)


func test_the_example_is_the_table_of_the_page():
	var built := build()
	var example: Node = load("res://examples/table/table.tscn").instantiate()
	assert_eq(example.get_script().source_code, built.get_script().source_code)
	assert_eq(example.get_child_count(), built.get_child_count())
	for row in page.list_rows("| Name | Type |").slice(1):
		var twin := example.get_node(row[0])
		assert_eq(twin.get_class(), row[1])
		for setting in row[2].split("; ", false):
			var property: String = setting.get_slice(": ", 0).to_snake_case()
			assert_eq(twin.get(property), built.get_node(row[0]).get(property), setting)
	for row in page.list_rows("| Node | Signal |"):
		assert_true(example.get_node(row[0]).is_connected(row[1], Callable(example, row[2])))
	built.free()
	example.free()


func build() -> Node:
	var root: Node
	for row in page.list_rows("| Name | Type |"):
		var node: Node = ClassDB.instantiate(row[1])
		node.name = row[0]
		for setting in row[2].split("; ", false):
			enter(node, setting.get_slice(": ", 0).to_snake_case(), setting.get_slice(": ", 1))
		if root:
			root.add_child(node)
		else:
			root = node
	root.set_script(compile("\n\n".join(page.list_code())))
	for row in page.list_rows("| Node | Signal |"):
		root.get_node(row[0]).connect(row[1], Callable(root, row[2]))
	return root


## Sets a property from the words that the inspector shows.
func enter(node: Node, property: String, words: String) -> void:
	var info: Dictionary = node.get_property_list().filter(func(p): return p.name == property)[0]
	var value: Variant = words
	match info.type:
		TYPE_BOOL:
			value = {"on": true, "off": false}[words]
		TYPE_FLOAT:
			value = words.to_float()
		TYPE_VECTOR2:
			value = str_to_var("Vector2(%s)" % words)
		TYPE_COLOR:
			value = Color(words)
		TYPE_OBJECT:
			value = load("res://addons/baize/curves/" + words)
		TYPE_INT:
			value = RegEx.create_from_string(words + r":(\d+)").search(info.hint_string)
			value = value.get_string(1).to_int()
	if property == "anchors_preset":
		node.set_anchors_preset(value)
	else:
		node.set(property, value)


func counts(table: Node) -> Array:
	return [table.deck, table.hand, table.discard].map(func(pool): return pool.get_item_count())


func edge_of(shown: Card) -> Vector2:
	return shown.get_global_transform() * Vector2(20, 50)
