extends Control
## The battlefield: its scenery and figures, and a Pool over each lane to drop cards on.

const Castle := preload("castle.gd")
const Figure := preload("figure.gd")
const Geometry := preload("geometry.gd")
const Grove := preload("grove.gd")
const Marks := preload("marks.gd")
const Sparks := preload("sparks.gd")
const Style := preload("../style.gd")
const Terrain := preload("terrain.gd")
const ARCHER := preload("../art/archer.svg")
## For a unit whose card has no icon, or has left the sheet since the run was saved.
const STAND_IN := preload("../art/swordsman.svg")

@export var cards: CardSet

var geometry := Geometry.new()
var lanes: Array[Pool] = []
## The player's, then the enemy's.
var castles: Array[Castle] = [Castle.new(), Castle.new()]
var marks := Marks.new()
var sparks := Sparks.new()
## By unit id.
var units: Dictionary[int, Figure] = {}
## By lane.
var archers: Dictionary[int, Figure] = {}

var _terrain := Terrain.new()
var _grove := Grove.new()
var _figures := Node2D.new()
var _omens := Node2D.new()
var _preview := Node2D.new()


func _init() -> void:
	texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	castles[1].is_enemy = true
	castles[1].material = Style.ENEMY_LOOK
	_figures.y_sort_enabled = true
	_omens.modulate = Color(1.2, 1.1, 1.5, 0.45)
	_preview.modulate.a = 0.75
	add_child(_terrain)
	for lane in SiegeRun.LANES:
		lanes.append(_make_lane(lane))
	for layer: Node in [marks, _grove, castles[0], castles[1], _omens, _figures, _preview, sparks]:
		add_child(layer)
	resized.connect(_fit)


## Shows a board from `SiegeRun.get_board()` at once.
func show_board(board: Dictionary) -> void:
	_clear(_figures)
	units.clear()
	archers.clear()
	for lane in SiegeRun.LANES:
		for cell in SiegeRun.CELLS:
			if board.cells[lane][cell]:
				add_unit(lane, board.cells[lane][cell], cell)
		if board.archers[lane]:
			add_archer(lane, board.archers[lane])
	for side in castles.size():
		var castle: Dictionary = board.castles[side]
		castles[side].rebuild(castle.health / maxf(castle.max_health, 1.0))


func add_unit(lane: int, unit: Dictionary, cell := 0) -> Figure:
	var data := cards.get_card_data(unit.kind) as CardData
	var figure := _make_figure(_figures, data.icon if data else null, lane, false, cell)
	figure.health = unit.health
	figure.damage = unit.stats.damage
	units[unit.id] = figure
	return figure


func add_archer(lane: int, archer: Dictionary) -> Figure:
	if lane in archers:
		archers[lane].queue_free()
	archers[lane] = _make_figure(_figures, ARCHER, lane, true)
	archers[lane].damage = archer.damage
	return archers[lane]


## Shows ghosts of what the enemy is about to play.
func show_omens(plays: Array[Dictionary]) -> void:
	_clear(_omens)
	for play in plays:
		_make_ghost(_omens, play.data, SiegeRun.mirror_lane(play.target))


## Shows where a half would land. Null shows nothing.
func show_preview(data: CardData, lane := 0) -> void:
	_clear(_preview)
	if data:
		_make_ghost(_preview, data, lane)


func _make_lane(lane: int) -> Pool:
	var pool := Pool.new()
	var is_attack := Geometry.leads_to_enemy(lane)
	var title := tr("Attack lane %d") if is_attack else tr("Defence lane %d")
	pool.accessibility_name = title % (lane % Geometry.HALF + 1)
	pool.highlight_color = Color.TRANSPARENT
	add_child(pool)
	return pool


func _make_ghost(layer: Node, data: CardData, lane: int) -> void:
	_make_figure(layer, data.icon, lane, data.card_role == CardData.ROLE_DEFENSE)


func _make_figure(layer: Node, icon: Texture2D, lane: int, on_wall: bool, cell := 0) -> Figure:
	var figure := Figure.new(icon if icon else STAND_IN, Geometry.leads_to_enemy(lane) == on_wall)
	figure.lane = lane
	figure.cell = cell
	figure.is_archer = on_wall
	figure.fit(geometry)
	layer.add_child(figure)
	return figure


func _clear(layer: Node) -> void:
	for child in layer.get_children():
		child.free()


func _fit() -> void:
	geometry = Geometry.new(size)
	sparks.unit = geometry.figure
	for scenery: Node2D in [_terrain, marks, _grove, castles[0], castles[1]]:
		scenery.geometry = geometry
	for layer: Node in [_figures, _omens, _preview]:
		for figure: Figure in layer.get_children():
			figure.fit(geometry)
	for lane in lanes.size():
		var area := geometry.lane_area(lane)
		lanes[lane].position = area.position
		lanes[lane].size = area.size
