@tool
extends Timer
## Shows the sheet that is selected in the FileSystem dock in a bottom panel. The dock says nothing
## of its selection in Godot 4.5, so this looks a few times a second.

const MOST_CARDS := 200
const MOST_PROBLEMS := 6
const CARD_WIDTH := 150.0

## Takes a sheet's path, and returns its CardSet or its errors.
var read: Callable

var _panel: ScrollContainer
var _shown := []


func _ready() -> void:
	timeout.connect(_look)
	start(0.2)


func _exit_tree() -> void:
	_close()


func _look() -> void:
	var paths := EditorInterface.get_selected_paths()
	var path := paths[0] if paths.size() == 1 else ""
	var wanted := []
	if path.to_lower().get_basename().ends_with(".cards") and _is_imported(path):
		wanted = [path, FileAccess.get_modified_time(path), FileAccess.get_md5(path + ".import")]
	if wanted == _shown or EditorInterface.get_resource_filesystem().is_scanning():
		return
	_shown = wanted
	if wanted:
		_open(path)
	else:
		_close()


func _is_imported(path: String) -> bool:
	return FileAccess.file_exists(path) and FileAccess.file_exists(path + ".import")


func _close() -> void:
	if _panel:
		get_parent().remove_control_from_bottom_panel(_panel)
		_panel.free()


func _open(path: String) -> void:
	if not _panel:
		_panel = ScrollContainer.new()
		_panel.name = "CardSheetPreview"
		_panel.custom_minimum_size.y = 320.0 * EditorInterface.get_editor_scale()
		_panel.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
		_panel.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		get_parent().add_control_to_bottom_panel(_panel, "Cards")
		get_parent().make_bottom_panel_item_visible(_panel)
	for old in _panel.get_children():
		old.free()
	var rows := VBoxContainer.new()
	rows.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_panel.add_child(rows)
	var sheet: Variant = read.call(path)
	if sheet is not CardSet:
		_add_line(rows, "%s cannot be read" % path.get_file())
		_add_problems(rows, sheet, "error_color")
		return
	var count: int = sheet.cards.size()
	var summary := "%s: %d different, %d in the deck"
	summary %= [path.get_file(), count, sheet.get_deck().size()]
	_add_line(rows, summary + (", the first %d shown" % MOST_CARDS if count > MOST_CARDS else ""))
	_add_problems(rows, sheet.sheet_warnings, "warning_color")
	_add_cards(rows, sheet)


func _add_line(parent: Control, text: String) -> Label:
	var label := Label.new()
	label.text = text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	parent.add_child(label)
	return label


func _add_problems(rows: Control, problems: PackedStringArray, color: StringName) -> void:
	var lines := problems.slice(0, MOST_PROBLEMS)
	if problems.size() > MOST_PROBLEMS:
		lines.append("and %d more in the Output panel" % (problems.size() - MOST_PROBLEMS))
	for line in lines:
		_add_line(rows, line).add_theme_color_override(
			"font_color", _panel.get_theme_color(color, "Editor")
		)


func _add_cards(rows: Control, sheet: CardSet) -> void:
	var flow := HFlowContainer.new()
	flow.add_theme_constant_override("h_separation", 12)
	rows.add_child(flow)
	for data: Resource in sheet.cards.slice(0, MOST_CARDS):
		var card := sheet.create_card_node(data.id)
		if not card:
			return
		var cell := VBoxContainer.new()
		flow.add_child(cell)
		card.size *= CARD_WIDTH * EditorInterface.get_editor_scale() / maxf(card.size.x, 1.0)
		var holder: Control = cell
		# As in the game, and not in the editor's own theme.
		for theme: Theme in [ThemeDB.get_default_theme(), ThemeDB.get_project_theme()]:
			var themed := Control.new()
			themed.theme = theme
			themed.custom_minimum_size = card.size
			holder.add_child(themed)
			holder = themed
		holder.add_child(card)
		card.position = Vector2.ZERO
		var caption := _add_line(cell, "%d × %s" % [sheet.get_copy_count(data.id), data.id])
		caption.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
