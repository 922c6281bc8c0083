extends "res://tests/support/table.gd"
## Scripts that free, move and override things at the worst moment.

const HOOKED := """extends Hand
var mischief = func(_hook): pass
func _can_accept(_items):
	mischief.call("_can_accept")
	return true
func _can_take(_item):
	mischief.call("_can_take")
	return true
func _get_drag_group(item):
	mischief.call("_get_drag_group")
	return [item]
func _get_target_transform(index, _count):
	mischief.call("_get_target_transform")
	return Transform2D(0, Vector2(60 + 110 * index, 80))
func _adjust_item_transform(_item, _index, _count, built_in):
	mischief.call("_adjust_item_transform")
	return built_in
"""
const OVERRIDES := """
func _ready(): pass
func _process(_delta): pass
func _gui_input(_event): pass
func _input(_event): pass
func _enter_tree(): pass
func _notification(_what): pass
func _draw(): pass
"""


func test_freeing_cards_and_pools_at_any_moment():
	for moment in ["resting", "dragged", "flying", "its destination"]:
		for method in ["free", "queue_free"]:
			var hand := place(Hand.new(), Vector2(300, 500), 3)
			var pile := place(Pile.new(), Vector2(600, 50))
			var removed := record(hand.item_removed)
			await settle()
			var item: Card = hand.get_item(1)
			if moment != "resting":
				await mouse.carry(item, pile)
			if moment in ["flying", "its destination"]:
				await mouse.release()
			(pile if moment == "its destination" else item).call(method)
			await mouse.release()
			await assert_whole(moment)
			assert_eq([ranks(hand), removed.size()], [[2, 4], 1], moment)
			assert_near(centre_of(hand.get_item(1)).x - centre_of(hand.get_item(0)).x, 70, 0.1)
			var next := place(Pile.new(), Vector2(1000, 50))
			await mouse.drag(hand.get_item(1), next)
			assert_eq(ranks(next), [4], moment)
			for pool in pools():
				pool.free()


## Plays a little of everything, so that every signal and hook of `hand` and `item` fires.
func exercise(hand, other, closed, item):
	var steps := [
		func(): await mouse.tap(item),
		func(): await seconds(0.35),
		func(): await mouse.double_tap(item),
		func(): await mouse.drag(item, closed, 2),
		func(): hand.add_item(item),
		func(): await mouse.fling(item, (centre_of(other) - centre_of(item)) * 5, 3),
		func(): item.face_up = false,
		func(): hand.add_item(item),
		func(): await mouse.drag(other.get_top_item() if other.get_top_item() else item, hand, 2),
		func(): hand.add_item(item),
		func(): hand.choose_items(1, 1),
		func(): hand.set_item_selected(item, true),
		func(): item.drag_mode = Card.DRAG_MODE_TARGET,
		func(): item.aim_groups = ["baize_pools"],
		func(): await mouse.drag(item, closed, 2),
	]
	for step in steps:
		if not [hand, other, closed, item].all(is_instance_valid):
			return
		await step.call()
		await frames(2)


func test_mischief_in_every_signal_and_hook():
	ProjectSettings.set_setting("baize/motion/reduced", true)
	var script := compile(HOOKED)
	var moments := ["_can_accept", "_can_take", "_get_drag_group", "_get_target_transform"]
	moments.append("_adjust_item_transform")
	for kind in ["Card", "Hand"]:
		moments += ClassDB.class_get_signal_list(kind, true).map(
			func(each): return kind + "." + each.name
		)
	for moment in moments:
		for deed in [
			"move", "shuffle", "query", "remove", "free cards", "free others", "free later"
		]:
			var hand := place(script.new(), Vector2(300, 500), 4)
			hand.hover_to_front = true
			var other := place(Pile.new(), Vector2(310, 30), 2)
			other.accepts_flings = true
			var closed := place(Hand.new(), Vector2(700, 20))
			closed.accepts_drops = false
			var item: Card = hand.get_item(0)
			await frames(2)
			var emitter: Node = closed if moment == "Hand.drop_refused" else hand
			emitter = item if moment.begins_with("Card") else emitter
			var done := []
			var misbehave := func(..._arguments):
				if done.is_empty():
					done.append(true)
					commit(deed, [emitter] if moment.begins_with("Hand") else [emitter, item])
			if moment.begins_with("_"):
				hand.mischief = func(hook): return misbehave.call() if hook == moment else null
			else:
				emitter.connect(moment.get_slice(".", 1), misbehave, CONNECT_ONE_SHOT)
			await exercise(hand, other, closed, item)
			assert_true(not done.is_empty(), moment + " never came")
			await assert_whole("%s in %s" % [deed, moment])
			for pool in pools():
				pool.free()


## The engine itself forbids freeing a node at once while it emits or runs.
func commit(deed: String, busy: Array) -> void:
	var items := get_tree().get_nodes_in_group("baize_items")
	for pool in pools():
		match deed:
			"shuffle":
				pool.shuffle()
			"query":
				pool.update_target_positions()
				pool.is_settled()
				items.map(pool.can_accept)
			"free others":
				if pool not in busy and not busy.any(pool.is_ancestor_of):
					pool.free()
			"free later":
				pool.queue_free()
	for item in items.filter(is_instance_valid):
		if deed == "move":
			pools()[1].add_item(item, 0)
		elif deed == "remove":
			item.owner_pool.remove_item(item)
			item.queue_free()
		elif deed == "free cards" and item not in busy:
			item.free()


func test_handlers_hear_of_changes_in_order():
	var piles := range(3).map(func(index): return place(Pile.new(), Vector2(200 * index, 0)))
	var item := card()
	piles[0].add_item(item)
	var heard := []
	for index in 3:
		piles[index].item_added.connect(func(_item): heard.append("+%d" % index))
		piles[index].item_removed.connect(func(_item): heard.append("-%d" % index))
	piles[0].item_removed.connect(piles[2].add_item)
	piles[1].add_item(item)
	assert_eq(heard, ["-0", "+1", "-1", "+2"])


func test_endless_handlers_and_wrong_answers_are_errors():
	var left := place(Pile.new(), Vector2.ZERO)
	var right := place(Pile.new(), Vector2(300, 0))
	left.item_added.connect(right.add_item)
	right.item_added.connect(left.add_item)
	expect_error("keep setting each other off")
	left.add_item(card())

	var wrong := "extends Pool\nfunc _can_accept(_items):\n\treturn 'yes'\n"
	wrong += "func _get_target_transform(_index, _count):\n\treturn Vector2.ONE"
	var pool := place(compile(wrong).new(), Vector2(0, 300), 3)
	expect_error("must return a bool, not String")
	expect_error("must return a Transform2D, not Vector2")
	assert_false(pool.can_accept(pool.get_top_item()))
	pool.sort_items(func(_a, _b): return "maybe")
	expect_error("keeps calling itself")
	pool.accept_rule = func(items): return pool.can_accept(items[0])
	assert_false(pool.can_accept(pool.get_top_item()))
	await settle()
	assert_eq([disagreement(), ranks(pool)], ["", [2, 3, 4]])


func test_scripts_that_override_the_callbacks_leave_the_nodes_working():
	for kinds in [["Pool", "Item"], ["Hand", "Card"], ["Pile", "Card"], ["Grid", "Item"]]:
		var pool_script := compile("extends " + kinds[0] + OVERRIDES)
		var from := place(pool_script.new(), Vector2(20, 20))
		var to := place(pool_script.new(), Vector2(640, 400))
		var item: Control = compile("extends " + kinds[1] + OVERRIDES).new()
		from.add_item(item)
		await settle()
		await mouse.drag(item, to)
		await assert_whole()
		assert_eq(item.owner_pool, to, str(kinds))
		from.free()
		to.free()
