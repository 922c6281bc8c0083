extends Control
## Words and buttons around a Manager that plays crazy_eights.gd. The Manager handles the cards.

const NAMES: Array[String] = ["You", "West", "North", "East"]
const SUITS: Array[String] = ["", "Clubs", "Diamonds", "Hearts", "Spades"]
## What to ask for, by the verb of the moves on offer.
const PROMPTS: Dictionary[String, String] = {
	"play": "Match the suit or the rank, or play an eight",
	"draw": "Nothing fits, so draw from the stock",
	"suit": "Name the suit to follow",
	"pass": "Nothing fits and the stock is empty",
}

@onready var manager: Manager = %Manager
@onready var plates: Array[Control] = [%NearPlate, %LeftPlate, %FarPlate, %RightPlate]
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
	var suit: int = 0 if view.values.get("naming", true) else view.values.suit
	%Suit.visible = suit != Card.SUIT_NONE
	%Suit.suit = suit
	%SuitName.text = "Follow %s" % SUITS[suit].to_lower() if suit else ""
	%Goal.text = "First to win %d hands" % manager.game.target_score
	%Goal.visible = manager.game.target_score > 0
	%StockCount.text = "Stock: %d" % view.zones.stock.size()
	%Undo.disabled = not manager.can_undo()
	%Hint.disabled = view.to_move != view.seat
	%Result.visible = view.match_over
	if view.match_over:
		%Result.text = "%s won the match" % NAMES[view.winners[0]]
	var moves := manager.get_seat_moves(view.seat)
	if view.to_move == view.seat and not moves.is_empty():
		%Prompt.text = PROMPTS[moves[0].get_slice(":", 0)]
	else:
		%Prompt.text = "" if view.to_move <= 0 else "%s is thinking" % NAMES[view.to_move]


## The rules offer a suit as a number, so its button gets the name here.
func _on_move_choices_changed(choices: Array[Dictionary]) -> void:
	for index in choices.size():
		if choices[index].verb == "suit":
			%Choices.get_child(index).text = _describe(choices[index].move)


func _on_round_over(scores: PackedInt32Array) -> void:
	var winner := scores.find(1)
	notice.text = "Nobody can play" if winner < 0 else "%s went out first" % NAMES[winner]


func _on_move_refused(_card: Card, reason: String) -> void:
	notice.text = reason


func _on_hint_ready(choice: String, _chance: float) -> void:
	notice.text = "Hint: %s" % _describe(choice).to_lower()


func _clear_notice() -> void:
	notice.text = ""


func _describe(move: String) -> String:
	var verb := move.get_slice(":", 0)
	if verb == "suit":
		return SUITS[move.get_slice(":", 1).to_int()]
	return "play the glowing card" if verb == "play" else verb
