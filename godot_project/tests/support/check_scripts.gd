extends SceneTree
## Loads every script and scene, so that type errors and broken references show in the log.


func _initialize() -> void:
	print("[test] begin every script and scene loads")
	var errors := preload("res://tests/support/error_log.gd").new()
	OS.add_logger(errors)
	for folder in DirAccess.get_directories_at("res://"):
		if folder != "tests":
			_load_all("res://" + folder)
	# Tests need no types, and Godot 4.5 cannot exempt a folder from a warning.
	ProjectSettings.set_setting("debug/gdscript/warnings/untyped_declaration", 0)
	_load_all("res://tests")
	OS.remove_logger(errors)
	print("[test] passed" if errors.take().is_empty() else "[test] failed")
	print("[test] finished")
	quit()


func _load_all(folder: String) -> void:
	if folder.get_file().begins_with(".") or FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() in ["gd", "tscn"]:
			load(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		_load_all(folder.path_join(child))
