@tool
extends "board.gd"
## The board of the two-seat trick games, with their two-layer grids and their trump markers.

const BaizeLayout := preload("trick_layout.gd")
const BaizeNotation := preload("../parts/notation.gd")
const BaizeSlotOutlines := preload("slot_outlines.gd")
## A locked hand lies closer together than one that has been picked up.
const LOCKED_SPACING := 14.0
## The name and the place of the zone for each of the manager's properties, from the bottom up.
const ZONES: Dictionary[String, Array] = {
	"trump_zone": ["trump", -1],
	"far_tricks": ["tricks", 1],
	"near_tricks": ["tricks", 0],
	"far_bottom_grid": ["bottom_grid", 1],
	"far_grid": ["grid", 1],
	"near_bottom_grid": ["bottom_grid", 0],
	"near_grid": ["grid", 0],
	"far_hand": ["hand", 1],
	"near_hand": ["hand", 0],
	"play_zone": ["trick", -1],
	"deck": ["deck", -1],
	"choice_zone": ["trump_choices", -1],
}
# TRANSLATE
const SPOKEN: Dictionary[String, String] = {
	"trump_zone": "Trump",
	"far_tricks": "Opponent's tricks",
	"near_tricks": "Your tricks",
	"far_bottom_grid": "Opponent's hidden cards",
	"far_grid": "Opponent's grid",
	"near_bottom_grid": "Your hidden cards",
	"near_grid": "Your grid",
	"far_hand": "Opponent's hand",
	"near_hand": "Your hand",
	"play_zone": "The trick",
	"deck": "Stock",
	"choice_zone": "Trumps to choose from",
}
# TRANSLATE
const TRUMP_NAMES: Dictionary[String, String] = {
	"": "",
	"C": "Trump: clubs",
	"D": "Trump: diamonds",
	"H": "Trump: hearts",
	"S": "Trump: spades",
	"none": "No trump",
	"grand": "Grand",
}

## By the manager's property.
var by_property: Dictionary[String, BaizeZone] = {}
var lock_note := PanelContainer.new()

var _layout := BaizeLayout.new(self)
var _trick_winner := 0
## The outlines that the trumps to choose from may lie over.
var _outlines: Array[Control] = []
var _play_tip: Label
var _trump_caption: Label


func _ready() -> void:
	super()
	for property in ZONES:
		var zone := BaizeZone.new()
		zone.name = ZONES[property][0]
		zone.place = ZONES[property][1]
		_add_zone(zone, _make_pool.bind(zone))
		by_property[property] = zone
		manager.set(property, zone.pool)
		if zone.is_automatic:
			zone.pool.accessibility_name = SPOKEN[property]
	lock_note.theme_type_variation = &"Toast"
	lock_note.mouse_filter = MOUSE_FILTER_IGNORE
	lock_note.hide()
	_add_label(lock_note, &"MutedLabel")
	add_child(lock_note)
	lock_note.minimum_size_changed.connect(arrange)
	# A grid cannot shrink until the manager has given it the rules' rows and columns.
	manager.near_grid.minimum_size_changed.connect(arrange)
	manager.choice_button_box = null
	manager.trick_won.connect(_on_trick_won)
	manager.round_started.connect(_on_round_started.unbind(1))
	manager.table_reset.connect(prepare)
	part("LookBack").show()


func prepare() -> void:
	part("Scores").visible = manager.rules.rounds > 1
	arrange()


func preview(_view: Dictionary) -> void:
	var rules := manager.rules
	for zone in zones:
		if zone.pool is Grid and zone.is_automatic and rules.grid_rows > 0:
			zone.pool.rows = rules.grid_rows
			zone.pool.columns = rules.grid_columns
		var count := rules.grid_rows * rules.grid_columns if zone.pool is Grid else 0
		count = {"hand": rules.hand_size, "deck": rules.stock_size}.get(zone.name, count)
		_show_samples(zone, count, zone.name == "grid" or zone == by_property.near_hand)
	for place in 2:
		var goal := tr("Goal: %d") % [rules.chooser_quota, rules.dealer_quota][place]
		plates[place].show_seat(table.players.get_seat_name(get_seat(place)), goal, 0, place == 0)
	for label: Label in part("RoundInfo").get_children():
		label.text = ""
	part("Status").text = tr("Your lead")
	_write_captions()
	arrange()


func show_view(view: Dictionary) -> void:
	var awaited := manager.get_awaited_seat()
	for place in 2:
		var seat := get_seat(place)
		var side: Dictionary = view.sides[seat]
		var goal := tr("Goal met") if side.score >= side.quota else tr("Goal: %d") % side.quota
		plates[place].show_seat(
			table.players.get_seat_name(seat), goal, side.score, awaited == seat
		)
		var hand := by_property["far_hand" if place else "near_hand"]
		if hand.is_automatic:
			hand.pool.max_spacing = LOCKED_SPACING if side.hand_locked else _layout.spacings[place]
			hand.pool.max_fan_rows = 1 if side.hand_locked or place else _layout.hand_rows
	var is_locked: bool = view.sides[manager.viewing_seat].hand_locked and manager.rules.hand_lock
	var is_dealing: bool = view.played.is_empty() and manager.state <= Manager.STATE_DEALING
	lock_note.visible = is_locked and not is_dealing and not table.is_replaying()
	_show_round(view)
	_write_captions()
	if _play_tip:
		var is_asked: bool = awaited in table.players.list_people() and not table.is_replaying()
		_play_tip.visible = is_asked and manager.state == Manager.STATE_LEADING


func get_advice(_view: Dictionary) -> String:
	var awaited := manager.get_awaited_seat()
	if manager.state in [Manager.STATE_RESOLVING, Manager.STATE_COLLECTING]:
		var taker: String = tr("%s takes it") % table.players.get_seat_name(_trick_winner)
		return tr("Your trick") if table.players.is_you(_trick_winner) else taker
	if awaited in table.players.list_people():
		return _prompt()
	if awaited < 0:
		return ""
	var chooses := manager.state == Manager.STATE_CHOOSING_TRUMP
	var line := tr("%s is choosing trump") if chooses else tr("%s to play")
	return line % table.players.get_seat_name(awaited)


func has_secrets(_view: Dictionary) -> bool:
	return manager.rules.hand_size + manager.rules.stock_size > 0


func has_last_trick() -> bool:
	var sides: Array = manager.get_view().get("sides", [])
	return sides and sides[0].tricks + sides[1].tricks > 0


func get_last_trick() -> Dictionary:
	var view := manager.get_view()
	var played: PackedStringArray = view.played
	var first := played.size() - played.size() % 2 - 2
	var winner_of := func(index: int) -> int: return 0 if played[index] in view.sides[0].won else 1
	var leader: int = view.chooser if first == 0 else winner_of.call(first - 1)
	var plays := []
	for turn in 2:
		var name_played := played[first + turn]
		var face := {
			"suit": BaizeNotation.suit_of(name_played), "rank": BaizeNotation.rank_of(name_played)
		}
		plays.append({"seat": (leader + turn) % 2, "face": face})
	return {"winner": winner_of.call(first), "plays": plays}


func _lay_out(_glides: bool) -> void:
	if by_property.size() == ZONES.size():
		_layout.lay_out(manager.rules)
		var view := manager.get_view()
		if "sides" in view:
			show_view(view)


func _make_pool(zone: BaizeZone) -> Control:
	if zone.name == "hand":
		var hand := _make_hand()
		hand.mirrored = zone.place > 0
		return hand
	if zone.name.ends_with("grid"):
		var grid := Grid.new()
		grid.spacing = BaizeLayout.SLOT_GAP
		if zone.name == "bottom_grid":
			grid.add_child(BaizeSlotOutlines.new())
		return grid
	return _make_row(zone) if zone.name in ["trick", "trump_choices"] else _make_pile(zone)


func _make_row(zone: BaizeZone) -> Hand:
	var row := Hand.new()
	row.reorderable = false
	row.max_spacing = 108.0 if zone.name == "trick" else 111.0
	if zone.name == "trick":
		row.accepts_flings = true
		row.sensor_margin = 12.0
		_outlines.append(_add_outline(row, &"DropZone"))
		_play_tip = _add_caption(_outlines[-1], 19, 18.0)
		_play_tip.hide()
	return row


func _make_pile(zone: BaizeZone) -> Pile:
	var pile := Pile.new()
	pile.jitter = {"tricks": 4.0, "deck": SHUFFLE[-1]}.get(zone.name, 0.0)
	pile.stack_offset = Vector2(-0.1, -0.2) if zone.name == "deck" else Vector2(0, -0.3)
	if zone.name == "trump":
		_outlines.append(_add_outline(pile, &"CardSlot"))
		_trump_caption = _add_caption(_outlines[-1], 22, 0.0)
	elif zone.name == "tricks":
		_add_outline(pile, &"CardSlot")
	return pile


func _add_caption(outline: Control, font_size: int, inset: float) -> Label:
	var caption := _add_label(outline, &"MutedLabel")
	caption.add_theme_font_size_override(&"font_size", roundi(font_size * card_size.x / 100.0))
	caption.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	caption.set_anchors_preset(PRESET_FULL_RECT)
	caption.offset_left = inset
	caption.offset_right = -inset
	return caption


func _write_captions() -> void:
	lock_note.get_child(0).text = tr("Win a trick to pick up")
	if _trump_caption:
		_trump_caption.text = tr("Trump")
	if _play_tip and table.one_tap_plays:
		_play_tip.text = tr("Tap a card, or drag it here")
	elif _play_tip:
		_play_tip.text = tr("Drag a card here, or double-tap it")


func _show_round(view: Dictionary) -> void:
	var trump := manager.get_trump()
	var near := manager.viewing_seat
	var totals := [view.match_scores[near], view.match_scores[1 - near]]
	# An upright table has little room for words beside its marker.
	var texts := {
		"Heading": "" if is_upright else tr(TRUMP_NAMES[trump]),
		"RoundNumber": describe_goal(BaizeStanding.new(manager, view)),
		"MatchScore": tr("Match %d–%d") % totals if view.round > 0 else "",
	}
	for label: String in texts:
		part(label).text = texts[label]
		part(label).visible = texts[label] != ""
	var choices := manager.choice_zone.get_global_rect()
	var is_choosing: bool = trump == "" and manager.choice_zone.get_item_count() > 0
	for covered: Control in _outlines + [part("RoundInfo")]:
		covered.visible = not (is_choosing and covered.get_global_rect().intersects(choices))


func _prompt() -> String:
	if manager.state == Manager.STATE_LEADING:
		return tr("Your lead")
	if manager.state == Manager.STATE_RESPONDING:
		return tr("Your turn")
	if manager.rules.trump_rule == TrickRules.TRUMP_RULE_CANDIDATES:
		return tr("Pick a card: its suit is trump")
	return tr("Choose trump")


func _on_trick_won(seat: int) -> void:
	_trick_winner = seat
	part("Hud").refresh()


func _on_round_started() -> void:
	prepare()
	if by_property.deck.is_automatic:
		_shuffle(manager.deck)
