extends "sheet.gd"
## The score sheet: a column for each side, a row for each round, and the match's totals.

const BaizeStanding := preload("../parts/standing.gd")
const COLUMN_WIDTH := 84.0


func _ready() -> void:
	super()
	%CloseScores.pressed.connect(close)


## A side's names, such as "You & Birch".
static func name_side(table: Control, side: PackedInt32Array) -> String:
	return " & ".join(Array(side).map(table.players.get_seat_name))


func show_scores(table: Control, standing: BaizeStanding, rounds: Array[PackedInt32Array]) -> void:
	for old in %Rows.get_children():
		old.free()
	widest = maxf(360.0, (standing.sides.size() + 1) * COLUMN_WIDTH + 32.0)
	_fit()
	%Goal.text = table.board.describe_goal(standing)
	%Goal.visible = %Goal.text != ""
	var names := standing.sides.map(
		func(side: PackedInt32Array) -> String: return name_side(table, side)
	)
	_add_row(tr("Round"), names, &"MutedLabel")
	for index in standing.round_index + 1:
		var scores := rounds[index] if index < rounds.size() else PackedInt32Array()
		if index == standing.round_index:
			scores = standing.round_scores
		_add_row(str(index + 1), _add_up(scores, standing), &"")
	%Rows.add_child(HSeparator.new())
	var totals := _add_up(standing.totals, standing)
	if table.manager.game:
		totals = range(standing.sides.size()).map(standing.count_score)
	_add_row(tr("Total"), totals, &"HeadingLabel")
	open(%CloseScores)


func _add_up(scores: PackedInt32Array, standing: BaizeStanding) -> Array:
	return standing.sides.map(
		func(side: PackedInt32Array) -> String:
			return str(standing.add_up(scores, side)) if scores else "–"
	)


func _add_row(title: String, cells: Array, variation: StringName) -> void:
	var row := HBoxContainer.new()
	row.add_theme_constant_override(&"separation", 2)
	var is_tight := _panel.custom_minimum_size.x / (cells.size() + 1) < COLUMN_WIDTH * 0.7
	for cell: Variant in [title] + cells:
		var label := Label.new()
		label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		label.text = str(cell)
		label.theme_type_variation = variation
		label.size_flags_horizontal = SIZE_EXPAND_FILL
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		if is_tight:
			label.add_theme_font_size_override(
				&"font_size", 10 if variation == &"MutedLabel" else 12
			)
		row.add_child(label)
	%Rows.add_child(row)
