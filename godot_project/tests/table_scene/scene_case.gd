extends "res://tests/support/case.gd"
## The addon's table, and a player who uses it only through injected input.

const SCENE := preload("res://addons/baize/table/table.tscn")
const Players := preload("res://addons/baize/table/parts/players.gd")
const SafeArea := preload("res://addons/baize/table/parts/safe_area.gd")
const Eights := preload("res://examples/crazy_eights/crazy_eights.gd")
const Whist := preload("res://addons/baize/starters/rules_game/whist.gd")
const Gin := preload("res://examples/gin_rummy/gin_rummy.gd")
const Draft := preload("res://examples/draft/draft.gd")
const Duel := preload("res://examples/duel/duel.gd")
const RIVIERA := "res://examples/decks/riviera"
const SHAPES := {
	"16x9": Vector2i(1280, 720),
	"4x3": Vector2i(960, 720),
	"21x9": Vector2i(1680, 720),
	"upright": Vector2i(360, 800),
	"sideways": Vector2i(800, 360),
}

var table
var manager: Manager


## Pairs on a grid of face-down cards, for any number of seats.
class Pairs:
	extends BaizeGame

	func _init():
		game_id = "pairs"
		title = "Pairs"

	func _setup(on):
		on.add_zone("stock", BaizeState.SEEN_BY_NONE)
		on.add_zone("grid", BaizeState.SEEN_BY_NONE, BaizeState.LAYOUT_GRID)
		on.add_seat_zone("pairs", BaizeState.SEEN_BY_ALL, BaizeState.LAYOUT_PILE)
		on.add_standard_deck("stock", [11, 12, 13])
		on.shuffle("stock")
		on.deal("stock", "grid", 12)

	func _offer_moves(on, _seat):
		for card in on.get_cards("grid"):
			on.offer_slot("take", "grid", on.get_slot(card))

	func _play(on, seat, move):
		on.move_card(on.get_card_at("grid", move.slot), "pairs", seat)
		on.add_score(seat, 1)
		on.next_turn()
		if on.get_card_count("grid") == 0:
			on.end_round()


func after_each():
	SafeArea.simulated = Rect2i()
	stage.process_mode = PROCESS_MODE_DISABLED
	var marker := SaveStore.create("user://marker.json", "marker", 1)
	marker.erase()
	marker.flush()
	await frames(2)
	for file in DirAccess.get_files_at("user://"):
		if file.begins_with("table_"):
			DirAccess.remove_absolute("user://" + file)


## `game` is a BaizeGame, a TrickRules or null. Nodes in `children` are the designer's own.
func open(game, seats := 2, properties := {}, children := []):
	if is_instance_valid(table):
		table.free()
	table = SCENE.instantiate()
	table.set("game" if game is BaizeGame else "rules", game)
	table.seats = seats
	table.keeps_match = false
	for property in properties:
		table.set(property, properties[property])
	children.map(table.add_child)
	manager = table.get_node("%Manager")
	manager.deal_seed = 4
	manager.wait_scale = 0.1
	add(table)


func riviera() -> BaizeDeckSkin:
	var skin := BaizeDeckSkin.new()
	skin.picture_folder = RIVIERA
	return skin


func part(unique_name):
	return table.get_node("%" + unique_name)


func button(text):
	for found in table.find_children("*", "Button", true, false):
		if text in [found.text, found.tooltip_text] and found.is_visible_in_tree():
			return found
	return null


func texts(under) -> Array:
	var labels = under.find_children("*", "Label", true, false)
	return labels.filter(func(it): return it.is_visible_in_tree()).map(func(it): return it.text)


func glowing() -> Array:
	return table.board.list_cards().filter(func(card): return card.highlighted)


func is_over() -> bool:
	return manager.state in [Manager.STATE_ROUND_OVER, Manager.STATE_MATCH_OVER]


## Waits until a person is to move and the cards lie still, or the round is over.
func my_turn() -> bool:
	var ready = func():
		return manager.get_awaited_seat() in table.players.list_people() or is_over()
	if not await until(ready, 200_000, "for a person's turn") or is_over():
		return false
	await seconds(0.3)
	return await until(func(): return glowing().all(func(card): return card.is_settled()))


## Makes so many moves from code, and waits for the turn after them.
func play_on(moves: int) -> bool:
	for move in moves:
		if await my_turn():
			manager.play(manager.get_legal_moves()[0])
	return await my_turn()


## Taps a button if there is one, or else a glowing card.
func tap_move(pointer = mouse) -> bool:
	# A hovered card moves its neighbours aside.
	await mouse.move(Vector2.ZERO)
	await seconds(0.3)
	var changes = record(manager.match_changed)
	var choices = part("Choices").get_children().filter(func(it): return it.visible)
	await pointer.tap(choices[0] if choices else grip_of(glowing()[0]))
	return await until(func(): return changes.size() > 0, 120, "for the move")


func grip_of(card: Card) -> Vector2:
	return card.get_global_transform_with_canvas() * (card.size * Vector2(0.12, 0.2))


## Whether a square of this side fits on the part of a card that no later one covers.
func has_target(card: Card, side: float) -> bool:
	var later = card.owner_pool.get_items().filter(
		func(it): return it.get_index() > card.get_index()
	)
	var covers = func(item, point):
		return Rect2(Vector2.ZERO, item.size).grow(-0.3).has_point(
			item.get_global_transform().affine_inverse() * point
		)
	var placed := card.get_global_transform()
	var square := Vector2.ONE * (side - 0.3) / placed.get_scale()
	var free := card.size - square
	if free.x < 0.0 or free.y < 0.0:
		return false
	for start in [Vector2.ZERO, Vector2(0, 0.5), Vector2(0, 1)]:
		var corners = [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE, Vector2(0.5, 1)]
		corners = corners.map(func(it): return placed * (free * start + square * it))
		if not later.any(func(item): return corners.any(func(it): return covers.call(item, it))):
			return true
	return false
