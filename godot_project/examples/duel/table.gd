extends Control
## Writes the plates and the prompt. The Manager does all that concerns cards.

const Duel := preload("duel.gd")
const NEWS := {
	"attack": "%s attacks %s",
	"bolt": "%s strikes %s",
	"boon": "%s strengthens %s",
	"storm": "%s sweeps the field",
	"fatigue": "%s has no card to draw, and loses %d life",
}

var _news := ""

@onready var _manager: Manager = %Manager
@onready var _plates: Array[Node] = [%Plate0, %Plate1]


func _ready() -> void:
	if _manager.load_match(_manager.autosave_path) and _manager.get_view().match_over:
		_manager.start_match()


func _refresh() -> void:
	var view := _manager.get_view()
	if view.is_empty() or view.values.is_empty():
		return
	for seat in 2:
		var hero := Duel.HEROES[seat]
		var life: int = Duel.CARDS.get_card_data(hero).properties.health
		life -= view.card_values.get(hero, {}).get("damage", 0)
		var mana := [view.values.mana[seat], view.values.max_mana[seat]]
		_plates[seat].theme_type_variation = &"LitPlate" if view.to_move == seat else &"Plate"
		_plates[seat].get_node("Score").text = "Life %d" % maxi(life, 0)
		_plates[seat].get_node("Mana").text = "Mana %d/%d" % mana
		get_node("%%Left%d" % seat).text = "Deck %d" % view.zones["deck/%d" % seat].size()
	if view.match_over:
		%Prompt.text = "You win the duel!" if 0 in view.winners else "The Moon wins the duel"
	elif view.to_move == 0:
		_news = ""
		%Prompt.text = view.prompt
	else:
		%Prompt.text = "The Moon's turn" if view.to_move == 1 and _news.is_empty() else _news
	%Refusal.text = ""
	%Undo.disabled = not _manager.can_undo()
	%Hint.disabled = view.to_move != 0


func _on_game_announced(event: String, names: Array) -> void:
	_news = NEWS[event] % names
	%Prompt.text = _news


func _on_hint_ready(choice: String, _chance: float) -> void:
	if choice == "end":
		%Prompt.text = "Hint: end your turn"


func _on_move_refused(_card: Card, reason: String) -> void:
	%Refusal.text = reason
