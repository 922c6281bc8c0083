extends Control
## The end of a deal: the cards leave the foundations and form a wreath round the result.

## The emptied board, which makes way.
@export var board: Control


func celebrate(foundations: Array[Pile], deal_number: int, moves: int) -> void:
	%Summary.text = tr_n("Deal %d in %d move", "Deal %d in %d moves", moves) % [deal_number, moves]
	show()
	for foundation in foundations:
		foundation.deal_to(%Wreath, foundation.get_item_count(), 0.06)
	board.hide()
	%Next.grab_focus()


func close() -> void:
	hide()
	board.show()
