extends Control
## Words and buttons around a Manager that plays gin_rummy.gd. The Manager handles the cards.

const NAMES: Array[String] = ["You", "Computer"]
const NEWS: Dictionary[String, String] = {
	"knock": "{name} knocked",
	"won": "{name} won the hand for {points}",
	"gin": "Gin! {name} scored {points}",
	"undercut": "Undercut! {name} scored {points}",
	"dead_hand": "Two cards are left, so nobody scores",
}

@onready var manager: Manager = %Manager
@onready var plates: Array[Control] = [%NearPlate, %FarPlate]
@onready var notice: Label = %Notice


func _ready() -> void:
	if manager.load_match(manager.autosave_path) and manager.get_view().match_over:
		manager.start_match()


func _show_view() -> void:
	var view := manager.get_view()
	if view.is_empty():
		return
	for seat in plates.size():
		plates[seat].theme_type_variation = &"ActivePlate" if seat == view.to_move else &""
		plates[seat].get_node("Row/Score").text = str(view.match_scores[seat])
	%Goal.text = "First to %d" % manager.game.target_score
	%Goal.visible = manager.game.target_score > 0
	%StockCount.text = "Stock: %d" % view.zones.stock.size()
	%Undo.disabled = not manager.can_undo()
	%Hint.disabled = view.to_move != view.seat
	%Result.visible = view.match_over
	if view.match_over:
		var winner: int = view.winners[0]
		var scores := [view.match_scores[winner], view.match_scores[1 - winner]]
		%Result.text = "%s won the match, %d to %d" % ([NAMES[winner]] + scores)
	if view.to_move == view.seat:
		%Prompt.text = view.prompt
	else:
		%Prompt.text = "" if view.to_move < 0 else "%s is thinking" % NAMES[view.to_move]


func _on_game_announced(event: String, value: Variant) -> void:
	var facts: Dictionary = value if value else {"seat": 0}
	notice.text = NEWS[event].format(facts.merged({"name": NAMES[facts.seat]}))


func _on_move_refused(_card: Card, reason: String) -> void:
	notice.text = reason


func _on_hint_ready(choice: String, _chance: float) -> void:
	notice.text = "Hint: %s" % choice.get_slice(":", 0).replace("_", " ")


func _clear_notice() -> void:
	notice.text = ""
