@tool
extends Node
## Names each script and autoload that has the name of one of Baize's classes, once while the editor
## is open.

const ADVICE := (
	"Rename it, or replace addons/baize with baize-addon-prefixed.zip, "
	+ "in which Baize's class is called Baize%s."
)
## The editor keeps what has been said, which so outlasts a reload of the library.
const SAID := &"_baize_clashes"

## The names, joined by `|`.
var classes: String

## When each script was last changed as it was read.
var _read: Dictionary[String, int] = {}
var _declaration := RegEx.new()
var _long_string := RegEx.create_from_string('(?s)""".*?"""')
## A local constant or variable may have such a name.
var _function := RegEx.create_from_string(
	r"(?m)^([\t ]*)(?:static |@\w+ )*func .*\n(?:(?:\1[\t )].*|[\t ]*(?:#.*)?\r?)\n)*+"
)


func _ready() -> void:
	var kinds := r'[^\n"#]*?\b(class_name|class|enum)|[\t ]*(?:static |@\w+ )*(const|var|signal)'
	_declaration.compile(r"(?m)^(?:%s)[\t ]+(%s)\b" % [kinds, classes])
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_look)
	ProjectSettings.settings_changed.connect(_look_at_autoloads)
	_look.call_deferred()


func _look() -> void:
	var files := EditorInterface.get_resource_filesystem()
	if not files.is_scanning():
		_look_in(files.get_filesystem())
	_look_at_autoloads()


func _look_in(folder: EditorFileSystemDirectory) -> void:
	for index in folder.get_subdir_count():
		_look_in(folder.get_subdir(index))
	for index in folder.get_file_count():
		var path := folder.get_file_path(index)
		if path.get_extension() != "gd" or not FileAccess.file_exists(path):
			continue
		var time := FileAccess.get_modified_time(path)
		if _read.get(path, -1) == time:
			continue
		_read[path] = time
		var code := _long_string.sub(FileAccess.get_file_as_string(path), "", true)
		for found in _declaration.search_all(_function.sub(code + "\n", "", true)):
			var kind := found.get_string(1) + found.get_string(2)
			_say('The %s "%s" in %s' % [kind, found.get_string(3), path], found.get_string(3))


func _look_at_autoloads() -> void:
	for word in classes.split("|"):
		if ProjectSettings.has_setting("autoload/" + word):
			_say('The autoload "%s"' % word, word)


func _say(what: String, word: String) -> void:
	var said: Dictionary = EditorInterface.get_meta(SAID, {})
	if what in said:
		return
	var message := "%s clashes with Baize's class of that name. %s" % [what, ADVICE % word]
	push_warning(message)
	if said.is_empty():
		EditorInterface.get_editor_toaster().push_toast(message, EditorToaster.SEVERITY_WARNING)
	said[what] = true
	EditorInterface.set_meta(SAID, said)
