extends "res://tests/support/case.gd"

var file: SaveStore


func before_each() -> void:
	file = SaveStore.create("user://save_store/%d/a.json" % get_instance_id(), "test", 2)


func test_plain_data_comes_back_with_its_types() -> void:
	var typed: Array[int] = [1, 2]
	var data := {
		"big": 9223372036854775807,
		"float": 3.0,
		"third": 1.0 / 3.0,
		"nested": {"list": [null, true, "é ♠", typed]},
	}
	assert_eq(file.load(), {})
	assert_eq(file.status, SaveStore.STATUS_MISSING)
	assert_true(file.save(data))
	var loaded := SaveStore.create(file.path, "test", 2).load()
	assert_eq(loaded, data)
	assert_eq([typeof(loaded.big), typeof(loaded.float)], [TYPE_INT, TYPE_FLOAT])
	file.save({&"names": PackedStringArray(["a"])})
	assert_eq(file.load(), {"names": ["a"]})
	assert_eq([file.status, file.loaded_version, file.message], [SaveStore.STATUS_LOADED, 2, ""])


func test_anything_else_is_refused_by_its_place() -> void:
	file.save({"n": 1})
	var loop := []
	loop.append(loop)
	expect_error('data["a"][1] is of type Object')
	expect_error("has the key 3")
	expect_error("not a finite number")
	expect_error("nested more than 64 deep")
	for data in [{"a": [0, self]}, {3: 1}, {"a": NAN}, {"a": loop}]:
		assert_false(file.save(data))
	loop.clear()
	assert_eq(file.load(), {"n": 1})


func test_a_cut_file_is_kept_and_the_previous_copy_is_loaded() -> void:
	_save_each([1, 2])
	FileAccess.open(file.path, FileAccess.WRITE).store_string('{"format": "te')
	assert_eq(file.load(), {"n": 1})
	assert_eq([file.status, file.message], [SaveStore.STATUS_RECOVERED, "The file is cut short"])
	assert_has(file.details, "a.json.kept-1")
	assert_eq(FileAccess.get_file_as_string(file.path + ".kept-1"), '{"format": "te')


func test_older_versions_load_and_newer_ones_do_not() -> void:
	_save_each([1])
	file.version = 3
	assert_eq(file.load(), {"n": 1})
	assert_eq(file.loaded_version, 2)
	file.version = 1
	assert_eq(file.load(), {})
	assert_eq(file.status, SaveStore.STATUS_FAILED)
	assert_eq(file.message, "The file is from a newer version")


func test_a_check_can_refuse_the_data() -> void:
	_save_each([1, 2])
	var check := func(data): return "" if data.n < file.loaded_version else "n is too large"
	assert_eq(file.load_checked(check), {"n": 1})
	assert_eq(file.status, SaveStore.STATUS_RECOVERED)
	assert_has(file.details, "n is too large")


func test_the_outcome_is_signalled_even_if_nobody_keeps_the_object() -> void:
	var path := file.path
	var saves := record(file.saved)
	file.save({"n": 1})
	file = null
	await _until_any(saves)
	file = SaveStore.create(path.path_join("inside_a_file.json"), "test")
	var failures_seen := record(file.save_failed)
	file.save({"n": 1})
	await _until_any(failures_seen)
	assert_eq(failures_seen, [["The file cannot be written", file.details]])
	assert_has(file.details, "inside_a_file.json")


func test_a_failure_that_nobody_listens_for_is_logged() -> void:
	expect_error("over the limit of 1 MB")
	file.save({"text": "x".repeat(1 << 20)})
	assert_false(file.flush())
	assert_false(file.exists())


func test_erasing_removes_the_previous_copy_too() -> void:
	_save_each([1, 2])
	file.erase()
	assert_false(file.exists())
	assert_eq(DirAccess.get_files_at(file.path.get_base_dir()), [])


func _save_each(numbers: Array) -> void:
	for n in numbers:
		file.save({"n": n})
		assert_true(file.flush())


## The disk keeps real time, and frames here do not.
func _until_any(emissions: Array) -> void:
	while emissions.is_empty():
		OS.delay_msec(1)
		await frames()
	assert_eq(emissions.size(), 1)
