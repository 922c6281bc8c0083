extends RefCounted
## Reads the code and the tables out of a page of the manual.

var text: String


func _init(file: String) -> void:
	var docs := ProjectSettings.globalize_path("res://").path_join("../docs")
	text = FileAccess.get_file_as_string(docs.path_join(file)).replace("\r", "")


func list_code() -> Array:
	var blocks := RegEx.create_from_string("(?s)```gdscript\n(.*?)```").search_all(text)
	return blocks.map(func(found): return found.get_string(1))


## The rows under the header that starts so, as lists of cells without their backticks.
func list_rows(header: String) -> Array:
	var lines := text.substr(text.find(header)).get_slice("\n\n", 0).replace("`", "").split("\n")
	var cells := func(line): return Array(line.split("|").slice(1, -1)).map(_strip)
	return Array(lines.slice(2)).map(cells)


func _strip(cell: String) -> String:
	return cell.strip_edges()
