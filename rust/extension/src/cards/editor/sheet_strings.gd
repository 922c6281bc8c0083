@tool
extends EditorTranslationParserPlugin
## Gives POT generation the strings of card sheets.

const LISTED := "internationalization/locale/translations_pot_files"
const KINDS: PackedStringArray = ["csv", "tsv", "json", "xlsx", "ods"]
## A heading with one of these words is the designers' own.
const ASIDES := ["note", "notes", "comment", "comments", "todo"]

## Takes a sheet's path, and returns its CardSet or its errors.
var read: Callable


# The file dialog goes by the whole ending, and the generator by the last extension alone. That is
# claimed only for a kind that is listed, as another plugin may have files of it.
func _get_recognized_extensions() -> PackedStringArray:
	var endings := PackedStringArray()
	for kind in KINDS:
		endings.append("cards." + kind)
	for path: String in ProjectSettings.get_setting(LISTED, []):
		if _is_sheet(path):
			endings.append(path.get_extension())
	return endings


func _parse_file(path: String) -> Array[PackedStringArray]:
	var found: Array[PackedStringArray] = []
	var sheet: Variant = read.call(path) if _is_sheet(path) else PackedStringArray(["no sheet"])
	if sheet is not CardSet:
		push_error("%s gives no strings: %s" % [path, "; ".join(sheet)])
		return found
	for card: Resource in sheet.cards:
		var texts := {"name": card.name, "short name": card.short_name}
		texts.description = card.description
		for key: String in texts.merged(card.properties):
			var text: Variant = texts.get(key, card.properties.get(key))
			if text is String and text and (key in texts or _is_for_players(key, text)):
				var note := "The %s of the card %s" % [key, card.id]
				found.append(PackedStringArray([text, "", "", note]))
	return found


func _is_sheet(path: String) -> bool:
	var lower := path.to_lower()
	return lower.get_extension() in KINDS and lower.get_basename().ends_with(".cards")


func _is_for_players(key: String, text: String) -> bool:
	if ASIDES.any(func(word: String) -> bool: return word in key.split("_")):
		return false
	return "://" not in text and not text.lstrip("0123456789$#+-.,%/ ").is_empty()
