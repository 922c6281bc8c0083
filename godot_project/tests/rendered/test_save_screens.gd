extends "../saves/table_saves_case.gd"
## The last trick, the warnings and the replay in every shape. The pictures are kept.

const SHAPES := {
	"16x9": Vector2i(1280, 720),
	"4x3": Vector2i(960, 720),
	"21x9": Vector2i(1680, 720),
	"phone-upright": Vector2i(360, 800),
	"phone-sideways": Vector2i(800, 360),
}


## Every control under `root` that takes input or holds text must lie inside the window.
func in_every_shape(title, root, shapes = SHAPES):
	assert_true(root.is_visible_in_tree(), title)
	for shape in shapes:
		await resize(SHAPES[shape])
		await mouse.move(Vector2.ZERO)
		await seconds(0.8)
		await screenshot("%s-%s" % [title, shape])
		skip_drawing()
		var window = get_viewport().get_visible_rect()
		for control in root.find_children("*", "Control", true, false):
			if control.is_visible_in_tree() and (control is Button or control is Label):
				assert_true(window.encloses(control.get_global_rect()), "%s, %s" % [control, shape])


func test_the_last_trick_and_a_damaged_save():
	skip_drawing()
	open_table(null, 3)
	await play_cards(6)
	await mouse.tap(button("Last trick"))
	await in_every_shape("last-trick", part("LastTrickSheet"))
	await continue_later(cut)
	await in_every_shape("damaged-save", part("QuestionSheet"))


func test_a_failed_save():
	skip_drawing()
	DirAccess.make_dir_absolute(Saves.SAVE_PATH)
	open_table(null, 3)
	await play_cards(2)
	await in_every_shape("failed-save", part("Warning"))


func test_the_replay():
	skip_drawing()
	var viewer = await watch_replay(null, 3)
	await mouse.tap(viewer.get_node("%NextMark"))
	await in_every_shape("replay", viewer)
	await key(KEY_ESCAPE)
	await in_every_shape("result", table.get_node("%ResultSheet"))


func test_longer_text_still_fits_a_phone():
	var phones = ["phone-upright", "phone-sideways"]
	TranslationServer.pseudolocalization_enabled = true
	skip_drawing()
	var viewer = await watch_replay(TrickRules.from_preset("officers-skat"), 3)
	await mouse.tap(viewer.get_node("%NextMark"))
	await in_every_shape("long-replay", viewer, phones)
	await key(KEY_ESCAPE)
	await in_every_shape("long-result", table.get_node("%ResultSheet"), phones)
	manager.start_match()
	await until(func(): return not is_over())
	await play_cards(2)
	await mouse.tap(button("Last trick"))
	await in_every_shape("long-last-trick", part("LastTrickSheet"), phones)
	await continue_later(cut)
	await in_every_shape("long-damaged-save", part("QuestionSheet"), phones)
