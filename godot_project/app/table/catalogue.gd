class_name Catalogue
extends RefCounted
## The resources of one kind in one folder. An entry's id is its file name without the extension.

var _folder: String
var _kind: Script
var _default_id: String


func _init(folder: String, kind: Script, default_id: String) -> void:
	_folder = folder
	_kind = kind
	_default_id = default_id


static func backs() -> Catalogue:
	return Catalogue.new("res://app/backs", CardBack, "rosette")


static func covers() -> Catalogue:
	return Catalogue.new("res://app/covers", TableCover, "baize")


## Every id, the default first. A resource of another kind is left out, with a warning.
func list_ids() -> PackedStringArray:
	var ids := PackedStringArray()
	# Unlike DirAccess, this lists an exported game's files under their original names.
	for file in ResourceLoader.list_directory(_folder):
		if file.get_extension() == "tres" and _load(file.get_basename()):
			ids.append(file.get_basename())
	ids.sort()
	if ids.erase(_default_id):
		ids.insert(0, _default_id)
	return ids


## The entry with this id, or the default one if there is none.
func find(id: String) -> Resource:
	var entry := _load(id)
	return entry if entry else _load(_default_id)


func _load(id: String) -> Resource:
	var path := _folder.path_join(id + ".tres")
	# An id may come from a settings file, and must not lead out of the folder.
	if not id.is_valid_filename() or not ResourceLoader.exists(path):
		return null
	var entry := load(path)
	if is_instance_of(entry, _kind):
		return entry
	push_warning("%s is not a %s, so it is not offered." % [path, _kind.get_global_name()])
	return null
