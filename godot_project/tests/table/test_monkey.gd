extends "res://tests/support/table.gd"
## Random input, frees, reparenting, pauses and resizes, with the table checked after each step.
##
## `BAIZE_MONKEY_STEPS` and `BAIZE_MONKEY_SEED` ask for a longer or another run.

const KEYS := [KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_ENTER, KEY_ENTER, KEY_ESCAPE, KEY_TAB]
const CASCADE := """extends Pile
func _get_drag_group(item):
	return get_items().slice(get_items().find(item))
"""

var history: MoveHistory
var cascade: GDScript
var layer: CanvasLayer
var drops := 0


func test_the_table_stays_whole():
	var steps := maxi(OS.get_environment("BAIZE_MONKEY_STEPS").to_int(), 3000)
	time_limit = maxf(time_limit, steps / 20.0)
	seed(OS.get_environment("BAIZE_MONKEY_SEED").to_int())
	cascade = compile(CASCADE)
	layer = add(CanvasLayer.new())
	history = add(MoveHistory.new())
	for step in steps:
		replenish()
		if randf() < 0.7:
			await play()
		else:
			meddle()
		await frames()
		if not assert_eq(disagreement(), "", "step %d" % step):
			return
	assert_gt(drops, steps / 300.0, "the monkey should get some drops in")

	get_tree().paused = false
	release_pointers()
	await key(KEY_ESCAPE)
	await mouse.move(Vector2(-50, -50))
	await assert_whole()
	for item in items():
		assert_eq(item.state, Card.STATE_IDLE)


func items() -> Array:
	return get_tree().get_nodes_in_group("baize_items")


func anywhere() -> Vector2:
	return Vector2(randf(), randf()) * (get_viewport().get_visible_rect().size + Vector2(40, 40))


func replenish() -> void:
	for missing in 6 - pools().size():
		var pool: Control = [Pool, Hand, Pile, Grid, cascade].pick_random().new()
		if pool.get_script():
			pool.stack_offset = Vector2(0, 25)
		pool.accepts_flings = randf() < 0.5
		pool.reorderable = randf() < 0.5
		pool.facing = randi() % 3
		pool.hover_to_front = randf() < 0.4
		pool.max_selected_items = [0, 0, 1, 3].pick_random()
		pool.uniform_item_size = Vector2(80, 112) * int(randf() < 0.2)
		if pool is Grid:
			pool.columns_fit_width = randf() < 0.3
		pool.item_dropped.connect(func(_item, _from): drops += 1)
		pool.item_added.connect(answer)
		place(pool, anywhere() * 0.7, 3)
	for missing in 25 - items().size():
		var item: Control = Item.new() if randf() < 0.2 else card()
		item.zoom_scale = [1.0, 2.0].pick_random()
		item.drag_mode = randi_range(1, 2) if randf() < 0.15 else 0
		item.drag_started.connect(answer.bind(item))
		if not pools().pick_random().add_item(item):
			add(item)


func answer(item: Control) -> void:
	if randf() < 0.05:
		pools().pick_random().add_item(item)


func play() -> void:
	var pointer: Pointer = [mouse, mouse, finger(0), finger(1)].pick_random()
	# With nothing to focus the engine searches, and it logs errors among flipped controls.
	if randf() < 0.15 and not get_tree().paused:
		await key(KEYS.pick_random())
	elif not pointer.is_down:
		await pointer.press(items().pick_random())
	elif randf() < 0.5:
		await pointer.move(pools().pick_random() if randf() < 0.7 else anywhere(), randi() % 2 + 1)
	else:
		pointer.set_down(false, randf() < 0.1)


func meddle() -> void:
	var item: Control = items().pick_random()
	var pool: Control = pools().pick_random()
	var deeds := [
		item.free,
		item.queue_free,
		pool.shuffle,
		pool.add_item.bind(item, 0),
		pool.deal_to.bind(pools().pick_random(), 3, 0.05),
		history.undo,
		history.redo,
		func(): item.pose_rotation = randf() * TAU,
		item.cancel_player_drags,
		pool.choose_items.bind(1, 2),
		item.reparent.bind(stage),
		func(): item.reparent(pool if pool is not Grid else stage),
		func(): pool.reparent(stage if randf() < 0.8 else layer),
		func(): pool.get_children().slice(0, 1).map(pool.move_child.bind(-1)),
		pool.free if randf() < 0.2 else pool.show,
		func(): pool.rotation = randf() * TAU,
		func(): pool.scale = Vector2([1, 1, 1, -1, 0.5].pick_random(), 1),
		func(): pool.size = anywhere() / 2,
		func(): pool.visible = randf() < 0.9,
		func(): item.interactive = randf() < 0.9,
		func(): item.size = Vector2(100, 140) * randf_range(0.5, 1.5),
		func(): get_tree().paused = randf() < 0.1,
		func(): get_tree().root.size = Vector2i(randi_range(400, 1400), randi_range(400, 900)),
		func(): get_tree().root.propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT),
	]
	var before := items()
	deeds.pick_random().call()
	# An undo can take an item off the table. The engine logs an error for any control that is
	# outside the tree while a finger is down on it.
	for each in before:
		if is_instance_valid(each) and not each.get_parent():
			add(each)
