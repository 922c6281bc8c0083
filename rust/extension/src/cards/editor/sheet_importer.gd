@tool
extends EditorImportPlugin
## Imports card sheets as CardSet resources.

## The columns that have a field of their own in the Import dock.
const FIELDS := "name id count description icon effect_script rank cost type"

## Takes a sheet's path, the path to save its CardSet at and the options, and returns an Error.
var convert: Callable


func _get_importer_name() -> String:
	return "baize.card_sheet"


func _get_visible_name() -> String:
	return "Card Set"


# Without the leading dot, "flashcards.csv" would match too.
func _get_recognized_extensions() -> PackedStringArray:
	return [".cards.csv", ".cards.tsv", ".cards.json", ".cards.xlsx", ".cards.ods"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "CardSet"  # CLASS


# Above the translation importer, which takes every CSV file.
func _get_priority() -> float:
	return 2.0


# After the textures that a sheet names.
func _get_import_order() -> int:
	return 50


func _get_format_version() -> int:
	return 2


func _can_import_threaded() -> bool:
	return false


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	var scene := {"name": "card_scene", "default_value": ""}
	scene.merge({"property_hint": PROPERTY_HINT_FILE, "hint_string": "*.tscn,*.scn"})
	var options: Array[Dictionary] = [scene]
	for field: String in FIELDS.split(" "):
		var column := {"name": "columns/" + field, "default_value": ""}
		column.merge({"property_hint": PROPERTY_HINT_PLACEHOLDER_TEXT, "hint_string": field})
		options.append(column)
	var others := {"name": "columns/others", "default_value": {}}
	others.merge({"property_hint": PROPERTY_HINT_DICTIONARY_TYPE, "hint_string": "String;String"})
	options.append(others)
	return options


func _get_option_visibility(_path: String, _option: StringName, _options: Dictionary) -> bool:
	return true


func _import(
	source: String,
	save_path: String,
	options: Dictionary,
	_platform_variants: Array[String],
	_generated: Array[String]
) -> Error:
	return convert.call(source, save_path + ".res", options)
