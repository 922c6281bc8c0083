extends "res://tests/support/table.gd"

var deck: Pile
var heap: Pile
var hand: Hand


func before_each():
	deck = place(Pile.new(), Vector2(100, 100), 2)
	heap = place(Pile.new(), Vector2(400, 100), 5)
	hand = place(Hand.new(), Vector2(300, 500))
	await settle()


func test_a_deal_refills_and_each_card_signals_as_it_lands():
	var history: MoveHistory = add(MoveHistory.new())
	deck.refill_pool = heap
	deck.refill_shuffles = false
	deck.refill_leaves = 1
	var refills := record(deck.items_refilled)
	var landed := []
	hand.item_landed.connect(func(item): landed.append([item, Engine.get_process_frames()]))
	await deck.deal_to(hand, 4, 0.2)
	assert_eq([ranks(hand), ranks(deck), ranks(heap)], [[3, 2, 2, 3], [5, 4], [6]])
	assert_eq([landed.map(func(each): return each[0]), refills.size()], [hand.get_items(), 1])
	assert_gt(landed[3][1] - landed[0][1], 30)
	history.undo()
	assert_eq([ranks(deck), ranks(heap)], [[2, 3], [2, 3, 4, 5, 6]])
	deck.deal_to(heap, 99)
	assert_eq(ranks(deck), [], "what is dealt does not come round again")
	deck.deal_to(hand, 99)
	assert_eq(hand.get_item_count(), 6)


func test_a_generator_decides_a_shuffle():
	var orders := []
	for global_seed in 3:
		seed(global_seed)
		var pile := place(Pile.new(), Vector2.ZERO, 13)
		pile.shuffle_generator = RandomNumberGenerator.new()
		pile.shuffle_generator.seed = 7 + int(global_seed == 2)
		pile.shuffle()
		orders.append(ranks(pile))
	assert_eq(orders[0], orders[1])
	assert_ne(orders[0], orders[2])


func test_a_stock_is_tapped_but_not_dragged_and_takes_taps_when_empty():
	deck.items_draggable = false
	deck.takes_empty_taps = true
	deck.refill_pool = hand
	deck.item_tapped.connect(func(_item): deck.deal_to(hand, 1))
	var empty_taps := record(deck.tapped_while_empty)
	await mouse.drag(deck, hand)
	assert_eq(hand.get_item_count(), 0)
	for tap in 3:
		await mouse.tap(deck)
		await settle()
	await finger().tap(deck)
	assert_eq([hand.get_item_count(), empty_taps.size()], [2, 2])
	deck.tapped_while_empty.connect(deck.refill_items)
	heap.get_top_item().grab_focus()
	for step in 2:
		await pad(JOY_BUTTON_DPAD_LEFT)
	await pad(JOY_BUTTON_A)
	await settle()
	assert_eq(deck.get_item_count(), 2)
	assert_true(deck.get_top_item().has_focus())
	for tap in 2:
		await key(KEY_ENTER)
		await settle()
	await key(KEY_ENTER)
	assert_eq(empty_taps.size(), 4, "the keys stay at the stock")


func test_the_count_follows_the_pile_and_is_no_child_of_the_scene():
	heap.shows_item_count = true
	var shown := func():
		await frames(2)
		return (
			heap
			. get_children(true)
			. filter(func(it): return it is Label)
			. map(func(it): return it.text)
		)
	assert_eq(await shown.call(), ["5"])
	heap.deal_to(hand, 2)
	assert_eq(await shown.call(), ["3"])
	assert_eq(heap.get_child_count(), 3)
	heap.shows_item_count = false
	await frames()
	assert_eq(await shown.call(), [])


func test_a_grid_grows_wraps_and_scrolls():
	var scroll: ScrollContainer = add(ScrollContainer.new())
	scroll.position = Vector2(700, 0)
	scroll.size = Vector2(460, 400)
	var grid := Grid.new()
	grid.columns_fit_width = true
	grid.items_draggable = false
	grid.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	place(grid, Vector2.ZERO, 41, scroll)
	await settle()
	assert_eq([grid.get_item_count(), grid.columns, grid.rows], [41, 4, 11])
	var order: Array = grid.get_items()
	scroll.size.x = 250
	await frames(3)
	await settle()
	assert_eq([grid.columns, grid.rows, grid.get_items()], [2, 21, order])
	grid.get_item(0).grab_focus()
	for step in 8:
		await key(KEY_DOWN)
	assert_gt(scroll.scroll_vertical, 600)
	var copy: Grid = add(grid.duplicate())
	assert_eq(ranks(copy), ranks(grid))
	grid.deal_to(hand, 40)
	await frames(2)
	assert_eq(grid.rows, 1)


func test_a_full_grid_that_grows_takes_a_drop():
	var grid := Grid.new()
	grid.grows_with_items = true
	grid.columns = 2
	place(grid, Vector2(700, 100), 2)
	await settle()
	await mouse.drag(heap, grid)
	assert_eq([grid.get_item_count(), grid.rows], [3, 2])
