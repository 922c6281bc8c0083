extends "res://tests/support/table.gd"

const RAISING := """extends Hand
func _adjust_item_transform(item, index, count, built_in):
	assert(get_item(index) == item and count == get_item_count())
	return built_in.translated(Vector2(0, -30 if item.rank == 3 else 0))
"""


func fan(at: Vector2, size: Vector2, cards: int) -> Hand:
	var hand := Hand.new()
	hand.size = size
	hand.rotation_curve = load("res://addons/baize/curves/rotation_fan.tres")
	hand.height_curve = load("res://addons/baize/curves/height_fan.tres")
	return place(hand, at, cards)


func is_inside(pool: Control) -> bool:
	var bounds := Rect2(Vector2.ZERO, pool.size).grow(0.1)
	return pool.get_items().all(
		func(item): return bounds.encloses(item.get_transform() * Rect2(Vector2.ZERO, item.size))
	)


func test_a_pose_survives_layouts_and_drags():
	var hand := place(Hand.new(), Vector2(300, 500), 3)
	var pile := place(Pile.new(), Vector2(600, 100))
	var item: Card = hand.get_item(2)
	await settle()
	var rest := centre_of(item)
	var tween := create_tween().set_parallel()
	tween.tween_property(item, "pose_rotation", PI / 2, 0.2)
	tween.tween_property(item, "pose_offset", Vector2(0, -20), 0.2)
	tween.tween_property(item, "pose_scale", Vector2(0.5, 0.5), 0.2)
	await tween.finished
	hand.update_target_positions()
	assert_true(hand.is_settled())
	assert_near(centre_of(item), rest - Vector2(0, 20), 0.05)
	await mouse.carry(item, pile)
	assert_near(item.rotation, PI / 2)
	await mouse.release()
	await settle()
	assert_near(centre_of(item), centre_of(pile) - Vector2(0, 20), 0.05)
	assert_eq([item.rotation, item.scale], [item.pose_rotation, Vector2(0.5, 0.5)])
	item.pose_scale = Vector2.ZERO
	item.pose_scale = Vector2.ONE
	item.pose_offset = Vector2.ZERO
	item.pose_rotation = 0.0
	assert_near(centre_of(item), centre_of(pile), 0.05)
	assert_eq([item.rotation, item.scale], [0.0, Vector2.ONE])


func test_a_tapped_card_responds_in_its_new_shape():
	var item: Card = place(Pile.new(), Vector2(600, 100), 1).get_top_item()
	item.pose_rotation = PI / 2
	await settle()
	var taps := record(item.tapped)
	await finger().tap(centre_of(item) + Vector2(0, 62))
	assert_eq(taps.size(), 0)
	await finger().tap(centre_of(item) + Vector2(62, 0))
	assert_eq(taps.size(), 1)


func test_a_copy_has_the_pose_once():
	var loose: Card = add(card())
	loose.position = Vector2(200, 200)
	loose.pose_rotation = 0.5
	loose.pose_offset = Vector2(10, 10)
	var scene := PackedScene.new()
	scene.pack(loose)
	for copy in [add(loose.duplicate()), add(scene.instantiate())]:
		assert_near(copy.rotation, 0.5)
		assert_near(copy.position, loose.position, 0.05)
		copy.pose_rotation = 0.0
		assert_near(copy.rotation, 0.0)


func test_a_hook_adjusts_the_built_in_layout():
	var plain := place(Hand.new(), Vector2(300, 100), 3)
	var hand := place(compile(RAISING).new(), Vector2(300, 400), 3)
	await settle()
	for index in 3:
		var lift: Vector2 = plain.get_item(index).position - hand.get_item(index).position
		assert_eq(lift, Vector2(0, 30 if index == 1 else 0))
	await mouse.drag(plain.get_item(2), hand.get_item(2))
	assert_eq(hand.get_item_count(), 4)


func test_a_hand_faces_any_side_and_stays_in_its_rectangle():
	for side in 4:
		var hand := fan(Vector2(300, 60), Vector2(170, 560) if side % 2 else Vector2(560, 170), 9)
		hand.table_side = side
		hand.keeps_fan_inside = true
		await settle()
		assert_true(is_inside(hand), str(side))
		assert_near(angle_difference(hand.get_item(4).rotation, side * PI / 2), 0.0)
		await mouse.drag(hand.get_item(8), hand.get_item(2))
		assert_eq(ranks(hand).find(10), 2, str(side))
		hand.free()


func test_a_hand_wraps_before_its_cards_are_slivers():
	var hand := fan(Vector2(10, 300), Vector2(340, 240), 13)
	hand.max_fan_rows = 2
	hand.keeps_fan_inside = true
	hand.curves_follow_width = true
	await settle()
	assert_true(is_inside(hand))
	assert_gt(centre_of(hand.get_item(10)).y - centre_of(hand.get_item(3)).y, 60)
	assert_gt(centre_of(hand.get_item(4)).x - centre_of(hand.get_item(3)).x, 33)
	await mouse.drag(hand.get_item(12), hand.get_item(2))
	assert_eq(ranks(hand).find(14), 2)
	hand.deal_to(place(Pile.new(), Vector2(900, 0)), 11)
	await settle()
	assert_near(centre_of(hand.get_item(0)).y, centre_of(hand.get_item(1)).y, 0.1)
	assert_lt(hand.get_item(1).rotation, 0.12, "two cards lean a little")


func test_spacing_and_curves_follow_the_pools_card_size():
	var usual := fan(Vector2(0, 0), Vector2(560, 160), 5)
	var small := fan(Vector2(0, 400), Vector2(280, 80), 5)
	small.uniform_item_size = Vector2(50, 70)
	var grid := place(Grid.new(), Vector2(700, 0))
	grid.uniform_item_size = Vector2(50, 50)
	await settle()
	for index in 5:
		assert_eq(small.get_item(index).size, Vector2(50, 70))
		assert_near(small.get_item(index).position * 2, usual.get_item(index).position, 0.1)
	assert_eq(grid.get_minimum_size(), Vector2(270, 105))
	var item := usual.get_item(0)
	small.add_item(item)
	await frames(2)
	assert_gt(item.size.x * item.scale.x, 75, "it shrinks on the way")
	await assert_whole()
	assert_eq([item.size, item.scale], [Vector2(50, 70), Vector2.ONE])
