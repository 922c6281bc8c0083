@tool
extends ResourceFormatLoader
## Makes the editor look at TSV files and workbooks: it skips any file whose last extension no
## loader names.
##
## It loads nothing. Such files that are not card sheets count as text, which is not exported.

const KINDS: PackedStringArray = ["tsv", "xlsx", "ods"]


func _get_recognized_extensions() -> PackedStringArray:
	return KINDS


func _recognize_path(_path: String, _type: StringName) -> bool:
	return false


func _get_resource_type(path: String) -> String:
	var lower := path.to_lower()
	var is_other := lower.get_extension() in KINDS and not lower.get_basename().ends_with(".cards")
	return "TextFile" if is_other else ""
