extends "res://tests/support/case.gd"
## Starts a headless editor on an empty project with only the addon, the examples and checks.gd.

const PROJECT := "user://editor_project"
const FILES := {
	"project.godot":
	'config_version=5\n[editor_plugins]\nenabled=PackedStringArray("res://addons/checks/plugin.cfg")',
	"addons/checks/plugin.cfg":
	'[plugin]\nname="Checks"\ndescription=""\nauthor=""\nversion="1"\nscript="checks.gd"',
	# Without this list the engine aborts as it leaves a project that it has opened for the first time.
	".godot/extension_list.cfg": "res://addons/baize/baize.gdextension",
}
const CLASHES := [
	'The enum "Grid" in res://own.gd',
	'The const "Item" in res://own.gd',
	'The class "Hand" in res://own.gd',
	'The const "Manager" in res://own.gd',
	'The class_name "Card" in res://own.gd',
	'The autoload "Manager"',
]
const EXPECTED: Array[String] = [
	# checks.gd provokes this.
	"is full, so its child",
	"clashes with Baize's class",
	# The editor says this of any scan that is cut short.
	"Scan thread aborted",
]


func test_previews_warnings_undo_and_hot_reload_work_in_the_editor():
	time_limit = 280.0
	make_project()
	var lines := Array((await run_editor()).split("\n"))
	assert_has(lines, "[editor] finished", "\n".join(lines))
	for line: String in lines:
		var complains := "ERROR:" in line or "WARNING:" in line or "panic" in line
		if line.begins_with("[editor] ") or complains:
			var expected := EXPECTED.any(func(text): return text in line)
			assert_true(expected or not (complains or "FAILED" in line), line)
	var clashes := lines.filter(func(line): return "clashes with Baize's class" in line)
	assert_eq(clashes.size(), CLASHES.size(), "each is named once: %s" % [clashes])
	for clash in CLASHES:
		assert_true(
			clashes.any(func(line): return clash in line and "addon-prefixed.zip" in line), clash
		)


func test_numbers_in_the_inspector_have_a_range_or_a_list():
	for type in ["Item", "Card", "Pool", "Hand", "Pile", "Grid"]:
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_EDITOR and property.type in [TYPE_INT, TYPE_FLOAT]:
				var name := "%s.%s" % [type, property.name]
				assert_has([PROPERTY_HINT_RANGE, PROPERTY_HINT_ENUM], property.hint, name)


func make_project() -> void:
	copy("res://addons/baize", "addons/baize")
	copy("res://examples", "examples")
	# These two spare it a second import of the decks.
	copy("res://.godot/imported", ".godot/imported")
	copy_file("res://.godot/uid_cache.bin", ".godot/uid_cache.bin")
	copy_file("res://tests/editor/checks.gd", "addons/checks/checks.gd")
	copy_file("res://tests/editor/table_checks.gd", "addons/checks/table_checks.gd")
	for path in FILES:
		FileAccess.open(PROJECT.path_join(path), FileAccess.WRITE).store_line(FILES[path])


func copy(folder: String, to: String) -> void:
	for file in DirAccess.get_files_at(folder):
		copy_file(folder.path_join(file), to.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		copy(folder.path_join(child), to.path_join(child))


func copy_file(file: String, to: String) -> void:
	DirAccess.make_dir_recursive_absolute(PROJECT.path_join(to).get_base_dir())
	DirAccess.copy_absolute(file, PROJECT.path_join(to))


## Returns its log.
func run_editor() -> String:
	var folder := ProjectSettings.globalize_path(PROJECT)
	var log_file := folder + ".log"
	var words := ["--headless", "--editor", "--path", folder, "--log-file", log_file]
	# The editor gets settings and a cache of its own, and not those of whoever runs the tests.
	var saved := {}
	for variable in ["XDG_CONFIG_HOME", "XDG_CACHE_HOME"]:
		saved[variable] = OS.get_environment(variable)
		OS.set_environment(variable, folder + "_home")
	var editor := OS.create_process(OS.get_executable_path(), words)
	for variable in saved:
		if saved[variable]:
			OS.set_environment(variable, saved[variable])
		else:
			OS.unset_environment(variable)

	var deadline := Time.get_ticks_msec() + (time_limit - 20.0) * 1000.0
	while OS.is_process_running(editor) and Time.get_ticks_msec() < deadline:
		OS.delay_msec(100)
		await frames()
	if not assert_eq(OS.get_process_exit_code(editor), 0) and OS.is_process_running(editor):
		OS.kill(editor)
	return FileAccess.get_file_as_string(log_file)
