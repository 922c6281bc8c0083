extends "screen.gd"
## The front door.

signal game_picked(game: String)

const Games := preload("../games.gd")

@onready var _links: Control = %Links
@onready var _table_games: Control = %TableGames


func _ready() -> void:
	super()
	%Continue.pressed.connect(func() -> void: game_requested.emit(Games.find_unfinished(), true))
	for tile: Button in %Tiles.get_children() + _table_games.get_children():
		var game: String = tile.get_meta(&"game")
		tile.visible = Games.exists(game)
		tile.pressed.connect(game_picked.emit.bind(game))
	for link: Button in _links.get_children():
		link.pressed.connect(page_requested.emit.bind(link.name.to_lower(), {}))


func refresh() -> void:
	var game := Games.find_unfinished()
	%Continue.visible = game != ""
	if game:
		%Continue.text = tr("Continue: %s") % tr(Games.TITLES[game])


func get_first_focus() -> Control:
	return %Continue if %Continue.visible else %Tiles.get_child(0)


func _arrange() -> void:
	var short := size.y < SHORT and not is_upright()
	%Columns.vertical = is_upright()
	var roomy := not short and not is_upright()
	%Columns.add_theme_constant_override(&"separation", 56 if roomy else 20)
	for list: Control in [%Menu, %Tiles]:
		list.add_theme_constant_override(&"separation", 12 if roomy else 7)
	for tile: Control in %Tiles.get_children():
		tile.least_height = 68.0 if roomy else 0.0
	for gap: StringName in [&"h_separation", &"v_separation"]:
		_table_games.add_theme_constant_override(gap, 12 if roomy else 7)
	%Sheet.max_width = 440.0 if is_upright() else minf(1000.0, size.x * (1.0 if short else 0.94))
	%Sheet.queue_sort()
	%Wordmark.custom_minimum_size.y = clampf(minf(size.x, size.y) * 0.17, 56.0, 108.0)
	%Showcase.visible = not short
	%Showcase.custom_minimum_size.y = minf(size.y * (0.13 if is_upright() else 0.42), 300.0)
	var column: Control = %Hero if short else %Menu
	if _links.get_parent() != column:
		_table_games.reparent(column, false)
		_links.reparent(column, false)
