@tool
extends EditorExportPlugin
## Leaves the starters, the table and the two atlases out of an export, unless the project names one
## of their files.

const STARTERS := "res://addons/baize/starters/"
const TABLE := "res://addons/baize/table/"
const ATLASES: Array[String] = [
	"res://addons/baize/art/deck.svg", "res://addons/baize/art/deck_four_color.svg"
]
const TEXTS: PackedStringArray = ["gd", "cs", "tscn", "tres", "json", "cfg", "gdshader"]

## The files and folders that are left out. A folder has a slash at its end.
var _unused: Array[String] = []


# Plugins go by their names, and this must come before the one that compiles scripts.
func _get_name() -> String:
	return "Baize"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_unused = [TABLE]
	_unused.append_array(ATLASES)
	if DirAccess.dir_exists_absolute(STARTERS):
		for folder in DirAccess.get_directories_at(STARTERS):
			_unused.append(STARTERS + folder + "/")
	var marks: Dictionary[String, RegEx] = {}
	for folder in _unused:
		marks[folder] = _find_marks(folder)
	var texts: Array[String] = [FileAccess.get_file_as_string("res://project.godot")]
	for file in _list("res://", _unused):
		texts.append(_read(file))
	while texts:
		var text: String = texts.pop_back()
		for folder: String in _unused.filter(
			func(it: String) -> bool: return marks[it].search(text) != null
		):
			_unused.erase(folder)
			texts.append_array(_list(folder, []).map(_read))


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if _unused.any(func(folder: String) -> bool: return path.begins_with(folder)):
		skip()


## Matches a path into the folder, one that is built from it, and any of its classes and UIDs.
func _find_marks(folder: String) -> RegEx:
	var marks := PackedStringArray()
	if folder == TABLE:
		marks = [r"baize/table\b", r"\.\./table/"]
	elif folder in ATLASES:
		marks = [r"\b\Q%s\E" % folder.get_file(), r"""baize/art(/\w*)?["'%{]"""]
	else:
		marks = [r"starters/\Q%s\E\b" % folder.get_base_dir().get_file(), r'baize/starters/?["%{]']
	for global in ProjectSettings.get_global_class_list():
		if global.path.begins_with(folder):
			marks.append(r"\b%s\b" % global["class"])
	for file: String in [folder] if folder in ATLASES else _list(folder, []):
		var uid := ResourceLoader.get_resource_uid(file)
		if uid != ResourceUID.INVALID_ID:
			marks.append(ResourceUID.id_to_text(uid))
	return RegEx.create_from_string("|".join(marks))


func _read(file: String) -> String:
	if file.get_extension() in TEXTS:
		return FileAccess.get_file_as_string(file)
	var is_binary := file.get_extension() in ["scn", "res"]
	return "\n".join(ResourceLoader.get_dependencies(file)) if is_binary else ""


func _list(folder: String, but: Array[String]) -> Array[String]:
	var files: Array[String] = []
	var listed := EditorInterface.get_resource_filesystem().get_filesystem_path(folder)
	if not listed or folder in but:
		return files
	for index in listed.get_file_count():
		files.append(listed.get_file_path(index))
	for index in listed.get_subdir_count():
		files.append_array(_list(listed.get_subdir(index).get_path(), but))
	return files
