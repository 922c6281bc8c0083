extends "../tricks/table_case.gd"
## The game's table, with no saved match before or after.

const Saves := preload("res://games/grid_trumps/saves.gd")
const Table := preload("res://games/grid_trumps/grid_trumps.gd")


func before_each():
	forget()


func after_each():
	stage.process_mode = PROCESS_MODE_DISABLED
	# Lets the last save end, and its table hear how it went.
	Table.has_save()
	await frames(2)
	forget()


func forget():
	var save = Saves.save_store()
	save.exists()
	for file in DirAccess.get_files_at("user://"):
		if file.begins_with("match.json"):
			DirAccess.remove_absolute("user://" + file)
	DirAccess.remove_absolute(save.path)


func part(unique_name):
	return table.find_child(unique_name)


func button(text, under = table):
	for found in under.find_children("*", "Button", true, false):
		if text in [found.text, found.tooltip_text] and found.is_visible_in_tree():
			return found
	fail("no button says " + text)


func play_cards(count):
	await play_until(func(): return manager.get_view().played.size() >= count)


## Closes the table, lets `meanwhile` get at the save, and presses Continue.
func continue_later(meanwhile = func(): pass):
	table.free()
	assert_true(Table.has_save())
	meanwhile.call()
	table = SCENE.instantiate()
	table.resume = true
	manager = table.get_node("%Manager")
	manager.wait_scale = 0.2
	opponent = add(table).opponent
	await frames(3)


func cut(suffix = ""):
	FileAccess.open(Saves.SAVE_PATH + suffix, FileAccess.WRITE).store_string('{"format": "bai')


## Plays a round badly, opens its replay and waits for the review.
func watch_replay(rules, deal_seed):
	open_table(rules, deal_seed, 1)
	manager.wait_scale = 0.0
	await play_until(is_over)
	await frames(3)
	await mouse.tap(button("Watch the replay"))
	var viewer = table.get_node("%Replay")
	var progress = record(viewer.replay.review_progressed)
	while progress.is_empty() or progress[-1][0] < 1.0:
		OS.delay_msec(2)
		await frames()
	return viewer
