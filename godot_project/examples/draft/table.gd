extends Control
## Writes the plates and the prompt. The Manager does all that concerns cards.

const NAMES: Array[String] = ["You", "Magpie", "Jackdaw"]

@onready var _manager: Manager = %Manager
@onready var _plates: Array[Node] = [%Plate0, %Plate1, %Plate2]


func _ready() -> void:
	if _manager.load_match(_manager.autosave_path) and _manager.get_view().match_over:
		_manager.start_match()


func _refresh() -> void:
	var view := _manager.get_view()
	if view.is_empty():
		return
	var tallies: Array = view.values.get("tallies", [])
	for seat in _plates.size():
		var picking: bool = seat in view.seats_to_move
		var status := "Picking…" if picking else ""
		if not tallies.is_empty():
			status = "Kinds %d · Run %d · Suit %d" % tallies[seat]
		elif not view.zones["pick/%d" % seat].is_empty():
			status = "Picked"
		_plates[seat].theme_type_variation = &"LitPlate" if picking else &"Plate"
		_plates[seat].get_node("Status").text = status
		_plates[seat].get_node("Score").text = str(view.match_scores[seat])
	%Round.text = "Round %d of %d" % [view.round + 1, _manager.game.match_rounds]
	%Prompt.text = _describe(view)
	%Refusal.text = ""
	%Undo.disabled = not _manager.can_undo()
	%Hint.disabled = 0 not in view.seats_to_move


func _describe(view: Dictionary) -> String:
	if view.match_over:
		var winners := Array(view.winners).map(func(seat: int) -> String: return NAMES[seat])
		var verb := "win" if winners.size() > 1 or 0 in view.winners else "wins"
		return "%s %s with %d" % [" and ".join(winners), verb, view.match_scores[view.winners[0]]]
	if view.values.has("tallies"):
		return "The sets score"
	return view.prompt if 0 in view.seats_to_move else ""


func _on_move_refused(_card: Card, reason: String) -> void:
	%Refusal.text = reason
