@tool
extends RefCounted
## Hands a table's theme, cover and sounds to its parts.

const BaizeSounds := preload("sounds.gd")
const THEME := preload("../theme.tres")


static func apply(table: Control) -> void:
	var backdrop: ColorRect = table.get_node("%Backdrop")
	backdrop.color = table.cover_color
	backdrop.show_cover(
		table.cover_picture, table.cover_picture_width, table.cover_grain, table.cover_vignette
	)
	if Engine.is_editor_hint():
		return
	var sounds: BaizeSounds = table.get_node("%Sounds")
	sounds.vibrates = table.sound_vibrates
	for cue: String in BaizeSounds.BaizeCue:
		sounds.set_stream(
			BaizeSounds.BaizeCue[cue], table.get("sound_" + cue.to_lower()), table.sound_bus
		)


static func find_card_size(table: Control) -> Vector2:
	var shape := Vector2(100, 140)
	if table.deck_skin:
		shape = table.deck_skin.get_fitted_card_size()
	var chosen: Vector2 = table.card_size
	if chosen.x >= 1.0 and chosen.y >= 1.0:
		return chosen
	if chosen.x >= 1.0:
		return shape * chosen.x / shape.x
	return shape * chosen.y / shape.y if chosen.y >= 1.0 else shape


## What the designer's theme leaves out comes from the table's own, and not from Godot's grey one.
static func dress(table: Control) -> void:
	var merged := THEME
	if table.theme:
		merged = Theme.new()
		merged.merge_with(THEME)
		merged.merge_with(table.theme)
		merged.default_font = table.theme.default_font
		var sized: Theme = table.theme if table.theme.has_default_font_size() else THEME
		merged.default_font_size = sized.default_font_size
	for part: Control in [table.get_node("%Surface"), table.get_node("%Dialogs")]:
		part.theme = merged
