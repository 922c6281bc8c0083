extends "res://tests/support/table.gd"
## Only what the player can see and reach takes input.

var pile: Control
var target: Control
var top: Card


func before_each():
	pile = place(Pile.new(), Vector2(100, 100), 2)
	target = place(Pile.new(), Vector2(700, 100))
	target.accepts_flings = true
	top = pile.get_top_item()
	await settle()


func over_target(cover: Control, parent: Node = stage) -> Control:
	cover.position = Vector2(600, 20)
	cover.size = Vector2(300, 300)
	parent.add_child(cover)
	return cover


## Tries the target by mouse, finger, fling and key, and says which of them got there.
func attempts() -> Array:
	var ways := [
		func(): await mouse.drag(top, target),
		func(): await finger().drag(top, target),
		func(): await mouse.fling(top, Vector2(1500, 0)),
		func():
			top.grab_focus()
			await key(KEY_ENTER)
			await key(KEY_ENTER),
	]
	var arrived := []
	for way in ways:
		await way.call()
		arrived.append(top.owner_pool == target)
		pile.add_item(top)
		await settle()
	return arrived


func scroller(at: Vector2, size: Vector2) -> Control:
	var window: ScrollContainer = add(ScrollContainer.new())
	window.position = at
	window.size = size
	var content := Control.new()
	content.custom_minimum_size = Vector2(size.x - 20, 2000)
	content.mouse_filter = Control.MOUSE_FILTER_PASS
	window.add_child(content)
	return content


func test_a_covered_pool_takes_nothing():
	var refused := record(target.drop_refused)
	var dialog := Window.new()
	dialog.position = Vector2(600, 40)
	dialog.size = Vector2(300, 300)
	dialog.unfocusable = true
	var makers := [
		func(): return over_target(Panel.new()),
		func(): return over_target(ColorRect.new(), add(CanvasLayer.new())),
		func():
			var early := over_target(Button.new())
			stage.move_child(early, 0)
			early.z_index = 1
			return early,
		func(): return add(dialog),
	]
	for make in makers:
		var cover: Node = make.call()
		assert_eq(await attempts(), [false, false, false, false], str(cover))
		cover.free()
	assert_eq(refused, [])


func test_what_hides_nothing_stops_no_drop():
	var below := CanvasLayer.new()
	below.layer = -1
	over_target(Panel.new(), add(below))
	over_target(Control.new())
	over_target(VBoxContainer.new())
	over_target(Panel.new()).hide()
	over_target(Panel.new()).modulate.a = 0
	over_target(Panel.new()).mouse_filter = Control.MOUSE_FILTER_IGNORE
	var mat := Panel.new()
	mat.size = target.size
	target.add_child(mat)
	assert_eq(await attempts(), [true, true, true, true])


func test_a_cover_that_appears_during_a_drag_counts():
	await mouse.carry(top, target)
	var cover := over_target(Panel.new())
	mouse.set_down(false)
	assert_eq(top.owner_pool, pile)
	cover.hide()
	await settle()
	top.grab_focus()
	await key(KEY_ENTER)
	cover.show()
	await key(KEY_ENTER)
	assert_eq([top.owner_pool, top.state == Card.STATE_HOLDING], [pile, false])


func test_a_panel_outside_a_sub_viewport_covers_the_pools_in_it():
	var holder: SubViewportContainer = add(SubViewportContainer.new())
	holder.position = Vector2(50, 10)
	var view := SubViewport.new()
	view.size = Vector2i(1000, 400)
	holder.add_child(view)
	holder.size = view.size
	pile.reparent(view)
	target.reparent(view)
	var cover := over_target(Panel.new())
	for covered in [true, false]:
		cover.visible = covered
		await settle()
		await mouse.drag(holder.position + centre_of(top), holder.position + centre_of(target))
		assert_eq(top.owner_pool, pile if covered else target)


func test_a_clipped_pool_takes_a_drop_only_where_it_shows():
	var content := scroller(Vector2(600, 20), Vector2(300, 200))
	target.reparent(content, false)
	for case in [[400, pile], [150, target]]:
		target.position = Vector2(50, case[0])
		await settle()
		await mouse.drag(top, centre_of(target) + Vector2(0, 20))
		assert_eq(top.owner_pool, case[1])


func test_keys_scroll_to_the_pool_that_they_reach():
	var content := scroller(Vector2(600, 20), Vector2(300, 200))
	target.reparent(content, false)
	target.position = Vector2(50, 900)
	await settle()
	top.grab_focus()
	await key(KEY_ENTER)
	await frames(2)
	assert_true(content.get_parent().get_global_rect().has_point(centre_of(target)))
	await key(KEY_ENTER)
	assert_eq(top.owner_pool, target)


func test_keys_do_nothing_under_a_full_screen_panel():
	var cover: Panel = add(Panel.new())
	cover.size = Vector2(1280, 720)
	var heard := [record(top.tapped), record(top.drag_started)]
	for focused in [false, true]:
		if focused:
			top.grab_focus()
		for code in [KEY_RIGHT, KEY_ENTER, KEY_ENTER]:
			await key(code)
		await pad(JOY_BUTTON_A)
		assert_eq([top.owner_pool, heard], [pile, [[], []]])


func test_of_two_cards_the_one_drawn_in_front_responds():
	var behind := place(Pile.new(), Vector2(0, 20), 1, top)
	var hidden: Card = behind.get_top_item()
	for by_z in [false, true]:
		behind.show_behind_parent = not by_z
		behind.z_index = -int(by_z)
		await settle()
		await mouse.move(top, 2)
		await frames(2)
		assert_eq([top.state, hidden.state], [Card.STATE_HOVERING, Card.STATE_IDLE])
		await mouse.press(top)
		assert_eq([top.state, hidden.state], [Card.STATE_HOLDING, Card.STATE_IDLE])
		await mouse.release()
		await finger().press(centre_of(hidden) + Vector2(0, 65))
		assert_eq(hidden.state, Card.STATE_HOLDING, "the part that sticks out")
		await finger().release()


func test_a_lifted_face_responds_where_it_is_drawn():
	var face := Control.new()
	var button := Button.new()
	button.position = Vector2(30, 10)
	button.size = Vector2(40, 20)
	face.add_child(button)
	button.owner = face
	top.face_scene = pack(face)
	top.hover_lift = 60
	top.hover_scale = 1.35
	button = top.get_face().get_child(0)
	var presses := record(button.pressed)
	var rest := [top.get_global_transform(), button.get_global_transform()]
	var drawn := centre_of(top) + (centre_of(button) - centre_of(top)) * 1.35 + Vector2(0, -60)
	var lying := centre_of(button)
	await mouse.move(top)
	await seconds(0.5)
	await mouse.tap(lying)
	assert_eq(presses.size(), 0)
	await mouse.move(drawn, 8)
	await seconds(0.5)
	assert_eq([top.state, top.get_global_transform()], [Card.STATE_HOVERING, rest[0]])
	await mouse.tap(drawn)
	assert_eq(presses.size(), 1)
	await mouse.move(Vector2(500, 600))
	await seconds(0.5)
	assert_eq(button.get_global_transform(), rest[1])


func test_the_strip_that_a_lift_uncovers_takes_a_press():
	top.hover_lift = 60
	await mouse.move(top)
	await seconds(0.5)
	await mouse.move(centre_of(top) - Vector2(0, 110), 10)
	await seconds(0.5)
	await mouse.drag(mouse.position, target)
	assert_eq(top.owner_pool, target)


func test_a_child_that_sticks_out_of_an_item_still_picks_it_up():
	var badge := ColorRect.new()
	badge.position = Vector2(110, 0)
	badge.size = Vector2(30, 30)
	top.add_child(badge)
	await finger().drag(badge, target)
	assert_eq(top.owner_pool, target)
