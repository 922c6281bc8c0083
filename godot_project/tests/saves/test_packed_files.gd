extends "../tricks/table_case.gd"
## Files that exist only in a pack, as everything under res:// does in an exported game.

const PACKED := "res://only_in_a_pack/"


func before_each():
	var sources := {
		"match.json": "res://../rust/tricks/tests/data/match-v1.json",
		"settings.json": "res://tests/app/data/settings-v1.json",
		"cut.json": "user://packed_cut.json",
	}
	FileAccess.open(sources["cut.json"], FileAccess.WRITE).store_string("{")
	var pack := "user://packed_%d.pck" % get_instance_id()
	var packer := PCKPacker.new()
	packer.pck_start(pack)
	for name in sources:
		packer.add_file(PACKED + name, ProjectSettings.globalize_path(sources[name]))
	packer.flush()
	ProjectSettings.load_resource_pack(pack)


func test_a_record_loads_and_replays():
	bare_table()
	assert_true(manager.load_match(PACKED + "match.json"), manager.load_details)
	var replay = add(MatchReplay.new())
	bare_table()
	opponent.free()
	replay.manager = manager
	assert_true(replay.open_file(PACKED + "match.json"), replay.load_details)
	assert_eq(replay.get_step_count(), 2 * 54)


func test_a_store_loads_and_names_damage():
	var file := SaveStore.create(PACKED + "settings.json", "baize-settings")
	assert_true(file.exists())
	assert_ne(file.load(), {})
	file.path = PACKED + "cut.json"
	assert_eq([file.load(), file.message], [{}, "The file is cut short"])
	file.path = PACKED + "missing.json"
	assert_eq([file.exists(), file.load(), file.status], [false, {}, SaveStore.STATUS_MISSING])
	assert_false(DirAccess.dir_exists_absolute(ProjectSettings.globalize_path(PACKED)))
