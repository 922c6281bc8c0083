extends "misuse_case.gd"
## The engine's own members of a card or a pool, which the guard does not see.


func test_a_card_recovers_from_a_nan():
	var hand := place(Hand.new(), Vector2(300, 300), 2)
	var loose: Card = add(card())
	await settle()
	expect_warning("not finite")
	for item in [hand.get_item(0), loose]:
		var rest: Transform2D = item.get_transform()
		for bad in [NAN, INF]:
			for property in ["position:x", "offset_bottom", "rotation", "scale:y"]:
				item.set_indexed(property, bad)
				await frames(2)
				assert_eq([item.get_transform(), item.size], [rest, Vector2(100, 140)], property)
	var pile := place(Pile.new(), Vector2(900, 50))
	await mouse.drag(hand.get_item(0), pile)
	assert_eq(pile.get_item_count(), 1)


func test_a_pool_at_nan_takes_nothing_and_spoils_no_card():
	var pile := place(Pile.new(), Vector2(50, 50), 2)
	var lost := place(Hand.new(), Vector2(300, 300), 1)
	await settle()
	lost.position.x = NAN
	expect_warning("not finite")
	await mouse.drag(pile, Vector2(500, 380))
	pile.deal_to(lost, 1)
	await frames(5)
	lost.deal_to(pile, 2)
	await settle()
	assert_eq(pile.get_item_count(), 3)
	assert_near(centre_of(pile.get_top_item()), centre_of(pile), 1)


func test_a_card_goes_on_without_its_freed_face():
	var item: Card = add(card())
	item.face_scene = pack(Label.new())
	await frames()
	item.get_face().free()
	item.face_up = false
	await settle()
	assert_eq([item.get_face() == null, item.is_settled()], [true, true])


func test_a_handler_may_free_a_card_that_is_being_freed():
	for is_queued in [false, true]:
		var way := "queue_free" if is_queued else "free"
		var hand := place(Hand.new(), Vector2(300, 500), 4)
		hand.item_removed.connect(func(item): item.free())
		var doomed := [hand.get_item(1), hand.get_item(2)]
		for item in doomed:
			item.add_child(Label.new())
			if is_queued:
				item.queue_free()
			else:
				item.free()
		await frames(2)
		assert_eq(ranks(hand), [2, 5], way)
		assert_eq(doomed.map(func(item): return is_instance_valid(item)), [false, false], way)
		assert_eq(hand.get_child_count(), 2, way)
	await assert_whole()


func test_a_handler_may_free_the_pool_and_the_card_that_is_leaving_it():
	var hand := place(Hand.new(), Vector2(300, 500), 3)
	var items = hand.get_items()
	hand.item_removed.connect(
		func(item):
			item.free()
			hand.queue_free()
	)
	items[0].free()
	await frames(2)
	assert_eq(items.map(func(item): return is_instance_valid(item)), [false, false, false])
