extends "res://tests/support/table.gd"
## Aiming with `DRAG_MODE_TARGET`.

const ARROW := """extends Node2D
static var seen = []
func update_arrow(from, to, target): seen = [from, to, target]
"""

var hand: Hand
var spell: Card
var foe: Card
var hero: Panel
var area: Area2D
var hits: Array


func before_each():
	hand = place(Hand.new(), Vector2(300, 540), 1)
	spell = hand.get_item(0)
	spell.drag_mode = Card.DRAG_MODE_TARGET
	spell.aim_groups = ["foes"]
	foe = place(Pile.new(), Vector2(200, 100), 1).get_top_item()
	hero = add(Panel.new())
	hero.position = Vector2(500, 120)
	hero.size = Vector2(100, 100)
	area = add(Area2D.new())
	area.position = Vector2(900, 170)
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 50
	area.add_child(shape)
	for target in [foe, hero, area]:
		target.add_to_group("foes")
	hits = record(spell.aim_confirmed)
	await settle()


func test_a_card_a_control_and_an_area_are_hit_and_the_card_stays():
	var rest := centre_of(spell)
	var by_pool := record(hand.item_aim_confirmed)
	for pointer in [mouse, finger()]:
		for at in [centre_of(foe), centre_of(hero), area.position, area.position + Vector2(45, 45)]:
			await pointer.drag(spell, at)
			assert_eq([spell.owner_pool, centre_of(spell)], [hand, rest])
	assert_eq(hits, [[foe], [hero], [area], [foe], [hero], [area]])
	assert_eq(by_pool[0], [spell, foe])


func test_keys_step_through_the_targets_and_back_to_the_card():
	var aims := record(spell.aim_target_changed)
	var taps := record(spell.tapped)
	spell.grab_focus()
	for code in [KEY_ENTER, KEY_RIGHT, KEY_RIGHT, KEY_ENTER]:
		await key(code)
	assert_eq([hits, aims], [[[area]], [[foe], [hero], [area], [null]]])
	for button in [JOY_BUTTON_A, JOY_BUTTON_DPAD_LEFT, JOY_BUTTON_A]:
		await pad(button)
	assert_eq([hits.size(), taps.size()], [1, 1])


func test_the_focus_stays_in_the_hand_when_a_spell_is_spent():
	hand.add_item(card())
	await settle()
	spell.aim_confirmed.connect(func(_target): foe.owner_pool.add_item(spell))
	spell.follow_rate = 0.0
	spell.grab_focus()
	await key(KEY_ENTER)
	await key(KEY_ENTER)
	assert_true(hand.get_item(0).has_focus())


func test_the_rule_and_what_is_seen_decide():
	spell.aim_target_rule = func(target): return target != hero
	await mouse.drag(spell, hero)
	var dialog: Panel = add(Panel.new())
	dialog.position = Vector2(150, 50)
	dialog.size = Vector2(200, 300)
	await mouse.drag(spell, foe)
	await mouse.carry(spell, area.position)
	spell.aim_target_rule = func(_target): return false
	await mouse.release()
	assert_eq(hits, [])
	dialog.free()
	spell.aim_target_rule = Callable()
	await mouse.carry(spell, hero)
	hero.free()
	await mouse.release()
	assert_eq(hits, [])


func test_any_other_card_is_a_target_by_default():
	var other := card()
	other.drag_mode = Card.DRAG_MODE_TARGET
	hand.add_item(other)
	await settle()
	var heard := record(other.aim_confirmed)
	for at in [centre_of(hero), centre_of(other) + Vector2(20, 20), centre_of(foe)]:
		await mouse.drag(other, at)
	assert_eq(heard, [[foe]])


func test_a_right_click_or_a_method_cancels_any_drag():
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_RIGHT
	for cancel in [_push.bind(click), spell.cancel_player_drags, hand.cancel_player_drags]:
		for mode in 3:
			spell.drag_mode = mode
			var ends := record(spell.drag_ended)
			await mouse.carry(spell, foe)
			await cancel.call()
			await mouse.release()
			await settle()
			assert_eq([ends, hits, spell.owner_pool], [[[null]], [], hand])


func test_without_the_setting_a_right_click_cancels_only_an_aim_at_targets():
	ProjectSettings.set_setting("baize/input/right_click_cancels_drags", false)
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_RIGHT
	for mode in 3:
		spell.drag_mode = mode
		await mouse.carry(spell, Vector2(1000, 500))
		await _push(click)
		assert_eq(spell.state == Card.STATE_HOLDING, mode != Card.DRAG_MODE_TARGET)
		await mouse.release()
		await settle()
	ProjectSettings.set_setting("baize/input/right_click_cancels_drags", true)


func test_a_scene_replaces_the_arrow():
	var script := compile(ARROW)
	spell.aim_arrow_scene = pack(script.new())
	var nodes := get_tree().get_node_count()
	await mouse.carry(spell, hero)
	assert_eq(script.seen.slice(1), [centre_of(hero), hero])
	assert_near(script.seen[0], centre_of(spell), 11)
	await mouse.release()
	await frames(2)
	assert_eq(get_tree().get_node_count(), nodes)
	expect_error("must be a CanvasItem with update_arrow")
	spell.aim_arrow_scene = pack(Node.new())
	await mouse.drag(spell, hero)
	assert_eq(hits.size(), 2)
