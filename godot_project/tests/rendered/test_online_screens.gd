extends "res://tests/network/online_case.gd"
## Every screen of network play fits every shape. The pictures are `online-SCREEN-SHAPE.png`.

const SHAPES := preload("res://tests/app/app_case.gd").SHAPES
const PICTURED := ["16x9", "upright", "sideways"]


func test_every_screen_fits_every_shape():
	await _visit_screens(true)


func test_every_screen_fits_with_pseudolocalisation():
	TranslationServer.pseudolocalization_enabled = true
	await _visit_screens(false)


func _visit_screens(pictured: bool) -> void:
	skip_drawing()
	friend.manager.rules = TrickRules.from_preset("grid-trumps")
	friend.manager.rules.rounds = 1
	await open_online()
	await host_by_lobby()
	await _inspect("waiting", pictured)
	await tap(part("Cancel"))
	await _inspect("host", pictured)
	friend.host(port)
	await join_by_lobby("WRONG")
	await within(10.0, func(): return page_name() == "Lobby")
	await _inspect("join", pictured)
	part("Code").grab_focus()
	await pad(JOY_BUTTON_A)
	await _inspect("keypad", pictured)
	await pad(JOY_BUTTON_B)
	await join_by_lobby()
	await until_dealt()
	await _inspect("table", pictured)
	friend.close()
	await within(15.0, func(): return page_name() == "Connection")
	await _inspect("lost", pictured)
	friend.resume()
	await within(15.0, has_status(online.network, NetworkTable.STATUS_PLAYING))
	await play_match_out()
	friend.declare_ready()
	await within(5.0, online.network.is_seat_ready.bind(0))
	await _inspect("rematch", pictured)


func _inspect(screen: String, pictured: bool) -> void:
	for shape in SHAPES:
		await resize(SHAPES[shape])
		await frames(40 if screen == "table" else 10)
		var top = online.pages.get_top() if page_name() else online
		for node in top.find_children("*", "Control", true, false):
			if node.is_visible_in_tree() and (node is BaseButton or node is LineEdit):
				_check_target(node, "%s on %s, %s" % [node.name, screen, shape])
		if pictured and shape in PICTURED:
			await screenshot("online-%s-%s" % [screen, shape])
			skip_drawing()
	await resize(SHAPES["16x9"])
	await frames(10)


func _check_target(target: Control, what: String) -> void:
	var rect := target.get_global_rect()
	assert_gt(minf(rect.size.x, rect.size.y), 43.9, what)
	if page_name() and part("Scroll").is_ancestor_of(target):
		rect.position.y = part("Scroll").global_position.y
	assert_true(stage.get_rect().grow(0.5).encloses(rect), "%s is at %s" % [what, rect])
