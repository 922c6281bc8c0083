@tool
extends EditorImportPlugin
## Imports card sheets as CardSet resources.

## Takes a sheet's path and the path to save its CardSet at, and returns an Error.
var convert: Callable


func _get_importer_name() -> String:
	return "baize.card_sheet"


func _get_visible_name() -> String:
	return "Card Set"


# Without the leading dot, "flashcards.csv" would match too.
func _get_recognized_extensions() -> PackedStringArray:
	return [".cards.csv", ".cards.tsv", ".cards.json"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "CardSet"


# Above the translation importer, which takes every CSV file.
func _get_priority() -> float:
	return 2.0


# After the textures that a sheet names.
func _get_import_order() -> int:
	return 50


func _get_format_version() -> int:
	return 1


func _can_import_threaded() -> bool:
	return false


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _import(
	source: String,
	save_path: String,
	_options: Dictionary,
	_platform_variants: Array[String],
	_generated: Array[String]
) -> Error:
	return convert.call(source, save_path + ".res")
