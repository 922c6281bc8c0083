extends "res://tests/support/table.gd"
## Loading screens and the editor's thumbnails make resources and scenes on other threads.


func test_our_resources_load_on_another_thread():
	var sheet := "res://games/mirror_siege/siege.cards.csv"
	for path in ["res://addons/baize/rules/german_whist.tres", sheet]:
		ResourceLoader.load_threaded_request(path, "", true, ResourceLoader.CACHE_MODE_IGNORE)
		var loaded := ResourceLoader.load_threaded_get(path)
		assert_eq(loaded.get_class(), "CardSet" if path == sheet else "TrickRules")


func test_a_table_made_on_another_thread_works():
	var pile := Pile.new()
	pile.facing = Pile.FACING_DOWN
	pile.add_child(card())
	pile.get_child(0).owner = pile
	var thread := Thread.new()
	var scene := pack(pile)
	thread.start(scene.instantiate)
	pile = add(thread.wait_to_finish())
	var target := place(Pile.new(), Vector2(600, 300))
	await settle()
	await mouse.drag(pile, target)
	assert_eq(ranks(target), [14])
