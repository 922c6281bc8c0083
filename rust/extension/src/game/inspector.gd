@tool
extends EditorInspectorPlugin
## Puts Check and Rate buttons at the top of a BaizeGame's inspector.

## Takes a game, whether to rate it, and the seats. It returns a Callable that works a little, and
## then returns the progress, the findings or the rating.
var begin: Callable


class BaizeTrials:
	extends VBoxContainer

	const GROUP := &"_baize_trials"

	var work: Callable

	var _seats := SpinBox.new()
	var _progress := ProgressBar.new()
	var _report := RichTextLabel.new()

	func _init(game: BaizeGame, plugin: EditorInspectorPlugin) -> void:
		add_to_group(GROUP)
		_seats.min_value = game.min_seats
		_seats.max_value = game.max_seats
		var edited := EditorInterface.get_inspector().get_edited_object()
		_seats.value = edited.seats if edited is Manager else 2
		_seats.suffix = "seats"
		var row := HBoxContainer.new()
		row.add_child(_seats)
		for rates: bool in [false, true]:
			var button := Button.new()
			button.text = "Rate" if rates else "Check"
			button.tooltip_text = (
				"Let bots play, and measure the balance."
				if rates
				else "Play random rounds, and find mistakes in the rules."
			)
			button.theme_type_variation = &"InspectorActionButton"
			button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
			button.pressed.connect(_start.bind(game, plugin, rates))
			row.add_child(button)
		_progress.max_value = 1.0
		_progress.hide()
		_report.fit_content = true
		_report.selection_enabled = true
		_report.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		_report.hide()
		for part: Control in [row, _progress, _report]:
			add_child(part)

	func _process(_delta: float) -> void:
		set_process(work.is_valid())
		if not work.is_valid():
			return
		var news: Variant = work.call()
		_progress.visible = news is float
		_report.visible = not _progress.visible
		if news is float:
			_progress.value = news
			return
		work = Callable()
		if news is Dictionary:
			_report.text = _describe(news)
		else:
			_report.text = "\n\n".join(news) if news else "No mistake found."

	func _start(game: BaizeGame, plugin: EditorInspectorPlugin, rates: bool) -> void:
		_seats.apply()
		work = plugin.get("begin").call(game, rates, int(_seats.value))
		set_process(true)

	func _describe(rating: Dictionary) -> String:
		var lines := PackedStringArray()
		for seat: int in rating.win_shares.size():
			lines.append("Seat %d wins %.0f%%" % [seat, 100.0 * rating.win_shares[seat]])
		lines.append("Ties: %.0f%%" % (100.0 * rating.ties))
		lines.append("Length: %.0f moves, %.1f rounds" % [rating.moves, rating.rounds])
		var shares := [100.0 * rating.skill, 100.0 * rating.fair_share]
		lines.append("Skill wins %.0f%%, against %.0f%% by luck" % shares)
		var cards: Dictionary = rating.cards
		var ids := cards.keys()
		ids.sort_custom(
			func(a: String, b: String) -> bool: return cards[a].win_share > cards[b].win_share
		)
		if ids:
			lines.append("\nWins of the seats that played each card:")
		for id: String in ids:
			lines.append("%s: %.0f%% of %d" % [id, 100.0 * cards[id].win_share, cards[id].played])
		return "\n".join(lines)


func _can_handle(object: Object) -> bool:
	return object is BaizeGame


func _parse_begin(object: Object) -> void:
	add_custom_control(BaizeTrials.new(object, self))


## Drops every Callable of the library, which is about to be unloaded.
func let_go() -> void:
	begin = Callable()
	for trials: BaizeTrials in (Engine.get_main_loop() as SceneTree).get_nodes_in_group(
		BaizeTrials.GROUP
	):
		trials.work = Callable()
