extends Control
## The dialogs: help, the draft, and the end of a run. One shows at a time.

## A dialog opened or closed.
signal changed
signal picked(index: int)
signal restart_requested
signal leave_requested

const Offers := preload("offers.gd")
const PageStack := preload("res://app/page_stack.gd")
const Sheet := preload("sheet.gd")
const Style := preload("../style.gd")
const SHEET := preload("sheet.tscn")
const KEEP := preload("../art/keep.svg")
const FLAME := preload("../art/flame.svg")
const STAR := preload("../art/stat_aura.svg")

var sheet: Sheet

var _is_dismissable := false

@onready var _holder: Control = %SheetArea


func _unhandled_input(event: InputEvent) -> void:
	if sheet and _is_dismissable and event.is_action_pressed(&"ui_cancel"):
		get_viewport().set_input_as_handled()
		close()


func close() -> void:
	if sheet:
		PageStack.discard(sheet)
		sheet = null
		hide()
		changed.emit()


func show_help() -> void:
	var list := VBoxContainer.new()
	var lines: Dictionary[String, String] = {
		"swordsman":
		tr("Drop a card on a sunny lane to send its top half against the enemy castle."),
		"archer": tr("Drop it on a dusky lane to defend your castle with its bottom half."),
		"stat_speed":
		tr("Play any number of cards, then end the turn. Archers shoot, units walk, and you draw."),
		"stat_damage":
		tr("A unit at the wall deals its damage every turn, and loses 1 health each time."),
		"stat_range": tr("An archer's range is counted in cells from the wall."),
		"stat_aura": tr("A ram adds damage to friends beside it."),
		"keep":
		tr("In the next stage the enemy repeats your every move. Ghosts show its next ones."),
		"stat_health": tr("Bring down five castles to win. E, or Y on a gamepad, ends the turn."),
	}
	for picture in lines:
		var row := HBoxContainer.new()
		row.add_child(_picture(load("res://games/mirror_siege/art/%s.svg" % picture), 32.0))
		var label := Label.new()
		label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		label.text = lines[picture]
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.size_flags_horizontal = SIZE_EXPAND_FILL
		label.add_theme_font_size_override(&"font_size", 15)
		row.add_child(label)
		list.add_child(row)
	_open(true).fill(tr("How to play"), "", list, tr("Back to the siege"))
	sheet.confirmed.connect(close)


func show_draft(stage: int, picks_left: int, cards: Array[DualCardData]) -> void:
	var offers := Offers.new(cards)
	var text := tr("The next enemy will repeat what you just did. Take a card to outdo yourself.")
	if picks_left == 1:
		text = tr("Take one more card, and face your reflection.")
	_open(false).fill(tr("Stage %d won") % stage, text, offers, tr("Take this card"))
	sheet.confirmed.connect(func() -> void: picked.emit(offers.selected))
	offers.accepted.connect(sheet.focus_confirm)
	offers.buttons[0].grab_focus()


func show_result(is_won: bool, stage: int) -> void:
	var scene := VBoxContainer.new()
	var keep := _picture(KEEP, 0.0)
	if not is_won:
		keep.self_modulate = Color(0.55, 0.52, 0.58)
		keep.draw.connect(_draw_fires.bind(keep))
	scene.add_child(keep)
	var stars := HBoxContainer.new()
	stars.alignment = BoxContainer.ALIGNMENT_CENTER
	for index in SiegeRun.STAGES:
		var star := _picture(STAR, 34.0)
		star.modulate = Color.WHITE if is_won or index < stage - 1 else Color(0, 0, 0, 0.45)
		stars.add_child(star)
	scene.add_child(stars)
	var title := tr("The mirror is broken") if is_won else tr("Your castle has fallen")
	var text := tr("You took all five castles, and outdid yourself every time.")
	if not is_won:
		text = tr("You reached stage %d. Attack no harder than you can defend against.") % stage
	_open(false).fill(title, text, scene, tr("New run"), tr("Leave"))
	sheet.shrink_to_fit(keep, 170.0)
	sheet.confirmed.connect(restart_requested.emit)
	sheet.declined.connect(leave_requested.emit)


func _open(is_dismissable: bool) -> Sheet:
	close()
	_is_dismissable = is_dismissable
	sheet = SHEET.instantiate()
	_holder.add_child(sheet)
	show()
	changed.emit()
	return sheet


func _picture(texture: Texture2D, side: float) -> TextureRect:
	var picture := TextureRect.new()
	picture.texture = texture
	picture.texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	picture.custom_minimum_size = Vector2.ONE * side
	return picture


func _draw_fires(keep: Control) -> void:
	for spot: Vector2 in [Vector2(-0.3, 0.52), Vector2(0.05, 0.36), Vector2(0.32, 0.5)]:
		var foot := Vector2(keep.size.x / 2.0, 0.0) + spot * keep.size.y
		var area := Style.standing(FLAME, foot, keep.size.y * 0.3)
		keep.draw_texture_rect(FLAME, area, false, Color.WHITE / keep.self_modulate)
