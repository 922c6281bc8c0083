@tool
extends RefCounted
## Shows a table in the editor as its players will see it, and hands zones over to its designer.

## A list of the zones. Choosing one makes a node of it.
const PROPERTY := &"place_zone_by_hand"
const PAUSE_MSEC := 300
const SCENE := "res://addons/baize/table/table.tscn"
const STORED := PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_CHECKABLE
const MANAGER_SETTINGS: Array[String] = [
	"seats", "card_size", "plays_on_single_tap", "viewing_seat"
]

## How many seats the trial deal had, or 0.
var seats := 0
var warnings := PackedStringArray()

var _table: Control
var _signs := []
var _due := 0
var _handed: Array[NodePath] = []
## The stored properties of the table's own nodes, as they were without a preview.
var _plain: Dictionary[Node, Dictionary] = {}


func _init(table: Control) -> void:
	_table = table


## Lays the table again if anything that it shows has changed.
func follow() -> void:
	if Time.get_ticks_msec() < _due:
		return
	_due = Time.get_ticks_msec() + PAUSE_MSEC
	var signs := _read_signs()
	if signs == _signs:
		return
	_signs = signs
	var before := [seats, list_properties()]
	seats = 0
	_table.replace_board()
	_remember()
	_table.BaizeLooks.dress(_table)
	_table.apply_properties()
	var view: Dictionary = _table.manager.deal_trial_view() if _table.game else {}
	var problem: String = view.get("problem", "") if _table.game else _find_problem()
	warnings = [problem] if problem else []
	if _table.deck_skin:
		warnings.append_array(_table.deck_skin.get_problems())
	if not problem:
		seats = view.get("seats", 2)
		_table.manager.seats = seats
		_table.lay_table()
		_table.board.preview(view)
		warnings.append_array(_table.board.list_strays())
	_table.update_configuration_warnings()
	if before != [seats, list_properties()]:
		_table.notify_property_list_changed()


func outdate() -> void:
	_signs = []


## A scene that inherits the table would save all that the preview has done to the table's nodes.
func take_down() -> void:
	_table.replace_board()
	for node in _plain:
		for property: String in _plain[node]:
			if node.get(property) != _plain[node][property]:
				node.set(property, _plain[node][property])
	_plain.clear()
	outdate()


func list_properties() -> Array[Dictionary]:
	if not Engine.is_editor_hint() or not _table.board:
		return []
	var names := PackedStringArray()
	for zone: RefCounted in _table.board.zones:
		if zone.is_automatic:
			names.append(zone.get_node_name())
	var property := {"name": PROPERTY, "type": TYPE_STRING, "usage": PROPERTY_USAGE_EDITOR}
	return [property.merged({"hint": PROPERTY_HINT_ENUM, "hint_string": ",".join(names)})]


## Adds a copy of a zone's pool to the scene, where it takes the place of the table's own. The
## inspector's undo sets the property back to nothing, which removes it again.
func hand_over(node_name: String) -> void:
	if not Engine.is_editor_hint() or not _table.board:
		return
	if not node_name and _handed:
		var last := _table.get_node_or_null(_handed.pop_back())
		if last:
			last.queue_free()
	for zone: RefCounted in _table.board.zones:
		if zone.is_automatic and zone.get_node_name() == node_name:
			var pool: Control = zone.copy_pool_to(_table)
			pool.owner = _table.get_tree().edited_scene_root
			_handed.append(NodePath(pool.name))


## Of the manager, only what the table sets, so that the designer's own settings stay.
func _remember() -> void:
	if _plain or _table.owner:
		return
	var inherited: SceneState = load(SCENE).get_state()
	for index in range(1, inherited.get_node_count()):
		var node := _table.get_node(inherited.get_node_path(index))
		_plain[node] = {}
		for property in node.get_property_list():
			var is_set: bool = property.type == TYPE_OBJECT or property.name in MANAGER_SETTINGS
			if property.usage & STORED and (is_set or node != _table.manager):
				_plain[node][property.name] = node.get(property.name)


func _find_problem() -> String:
	return "\n".join(_table.manager.rules.get_errors())


func _read_signs() -> Array:
	var signs := [_table.get_children().map(func(child: Node) -> StringName: return child.name)]
	for object: Object in [_table, _table.game, _table.rules, _table.deck_skin]:
		for property: Dictionary in object.get_property_list() if object else []:
			var is_place: bool = object == _table and property.name.begins_with("offset_")
			if property.usage & PROPERTY_USAGE_STORAGE and not is_place:
				var value: Variant = object.get(property.name)
				signs.append(value.hash() if value is Dictionary else value)
	var script: Script = _table.game.get_script() if _table.game else null
	if script and FileAccess.file_exists(script.resource_path):
		signs.append(FileAccess.get_modified_time(script.resource_path))
	return signs
