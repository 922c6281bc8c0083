@tool
@abstract
extends Control
## What lies on a table: a pool for each zone and a plate for each seat. It also places the table's
## buttons and its line of advice round them.

const BaizeStanding := preload("../parts/standing.gd")
const BaizeZone := preload("zone.gd")
const PLATE := preload("seat_plate.tscn")
## A screen with this much on its short side gets margins, and larger type.
const ROOMY := 560.0
const MARGIN := 10.0
## On a screen wider than this the table keeps to the middle.
const WIDEST_SHAPE := 2.15
## The deck's jitter as it is shuffled, a step at a time. The last is how it then lies.
const SHUFFLE: Array[float] = [26.0, 4.0, 20.0, 0.6]
const SHUFFLE_STEP_SECONDS := 0.17

var table: Control
var manager: Manager
var seats: int
var zones: Array[BaizeZone] = []
## By place: the viewer's first, and then in the order of play.
var plates: Array[Control] = []
var card_size: Vector2
## A card of that shape that is 100 wide, which all zooms start from.
var card: Vector2
## The part of the board that is used.
var frame: Rect2
var is_roomy := false
var is_upright := false

## What each control has been given.
var _sizes: Dictionary[Control, Vector2] = {}


func _init(of_table: Control, seat_count: int) -> void:
	name = "Board"
	table = of_table
	manager = table.manager
	seats = seat_count
	card_size = manager.card_size
	card = card_size * 100.0 / card_size.x
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_FULL_RECT)


func _ready() -> void:
	for place in seats:
		plates.append(PLATE.instantiate())
		plates[-1].name = "Plate%d" % place
		add_child(plates[-1])
	resized.connect(arrange)
	for row: String in ["MenuButtons", "PlayButtons"]:
		part(row).minimum_size_changed.connect(arrange)
	part("PlayButtons").visibility_changed.connect(arrange)


## Makes and places whatever the manager's match needs and it lacks.
@abstract func prepare() -> void

## In the editor, fills the pools with sample cards. `view` is of a BaizeGame's trial deal.
@abstract func preview(view: Dictionary) -> void

@abstract func show_view(view: Dictionary) -> void

## What to tell the player now.
@abstract func get_advice(view: Dictionary) -> String

## Whether a seat sees cards that the others must not.
@abstract func has_secrets(view: Dictionary) -> bool

@abstract func has_last_trick() -> bool

## Its `winner`, or -1, and its `plays` in order, each with a `seat` and the properties of a `face`.
@abstract func get_last_trick() -> Dictionary

@abstract func _lay_out(glides: bool) -> void


## One of the table's own nodes.
func part(unique_name: String) -> Node:
	return table.get_node("%" + unique_name)


func arrange(glides := false) -> void:
	if not get_rect().has_area() or not is_node_ready() or is_queued_for_deletion():
		return
	is_roomy = minf(size.x, size.y) >= ROOMY
	var too_wide := size.x - size.y * WIDEST_SHAPE
	var inset := Vector2(maxf(MARGIN, too_wide / 2.0), MARGIN).round() if is_roomy else Vector2.ZERO
	frame = Rect2(inset, size - inset * 2.0)
	var status: Label = part("Status")
	var usual := get_theme_font_size(&"font_size", status.theme_type_variation)
	status.add_theme_font_size_override(&"font_size", usual + (3 if is_roomy else -1))
	_lay_out(glides and not ProjectSettings.get_setting("baize/motion/reduced"))


## The most that cards are enlarged by.
func get_largest_zoom() -> float:
	return card_size.x / 100.0 * 1.5


## Places a control within the frame.
func put(control: Control, rect: Rect2) -> void:
	control.position = (frame.position + rect.position).round()
	control.size = rect.size.round()
	# Wrapped text is as tall as its old width made it, until it has been shaped again.
	if control not in _sizes:
		control.minimum_size_changed.connect(_resize.bind(control))
	_sizes[control] = rect.size.round()


## The room that a row of buttons takes.
func measure(row: String) -> Vector2:
	return part(row).get_combined_minimum_size() * Vector2(1 if part(row).visible else 0, 1)


## The seat that sits at a place.
func get_seat(place: int) -> int:
	return (place + manager.viewing_seat) % seats


func list_cards() -> Array[Card]:
	var cards: Array[Card] = []
	for zone in zones:
		cards.append_array(zone.pool.get_cards())
	return cards


## Hides all that lies on the table, while the device is passed on.
func cover(is_covered: bool) -> void:
	part("Area").visible = not is_covered
	for zone in zones:
		if not zone.is_automatic and is_instance_valid(zone.pool):
			zone.pool.visible = not is_covered


## Such as "Round 2/4" or "First to 100", and nothing for a match of one round.
func describe_goal(standing: BaizeStanding) -> String:
	if standing.target:
		var line := tr("Ends at %d") if manager.game.lowest_wins else tr("First to %d")
		return line % standing.target
	if standing.round_count > 1:
		return tr("Round %d/%d") % [standing.round_index + 1, standing.round_count]
	return ""


## Sentences about the designer's pools that are named after no zone.
func list_strays() -> PackedStringArray:
	var strays := PackedStringArray()
	var names := ", ".join(zones.map(func(zone: BaizeZone) -> String: return zone.get_node_name()))
	for child: Node in table.get_children().filter(_is_pool):
		if zones.all(func(zone: BaizeZone) -> bool: return zone.pool != child):
			strays.append("%s is named after no zone. The zones are %s." % [child.name, names])
	return strays


func retire() -> void:
	if not part("Area").visible:
		cover(false)
	get_parent().remove_child(self)
	for connection in get_incoming_connections():
		if connection.signal.get_object() != self:
			connection.signal.disconnect(connection.callable)
	queue_free()


## Adopts the designer's pool for a zone, or else the one that `make` returns.
func _add_zone(zone: BaizeZone, make: Callable) -> void:
	var wanted := zone.get_node_name().to_lower().replace("_", "")
	zone.unit = card_size.x / 100.0
	for child: Node in table.get_children().filter(_is_pool):
		if child.name.to_lower().replace("_", "") == wanted:
			zone.pool = child
			zone.is_automatic = false
	if zone.is_automatic:
		zone.pool = make.call()
		zone.pool.name = zone.get_node_name()
		zone.pool.uniform_item_size = card_size
		zone.pool.preview_count = 0
		add_child(zone.pool)
		move_child(zone.pool, -1)
	if Engine.is_editor_hint():
		zone.pool.child_entered_tree.connect(_dress_sample)
		zone.pool.get_children(true).map(_dress_sample)
	zones.append(zone)


func _make_hand() -> Hand:
	var hand := Hand.new()
	hand.rotation_curve = table.hand_rotation_curve
	hand.height_curve = table.hand_height_curve
	hand.keeps_fan_inside = true
	hand.curves_follow_width = true
	hand.reorderable = false
	return hand


## Marks a pool's rectangle, under its cards.
func _add_outline(pool: Control, variation: StringName) -> Panel:
	var outline := Panel.new()
	outline.theme_type_variation = variation
	outline.mouse_filter = MOUSE_FILTER_IGNORE
	outline.set_anchors_preset(PRESET_FULL_RECT)
	pool.add_child(outline)
	return outline


func _add_label(parent: Control, variation: StringName) -> Label:
	var label := Label.new()
	label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	label.theme_type_variation = variation
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	parent.add_child(label)
	return label


func _show_samples(zone: BaizeZone, count: int, is_seen: bool) -> void:
	if zone.is_automatic:
		zone.pool.preview_count = count
		zone.pool.facing = Pool.FACING_KEEP if is_seen else Pool.FACING_DOWN


func _shuffle(pile: Control) -> void:
	if pile is not Pile or ProjectSettings.get_setting("baize/motion/reduced"):
		return
	var speed: float = ProjectSettings.get_setting("baize/motion/speed")
	var tween := pile.create_tween()
	for jitter in SHUFFLE:
		tween.tween_callback(pile.set_jitter.bind(jitter))
		tween.tween_interval(SHUFFLE_STEP_SECONDS * manager.wait_scale / maxf(speed, 0.05))


func _resize(control: Control) -> void:
	control.size = _sizes[control]


func _is_pool(node: Node) -> bool:
	return node is Pool or node is Hand or node is Pile or node is Grid


## The samples are the ones that have no owner, and so are never saved.
func _dress_sample(node: Node) -> void:
	if node is Card and not node.owner:
		node.deck_skin = table.deck_skin
