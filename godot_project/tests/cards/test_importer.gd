extends "res://tests/support/case.gd"
## Starts a headless editor on a project that has only the library, a few files and a probe.

const PROJECT := "user://importer_project"
const FILES := {
	"project.godot":
	'config_version=5\n[editor_plugins]\nenabled=PackedStringArray("res://addons/probe/plugin.cfg")',
	"addons/probe/plugin.cfg":
	'[plugin]\nname="Probe"\ndescription=""\nauthor=""\nversion="1"\nscript="probe.gd"',
	".godot/extension_list.cfg": "res://baize.gdextension",
	"a.cards.csv": "name\nFirst",
	"bad.cards.json": '[{"name": "A", "rank": "high"}]',
	"flashcards.csv": "keys,en\nA,a",
	"flashcards.tsv": "name\nA",
	"qty.cards.csv": "Title,Qty,Type,Description,My Notes\nImp,3,Beast,Deal {damage}.,weak\nOgre,2",
	"face.tscn": '[gd_scene format=3]\n[node name="Face" type="BaizeCardFace"]',
}
const FOUND := [
	"first: First",
	"later: Tabbed",
	"reimported: Changed",
	"workbooks: 4 4",
	'doubtful: qty.cards.csv: 2 different, 2 in the deck | the heading "Qty" looks like a count',
	"mapped: qty.cards.csv: 2 different, 5 in the deck | Imp | Beast | 3 × imp | Ogre | 2 × ogre",
	'faulty: bad.cards.json cannot be read | card 1 (rank): "high" is not a whole number',
	"other: no preview",
]
const EXPECTED := ["bad.cards.json", "the ranks differ", "looks like a count"]


func write(path, text):
	DirAccess.make_dir_recursive_absolute(PROJECT.path_join(path).get_base_dir())
	FileAccess.open(PROJECT.path_join(path), FileAccess.WRITE).store_line(text)


func make_project():
	for path in FILES:
		write(path, FILES[path])
	var probe := FileAccess.get_file_as_string("res://tests/cards/fixtures/editor_checks.gd")
	write("addons/probe/probe.gd", probe)
	for file in ["excel.cards.xlsx", "open.cards.ods"]:
		DirAccess.copy_absolute("res://tests/cards/fixtures/" + file, PROJECT + "/late.%s_" % file)
	write("strike.gd", "extends CardAction")
	DirAccess.make_dir_recursive_absolute(PROJECT + "/addons/baize/icons")
	DirAccess.copy_absolute(
		"res://addons/baize/icons/card.svg", PROJECT + "/addons/baize/icons/card.svg"
	)
	var libraries := ProjectSettings.globalize_path("res://addons/baize/bin/")
	var extension := FileAccess.get_file_as_string("res://addons/baize/baize.gdextension")
	write("baize.gdextension", extension.get_slice("[icons]", 0).replace('"bin/', '"' + libraries))


## Returns its log. The editor gets settings of its own, and not those of whoever runs the tests.
func run_editor():
	var folder := ProjectSettings.globalize_path(PROJECT)
	var saved := {}
	for variable in ["XDG_CONFIG_HOME", "XDG_CACHE_HOME"]:
		saved[variable] = OS.get_environment(variable)
		OS.set_environment(variable, folder + "_home")
	var output := []
	var words := ["--headless", "--editor", "--quit-after", "20000", "--path", folder]
	OS.execute(OS.get_executable_path(), words, output, true)
	for variable in saved:
		if saved[variable]:
			OS.set_environment(variable, saved[variable])
		else:
			OS.unset_environment(variable)
	return output[0]


func test_the_editor_imports_only_sheets_follows_changes_and_warns():
	make_project()
	var output: String = run_editor()
	for found in FOUND:
		assert_has(output, "[found] " + found)
	assert_has(output, 'WARNING: res://qty.cards.csv: the heading "Qty" looks like a count')
	var template := FileAccess.get_file_as_string(PROJECT + "/cards.pot")
	var ids := Array(template.split("\n")).filter(func(line): return line.begins_with("msgid"))
	var words := ["", "Imp", "Deal {damage}.", "Beast", "Ogre", "Sword", "Wall", "Guard"]
	assert_eq(ids, words.map(func(word): return 'msgid "%s"' % word))
	assert_has(output, 'bad.cards.json: card 1 (rank): "high" is not a whole number')
	assert_has(output, "the ranks differ")
	for line in output.split("\n"):
		if "ERROR:" in line or "WARNING:" in line:
			assert_true(EXPECTED.any(func(text): return text in line), line)
	assert_has(FileAccess.get_file_as_string(PROJECT + "/flashcards.csv.import"), "csv_translation")
	assert_false(FileAccess.file_exists(PROJECT + "/flashcards.tsv.import"))
