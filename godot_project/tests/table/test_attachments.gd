extends "res://tests/support/table.gd"

var row: Pool
var host: Card
var sword: Card
var counter: Item


func before_each():
	row = zone(Vector2(300, 300), Vector2(400, 160))
	host = card()
	sword = card(2)
	counter = Item.new()
	counter.size = Vector2(30, 30)
	row.add_item(host)
	assert_true(host.attach_item(sword) and host.attach_item(counter))
	await settle()


func test_they_travel_and_turn_with_their_host():
	var other := zone(Vector2(800, 400), Vector2(400, 160))
	assert_eq(host.get_attached_items(), [sword, counter])
	assert_true(sword.get_attachment_host() == host and not host.get_attachment_host())
	await mouse.drag(centre_of(host) + Vector2(0, 50), other)
	await assert_whole()
	assert_eq(host.owner_pool, other)
	assert_near(centre_of(sword), centre_of(other) - Vector2(0, 28), 0.05)
	assert_near(centre_of(counter), centre_of(other) - Vector2(0, 14), 0.05)
	host.pose_rotation = PI / 2
	assert_near(centre_of(sword), centre_of(other) + Vector2(28, 0), 0.05)


func test_they_are_picked_off_and_that_is_undone():
	var history: MoveHistory = add(MoveHistory.new())
	history.pools = [row] as Array[Control]
	var pile := place(Pile.new(), Vector2(900, 100))
	await mouse.drag(counter, pile)
	await finger().drag(centre_of(sword) - Vector2(0, 60), pile)
	assert_eq([pile.get_items(), host.get_attached_items()], [[counter, sword], []])
	history.undo()
	history.undo()
	assert_eq(host.get_attached_items(), [sword, counter])


func test_keys_reach_a_counter():
	var pile := place(Pile.new(), Vector2(900, 100))
	row.accepts_drops = false
	await key(KEY_DOWN)
	var met := {}
	for code in [KEY_UP, KEY_DOWN, KEY_DOWN, KEY_UP, KEY_UP, KEY_DOWN, KEY_DOWN]:
		await key(code)
		met[get_viewport().gui_get_focus_owner()] = true
	assert_eq([host in met, sword in met, counter in met], [true, true, true])
	counter.grab_focus()
	await key(KEY_ENTER)
	await key(KEY_ENTER)
	assert_eq(counter.owner_pool, pile)


func test_a_counter_responds_where_its_lifted_host_shows_it():
	host.hover_lift = 60
	var taps := record(counter.tapped)
	await mouse.move(centre_of(host) + Vector2(40, 0))
	await seconds(0.5)
	await mouse.move(centre_of(counter) - Vector2(0, 60))
	await seconds(0.5)
	await mouse.tap(mouse.position)
	assert_eq(taps.size(), 1)


func test_a_player_attaches_by_dropping_and_no_loop_is_made():
	var shield: Card = place(Hand.new(), Vector2(300, 550), 1).get_item(0)
	host.ensure_attachment_pool().accepts_drops = true
	await settle()
	await mouse.drag(shield, host)
	assert_eq(shield.get_attachment_host(), host)
	expect_error("the pool is inside the item")
	assert_false(sword.attach_item(host))
	assert_eq(add(host.duplicate()).get_attached_items().size(), 3)


func test_a_tucked_card_has_its_hosts_size_until_it_leaves():
	row.uniform_item_size = Vector2(50, 70)
	await settle()
	assert_eq([sword.size, counter.size], [Vector2(50, 70), Vector2(30, 30)])
	assert_near(centre_of(sword), centre_of(host) - Vector2(0, 14), 0.05)
	place(Pile.new(), Vector2.ZERO).add_item(sword)
	await settle()
	assert_eq(sword.size, Vector2(100, 140))


func test_named_counters_go_back_to_their_own_hosts():
	var other := Item.new()
	other.name = "Poison"
	counter.name = "Shield"
	sword.attach_item(other)
	var snapshot := BaizeSnapshot.new()
	var saved := snapshot.capture([row])
	host.attach_item(other)
	sword.attach_item(counter)
	assert_true(snapshot.restore([row], saved))
	assert_eq([other.get_attachment_host(), counter.get_attachment_host()], [sword, host])
