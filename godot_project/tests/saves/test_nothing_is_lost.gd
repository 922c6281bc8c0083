extends "../games/game_case.gd"
## Every save is answered, and only a damaged file is ever moved.

var folder: String
var file: SaveStore


func before_each():
	folder = "user://nothing_lost/%d/" % get_instance_id()
	file = SaveStore.create(folder + "a.json", "test", 1)


func save_each(store: SaveStore, numbers: Array):
	for n in numbers:
		store.save({"n": n})
		store.flush()


func on_disk() -> Dictionary:
	var texts := {}
	for name in DirAccess.get_files_at(folder):
		texts[name] = FileAccess.get_file_as_string(folder + name)
	return texts


func test_each_save_is_answered_for_its_own_file():
	var saves := record(file.saved)
	var failed := record(file.save_failed)
	file.save({"map": "x".repeat(1 << 20)})
	for name in ["b.json", "b.json/c.json", "d.json", "d.json"]:
		file.path = folder + name
		file.save({"n": 1})
	assert_false(file.flush())
	assert_eq([saves.size(), failed.size()], [3, 2])
	assert_has(failed[0][1], "a.json")
	assert_has(failed[1][1], "c.json")
	await frames(3)
	assert_eq([saves.size(), failed.size()], [3, 2], "and only once")


func test_saved_never_comes_before_the_latest_save_is_on_the_disk():
	var found := []
	var save_more = func():
		found.append(FileAccess.file_exists(file.path))
		if found.size() == 1:
			file.path = folder + "b.json"
			file.save({})
	file.saved.connect(save_more)
	file.save({})
	file.save({})
	file.flush()
	assert_eq(found, [true])
	file.flush()
	assert_eq(found, [true, true, true])
	file.saved.disconnect(save_more)


func test_a_handler_that_always_tries_again_lets_frames_go_on():
	var data := {"map": "x".repeat(1 << 20)}
	var failed := record(file.save_failed)
	var retry = func(_message, _details): file.save(data)
	file.save_failed.connect(retry)
	file.save(data)
	await frames(4)
	file.save_failed.disconnect(retry)
	assert_near(failed.size(), 4, 1)
	file.flush()


func test_a_handler_may_drop_the_last_reference_to_the_store():
	var saves := record(file.saved)
	var store = weakref(file)
	file.saved.connect(func(): file = null)
	file.save({})
	file.erase()
	file.exists()
	while saves.size() < 2:
		await frames()
	await frames(2)
	assert_eq(store.get_ref(), null)


func test_a_mistake_in_the_check_leaves_the_files_alone():
	save_each(file, [1, 2])
	var before := on_disk()
	var doomed := Node.new()
	var dead := doomed.set_meta.bind(1)
	doomed.free()
	expect_error("must return a String, not bool")
	expect_error("must return a String, not Nil")
	expect_error("cannot be called, as its object is freed")
	expect_error("cannot be called, as it is empty")
	for check in [
		func(data): return data.has("n"),
		func(data): return "too large" if data.n == 2 else null,
		func(): return "",
		dead,
		Callable(),
	]:
		assert_eq(file.load_checked(check), {})
		assert_eq([file.status, file.loaded_version], [SaveStore.STATUS_FAILED, 0])
		assert_eq(on_disk(), before)
		assert_eq(file.load(), {"n": 2})


func test_a_script_error_in_the_check_neither_accepts_nor_refuses():
	save_each(file, [1, 2])
	var before := on_disk()
	var is_rich = func(data) -> bool: return data.gold > 0
	var accepts = func(data) -> String: return str(data.gold)
	var refuses = func(data) -> String: return "" if is_rich.call(data) else "too poor"
	expect_error("its check had a script error")
	_expect(Logger.ERROR_TYPE_SCRIPT, "gold")
	for check in [accepts, refuses]:
		assert_eq(file.load_checked(check), {})
		assert_eq([file.status, on_disk()], [SaveStore.STATUS_FAILED, before])


func test_a_load_under_the_wrong_format_leaves_the_files_alone():
	save_each(file, [1, 2])
	var before := on_disk()
	file.format = "tset"
	assert_eq(file.load(), {})
	assert_eq([file.message, on_disk()], ["The file is for another game", before])


func test_a_newer_save_is_there_when_its_version_comes_back():
	var newer := SaveStore.create(file.path, "test", 2)
	save_each(newer, [7, 8])
	assert_eq([file.load(), file.message], [{}, "The file is from a newer version"])
	save_each(file, [1, 2, 3])
	assert_eq([file.load(), newer.load()], [{"n": 3}, {"n": 8}])
	file.erase()
	assert_false(file.exists())
	assert_eq([file.load(), file.status], [{}, SaveStore.STATUS_MISSING])
	assert_eq([newer.load(), newer.status], [{"n": 8}, SaveStore.STATUS_LOADED])


func test_so_is_a_match_of_a_later_version_of_a_game():
	var open_version = func(version):
		var game = Eights.new()
		game.game_version = version
		open(game)
		manager.auto_start = false
	for version in [2, 1]:
		open_version.call(version)
		assert_false(manager.load_match(file.path))
		manager.save_notes = {"by": version}
		manager.start_match()
		manager.save_match(file.path)
		manager.save_match(file.path, false)
	for version in [2, 1]:
		open_version.call(version)
		assert_true(manager.load_match(file.path), manager.load_details)
		assert_eq(manager.save_notes, {"by": version})


func test_an_erased_game_is_not_the_recovery_copy():
	save_each(file, [1, 2])
	var busy := SaveStore.create(folder + "busy/a.json", "test")
	busy.save({"map": "x".repeat(500_000)})
	file.erase()
	save_each(file, [3])
	FileAccess.open(file.path, FileAccess.WRITE).store_string("{")
	assert_eq([file.load(), file.status], [{}, SaveStore.STATUS_FAILED])
