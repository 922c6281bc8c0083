extends "res://tests/network/online_table_case.gd"
## The table's online screens fit every shape. The pictures are `room-SCREEN-SHAPE.png`.

const SHAPES := preload("res://tests/app/app_case.gd").SHAPES
const PICTURED := ["16x9", "upright", "sideways"]
const Eights := preload("res://examples/crazy_eights/crazy_eights.gd")


func test_every_screen_fits_every_shape():
	skip_drawing()
	await open_ticked(
		one_round("spades"), 4, {"online_turn_seconds": 90.0, "shows_leave_button": true}
	)
	await _inspect("host")
	await tap_button("Join")
	await _inspect("join")
	field("Name").grab_focus()
	await pad(JOY_BUTTON_A)
	await _inspect("keypad")
	await pad(JOY_BUTTON_B)
	field("Name").text = "Ada"
	await tap_button("Host")
	await tap_button("Open the table")
	await until_waiting([network])
	var friend = await add_friend(List.make("spades"), "Benedicta Wolstenhol")
	friend.declare_ready()
	await _inspect("waiting")
	network.declare_ready()
	await play_at([friend], func(): return online_table.manager.get_awaited_seat() == 0)
	await _inspect("table", friend)
	await tap_button("Say")
	await _inspect("emotes")
	await tap_button("Close")
	await finish_at([network, friend])
	await tap_button("Rematch")
	await _inspect("rematch")

	online_table.free()
	port = free_port()
	await open_ticked(Eights.new(), 8, {"shows_leave_button": true})
	await tap_button("Open the table")
	await until_waiting([network])
	await _inspect("eight")
	online_table.free()
	await open_ticked(one_round("spades"), 4, {"shows_leave_button": true})
	await tap_button("Play offline")
	await _inspect("offline")


func _inspect(screen: String, speaker: NetworkTable = null) -> void:
	for shape in PICTURED:
		await resize(SHAPES[shape])
		await frames(50 if screen in ["table", "offline"] else 10)
		if speaker and shape == "upright":
			speaker.send_emote(NetworkTable.TABLE_EMOTE_HELLO)
			await within(5.0, func(): return "Hello!" in texts())
		var targets = online_table.find_children("*", "Control", true, false).filter(_is_target)
		for target in targets:
			var rect: Rect2 = target.get_global_rect()
			var what := "%s on %s, %s" % [target.name, screen, shape]
			var overlaps = func(other):
				return other != target and rect.intersects(other.get_global_rect())
			assert_gt(minf(rect.size.x, rect.size.y), 43.9, what)
			assert_true(online_table.get_rect().grow(0.5).encloses(rect), what)
			assert_false(targets.any(overlaps), what)
		await screenshot("room-%s-%s" % [screen, shape])
		skip_drawing()
	await resize(SHAPES["16x9"])
	await frames(10)


func _is_target(node: Control) -> bool:
	return (
		(node is BaseButton or node is LineEdit) and node.is_visible_in_tree() and _is_on_top(node)
	)
