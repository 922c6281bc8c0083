extends "res://tests/support/case.gd"
## What the tests of items and pools share.


func place(pool: Control, at: Vector2, cards := 0, parent: Node = null) -> Control:
	pool.position = at
	(parent if parent else stage).add_child(pool)
	for index in cards:
		pool.add_item(card(2 + index % 13))
	return pool


func card(rank := 14, suit := Card.SUIT_HEARTS) -> Card:
	var made := Card.new()
	made.suit = suit
	made.rank = rank
	return made


func zone(at: Vector2, size: Vector2, parent: Node = null) -> Control:
	var pool := Pool.new()
	pool.size = size
	return place(pool, at, 0, parent)


func compile(source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	script.reload()
	return script


func pools() -> Array:
	return get_tree().get_nodes_in_group("baize_pools")


func ranks(pool: Control) -> Array:
	return pool.get_cards().map(func(each): return each.rank)


func settle() -> void:
	await frames()
	var items := get_tree().get_nodes_in_group.bind("baize_items")
	await until(func(): return items.call().all(func(item): return item.is_settled()))
	await frames()


## What is out of step between the lists, the parents and the draw order; empty if nothing.
func disagreement() -> String:
	var seen := {}
	for pool in pools():
		var items: Array = pool.get_items()
		if (
			items
			!= pool.get_children().filter(func(child): return child.is_in_group("baize_items"))
		):
			return "the children of %s are not its list" % pool
		if items.size() != pool.get_item_count():
			return "%s miscounts" % pool
		for item in items:
			if item in seen or item.owner_pool != pool or not item.position.is_finite():
				return "%s is out of step with %s" % [item, pool]
			seen[item] = true
	for item in get_tree().get_nodes_in_group("baize_items"):
		if item.owner_pool != null and item not in seen:
			return "%s is missing from its pool's list" % item
	return ""


## Waits for rest, and checks that the table is whole and that every item is in its place.
func assert_whole(message := "") -> void:
	await settle()
	assert_eq(disagreement(), "", message)
	for pool in pools():
		pool.update_target_positions()
		assert_true(pool.is_settled(), "an item was out of place " + message)


## Makes a scene of a node, and frees the node.
func pack(root: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
