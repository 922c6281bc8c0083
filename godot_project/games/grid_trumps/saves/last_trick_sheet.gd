extends "../sheet.gd"
## Another look at the trick that was last collected.

const Notation := preload("notation.gd")


func _ready() -> void:
	super()
	%CloseTrick.pressed.connect(close)


func _input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel"):
		close()
		accept_event()


## `view` is `Manager.get_view()` after at least one trick.
func show_trick(view: Dictionary, opponent_name: String) -> void:
	var played: PackedStringArray = view.played
	var first := played.size() / 2 * 2 - 2
	var winner := _winner_of(played[first], view)
	var leader: int = view.chooser if first == 0 else _winner_of(played[first - 1], view)
	var you_led: bool = leader == view.seat
	_show_card(%LedCard, played[first], leader == winner)
	_show_card(%AnswerCard, played[first + 1], leader != winner)
	%LedBy.text = tr("You") if you_led else opponent_name
	%AnsweredBy.text = opponent_name if you_led else tr("You")
	if winner == view.seat:
		%Taker.text = tr("You took the last trick")
	else:
		%Taker.text = tr("%s took the last trick") % opponent_name
	open(%CloseTrick)


func _winner_of(card: String, view: Dictionary) -> int:
	return 0 if card in view.sides[0].won else 1


func _show_card(node: Card, card: String, won: bool) -> void:
	node.suit = Notation.suit_of(card)
	node.rank = Notation.rank_of(card)
	node.highlighted = won
