@tool
extends ResourceFormatLoader
## Makes the editor look at TSV files: it skips any file whose last extension no loader names.
##
## It loads nothing. TSV files that are not card sheets count as text, which is not exported.


func _get_recognized_extensions() -> PackedStringArray:
	return ["tsv"]


func _recognize_path(_path: String, _type: StringName) -> bool:
	return false


func _get_resource_type(path: String) -> String:
	var lower := path.to_lower()
	return "TextFile" if lower.ends_with(".tsv") and not lower.ends_with(".cards.tsv") else ""
