extends "res://tests/support/table.gd"
## What the FreeCell tests share.

const SCENE := preload("res://games/freecell/freecell.tscn")
const FreeCell := preload("res://games/freecell/freecell.gd")
const SAVE := "user://freecell.json"
## The player's moves that win deal 1. The automatic moves do the rest.
const SOLUTION := (
	"3Da 2Cb 8Cb JHc 4Dd 8D2 3D3 KHa 7C2 QC7 6C6 JH7 TC7 7Dc 7S5 3Cw 3Hy 5H6 8C8 7D8 "
	+ "6S8 6Db 3Sc 4Cw 3Sx 4S6 KDc TS1 9D1 6D2 8H3 6H3 JSb 5D8 KH5 QS5 4S8 5Hy 6Hy 6D3 "
	+ "9D7 JD5 8D1 9Ca 8S7 9C4 TDa 5Cw 6Cw 7Cw 7Hy JS6 TH6 8D6 KS1 KCb QH1 QDd"
)

var game: FreeCell


func after_each() -> void:
	var file := save_store()
	file.erase()
	file.flush()


func save_store() -> SaveStore:
	return SaveStore.create(SAVE, "baize-freecell", 1)


func open(number := 1, resume := false) -> void:
	if game:
		game.free()
	game = SCENE.instantiate()
	game.deal_number = number
	game.resume = resume
	add(game)
	await settle()


## Opens deal 1 after these moves, made as a player would.
func open_after(moves: String) -> void:
	await open()
	await play(moves)


func named(card_name: String) -> Card:
	return game.find_child(card_name, true, false)


func pool_at(letter: String) -> Pile:
	var rows := ["%Columns", "%Cells", "%Foundations"].map(game.get_node)
	var all: Array = rows[0].get_children() + rows[1].get_children() + rows[2].get_children()
	return all[FreeCell.PLACES.find(letter)]


func names_in(letter: String) -> String:
	return " ".join(pool_at(letter).get_cards().map(func(each): return each.name))


func picture() -> Array:
	return Array(FreeCell.PLACES.split("")).map(names_in)


## A point on the strip of a card that shows in a column.
func corner_of(control: Control) -> Vector2:
	return control.get_global_transform_with_canvas() * Vector2(50, 12)


## Waits for the automatic moves, and for every card to arrive.
func rest() -> void:
	await until(game.get_node("Pace").is_stopped)
	await settle()


func play(moves: String, pointer: Pointer = mouse) -> void:
	for move in moves.split(" "):
		await pointer.drag(corner_of(named(move.left(2))), corner_of(pool_at(move[2])), 3)
		await rest()


func opening(count: int) -> String:
	return " ".join(SOLUTION.split(" ").slice(0, count))
