@tool
extends EditorPlugin
## Runs inside the editor that test_editor.gd starts, and prints a line for each check.

const TABLE := "res://examples/table/table.tscn"
const SPIRAL := "res://examples/spiral/spiral.tscn"
const LIBRARY := "res://addons/baize/baize.gdextension"
const SHADER := "res://addons/baize/shaders/shadow_tilt.gdshader"


func _enter_tree() -> void:
	await frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames()
	await check_previews()
	await check_new_nodes()
	await check_curves()
	await check_undo()
	await check_warnings_and_icons()
	await check_manager_warnings()
	await check_spiral()
	await preload("table_checks.gd").new(self).run()
	await check_reload()
	print("[editor] finished")
	get_tree().quit()


func check_previews() -> void:
	var root := await open(TABLE)
	var grid := await add(Grid.new(), root)
	var pools := [root.get_node("Hand"), root.get_node("Deck"), grid]
	check("pools show previews", pools.map(func(p): return places(p).size()), [6, 12, 10])
	check("previews face as their pool does", previews(pools[1])[0].face_up, false)
	check("previews are no items", pools.map(func(p): return p.get_item_count()), [0, 0, 0])
	await change(pools[0], "preview_count", 9)
	check("preview_count is followed", places(pools[0]).size(), 9)
	var copy := await add(pools[0].duplicate(), root)
	check("a copy has its own previews", previews(copy).size(), 9)
	check("previews are not saved", 'type="Card"' in save(TABLE), false)
	check("the scene was saved", "preview_count = 9" in save(TABLE), true)


func check_new_nodes() -> void:
	var root := await open(TABLE)
	for type in ["Item", "Card", "Pool", "Hand", "Pile", "Grid"]:
		var node: Control = ClassDB.instantiate(type)
		var size := node.size.max(node.get_minimum_size())
		await add(node, root, true)
		check("a new %s has its size" % type, node.size, size)
		await undo()
	var small := await add(Item.new(), root, true)
	await change(small, "size", Vector2(40, 40))
	await open(SPIRAL)
	await open(TABLE)
	check("a size that is chosen stays", small.size, Vector2(40, 40))
	await undo()
	await undo()


func check_curves() -> void:
	var hand: Hand = (await open(TABLE)).get_node("Hand")
	await change(hand, "height_curve", hand.height_curve.duplicate())
	check("the fan follows a point of its curve", await raise_middle(hand), 20)


func check_undo() -> void:
	var root := await open(TABLE)
	var hand: Hand = root.get_node("Hand")
	var before := places(hand)
	await change(hand, "max_spacing", 20.0)
	check("a setting moves the previews", places(hand) != before, true)
	await undo()
	check("undo moves them back", places(hand), before)
	var card := await add(Card.new(), hand)
	check("a card replaces the previews", [hand.get_items(), previews(hand)], [[card], []])
	await undo()
	check("undo brings them back", [hand.get_items(), places(hand)], [[], before])
	var grid := await add(Grid.new(), root)
	var cards := [await add(Card.new(), grid), await add(Card.new(), grid)]
	grid.remove_child(cards[0])
	await frames()
	check("a grid closes up, as it will when loaded", grid.get_item(0), cards[1])
	grid.add_child(cards[0])
	grid.move_child(cards[0], 0)
	await frames()
	check("a card that is put back has its slot", [grid.get_item(0), grid.get_item(1)], cards)


func check_warnings_and_icons() -> void:
	var root := await open(TABLE)
	for type in ["Item", "Card", "Pool", "Hand", "Pile", "Grid", "MoveHistory", "Manager"]:
		var icon := row_of(await add(ClassDB.instantiate(type), root)).get_icon(0)
		check(type + " has its icon", icon.resource_path.get_file(), type.to_snake_case() + ".svg")
	check("a Manager lacks zones", (await warnings_of(root.get_child(-1))) != "", true)
	var pile := root.get_node("Discard")
	check("a good pool has no warning", await warnings_of(pile), "")
	await change(pile, "accepts_drops", false)
	check("a mistake is pointed out", "Accepts Flings" in (await warnings_of(pile)), true)
	await undo()
	check("undo clears the warning", await warnings_of(pile), "")
	var card := await add(Card.new(), pile)
	await change(card, "rank", 20)
	check("a card with no face is pointed out", "Face Texture" in (await warnings_of(card)), true)
	await change(pile, "capacity", 1)
	await add(Card.new(), pile)
	check("an overfull pool is pointed out", "more items" in (await warnings_of(pile)), true)
	await change(pile, "capacity", 2)
	check("a pool that is given room takes its children", pile.get_item_count(), 2)
	var pool := await add(Pool.new(), root)
	var plain := FileAccess.open("res://plain.gd", FileAccess.WRITE)
	plain.store_string(load("res://examples/spiral/spiral.gd").source_code.trim_prefix("@tool"))
	plain.close()
	await change(pool, "script", load("res://plain.gd"))
	check("a layout without @tool is pointed out", "@tool" in (await warnings_of(pool)), true)


func check_manager_warnings() -> void:
	var root := await open(TABLE)
	var manager := await add(Manager.new(), root)
	for zone in ["deck", "play_zone", "trump_zone"]:
		await change(manager, zone, await add(Pile.new(), root))
	for side in ["near_", "far_"]:
		for zone in ["grid", "bottom_grid", "hand", "tricks"]:
			await change(manager, side + zone, await add(Grid.new(), root))
	check("a whole table has no warning", await warnings_of(manager), "")
	for zone in ["deck", "trump_zone"]:
		await delete(manager.get(zone))
		check("a deleted %s is pointed out" % zone, zone in (await warnings_of(manager)), true)
		await undo()
		check("undo mends the table", await warnings_of(manager), "")

	var users := []
	for type in ["AiPlayer", "AiPlayer", "MatchReplay", "NetworkTable"]:
		users.append(await add(ClassDB.instantiate(type), root))
		await change(users[-1], "manager", manager)
	for player in users.slice(0, 2):
		check("a shared seat is pointed out", "seat 1 too" in (await warnings_of(player)), true)
	await change(users[1], "seat", 0)
	check("a seat of its own clears that", await warnings_of(users[0]), "")
	check("the AIs' group is not saved", "_baize_ai" in save(TABLE), false)
	await delete(manager)
	for user in users:
		check("a deleted Manager is pointed out", "Assign" in (await warnings_of(user)), true)
	await undo()


func check_spiral() -> void:
	var root := await open(SPIRAL)
	var spiral: Pool = root.get_node("Spiral")
	var first := spiral.get_item(0)
	spiral.move_child(first, -1)
	await frames()
	check("the list follows the scene tree", spiral.get_top_item(), first)
	var empty := Pool.new()
	empty.preview_count = spiral.get_item_count()
	empty.size = spiral.size
	await add(empty, root)
	await change(empty, "script", spiral.get_script())
	var real := spiral.get_cards().map(func(card): return card.position.round())
	check("previews lie where a script puts its cards", places(empty), real)
	await change(empty, "turn", 0.2)
	check("a script's own setting moves them", places(empty) != real, true)
	var before := places(empty)
	var script: GDScript = empty.get_script()
	script.source_code = script.source_code.replace("210.0", "150.0")
	ResourceSaver.save(script)
	script.reload(true)
	await frames(6)
	check("saving the script moves them", places(empty) != before, true)


func check_reload() -> void:
	var hand: Control = (await open(TABLE)).get_node("Hand")
	var before := places(hand)
	var table := save(TABLE)
	var spiral: Control = (await open(SPIRAL)).get_node("Spiral")
	var items: Array = spiral.get_items()
	var scene := save(SPIRAL)
	var status := GDExtensionManager.reload_extension(LIBRARY)
	await frames()
	check("the library reloads", status, GDExtensionManager.LOAD_STATUS_OK)
	check("a reload keeps the items", spiral.get_items(), items)
	check("a reload keeps the open scene", differences(save(SPIRAL), scene), [])
	await open(TABLE)
	check("a reload keeps a scene in another tab", differences(save(TABLE), table), [])
	check("a reload keeps the previews", places(hand), before)
	check("cards have their shader after a reload", ResourceLoader.has_cached(SHADER), true)
	check("the fan follows its curve after a reload", await raise_middle(hand), 20)


func check(what: String, actual: Variant, expected: Variant) -> void:
	if actual == expected:
		print("[editor] ok: ", what)
	else:
		print("[editor] FAILED: %s: expected %s, got %s" % [what, expected, actual])


## The settings that only one of two saved scenes has, apart from rounding errors.
func differences(one: String, other: String) -> Array:
	var lines := Array((one + other).split("\n")).filter(func(line): return " = " in line)
	var exact := lines.filter(func(line): return "offset" not in line)
	return exact.filter(func(line): return one.count(line + "\n") != other.count(line + "\n"))


func frames(count := 3) -> void:
	for frame in count:
		await get_tree().process_frame


func open(path: String) -> Node:
	EditorInterface.open_scene_from_path(path)
	await frames()
	return EditorInterface.get_edited_scene_root()


func save(path: String) -> String:
	EditorInterface.save_scene_as(path, false)
	return FileAccess.get_file_as_string(path)


## With `by_dialog` it ends with what the Create New Node dialog does to a node.
func add(node: Node, parent: Node, by_dialog := false) -> Node:
	var actions := get_undo_redo()
	actions.create_action("Add", UndoRedo.MERGE_DISABLE, parent)
	actions.add_do_method(parent, "add_child", node, true)
	actions.add_do_method(node, "set_owner", EditorInterface.get_edited_scene_root())
	if by_dialog:
		actions.add_do_method(dock(), "_post_do_create", node)
	actions.add_do_reference(node)
	actions.add_undo_method(parent, "remove_child", node)
	actions.commit_action()
	await frames()
	return node


## As in the Scene dock, the node lives on for undo.
func delete(node: Node) -> void:
	var actions := get_undo_redo()
	actions.create_action("Delete", UndoRedo.MERGE_DISABLE, node)
	actions.add_do_method(node.get_parent(), "remove_child", node)
	actions.add_undo_method(node.get_parent(), "add_child", node, true)
	actions.add_undo_method(node, "set_owner", node.owner)
	actions.add_undo_reference(node)
	actions.commit_action()
	await frames()


func change(node: Object, property: String, value: Variant) -> void:
	var actions := get_undo_redo()
	actions.create_action("Set")
	actions.add_do_property(node, property, value)
	actions.add_undo_property(node, property, node.get(property))
	actions.commit_action()
	await frames()


func undo() -> void:
	var history := get_undo_redo().get_object_history_id(EditorInterface.get_edited_scene_root())
	get_undo_redo().get_history_undo_redo(history).undo()
	await frames()


## Raises the middle point of the height curve by 20, and returns how far the middle card rose.
func raise_middle(hand: Control) -> int:
	var before: Vector2 = places(hand)[4]
	hand.height_curve.set_point_value(1, hand.height_curve.get_point_position(1).y + 20.0)
	await frames()
	return before.y - places(hand)[4].y


func previews(pool: Node) -> Array:
	return pool.get_children(true).filter(func(child): return not child.owner)


## The distinct places of the previews.
func places(pool: Node) -> Array:
	var found := {}
	for card in previews(pool):
		found[card.position if pool.is_class("Pile") else card.position.round()] = true
	return found.keys()


func dock() -> Node:
	return EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)[0]


## The row of the Scene dock that shows `node`.
func row_of(node: Node) -> TreeItem:
	for tree: Tree in dock().find_children("*", "Tree", true, false):
		var row := tree.get_root() if tree.is_visible_in_tree() else null
		while row:
			if row.get_metadata(0) is NodePath and row.get_metadata(0) == node.get_path():
				return row
			row = row.get_next_in_tree()
	return null


func warnings_of(node: Node) -> String:
	# The dock shows a change half a second late, unless it is told to hurry.
	for timer in dock().find_children("*", "Timer", true, false):
		if not timer.is_stopped():
			timer.start(0.001)
	await frames()
	var row := row_of(node)
	for button in row.get_button_count(0):
		if row.get_button_tooltip_text(0, button).begins_with("Node configuration warning"):
			return row.get_button_tooltip_text(0, button)
	return ""
