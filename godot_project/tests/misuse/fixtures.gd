extends RefCounted
## Objects of each class, new or in use, and sound arguments for their methods.

const Values := preload("values.gd")
const POOLS := ["deck", "play_zone", "near_hand", "far_hand", "near_tricks", "far_tricks"]
const GRIDS := ["near_grid", "near_bottom_grid", "far_grid", "far_bottom_grid"]
const SHEET := "id,name,count\nwolf,Wolf,3\n"
const LOOPBACK := "127.0.0.1"
const TEXTS := {"zone": "stock", "from": "stock", "to": "hand", "id": "wolf", "address": LOOPBACK}
const NUMBERS := {"seats": 2, "seat": 0, "card": 0, "index": 0, "row": 0, "place": 0}


class Game:
	extends BaizeGame
	## Called with the table, and the name of the hook.
	var meddle := func(_table, _hook): pass

	func _setup(table):
		table.add_zone("stock", BaizeState.SEEN_BY_ALL)
		table.add_seat_zone("hand", BaizeState.SEEN_BY_OWNER)
		table.add_standard_deck("stock", [2])
		meddle.call(table, "_setup")

	func _offer_moves(table, _seat):
		meddle.call(table, "_offer_moves")
		table.offer_choice("pass")

	func _play(table, _seat, _move):
		meddle.call(table, "_play")
		table.end_round()


class Effect:
	extends CardAction

	func _perform_action(_data, _target):
		pass

	func _when_a():
		pass

	func _modify_a(amount):
		return amount + 1


var _stage: Node
var _nodes := []
## What a guest joins: sockets of our own that never answer.
var _udp := PacketPeerUDP.new()
var _tcp := TCPServer.new()


func _init(stage):
	_stage = stage
	while not _tcp.is_listening():
		_udp.close()
		_udp.bind(0, LOOPBACK)
		_tcp.listen(_udp.get_local_port(), LOOPBACK)


## Frees every node that was made.
func clear():
	for node in _nodes:
		if is_instance_valid(node):
			node.free()
	_nodes.clear()


## As `new()` makes it, but with its files and sockets where a test may have them.
func fresh(type):
	var object = ClassDB.instantiate(type)
	if object is Node:
		_nodes.append(object)
	if object is NetworkTable:
		object.bind_address = LOOPBACK
		object.save_folder = Values.FOLDER + "network"
	if object is SaveStore:
		object.path = Values.FOLDER + "store.json"
	return object


## Set up, in the tree and at work.
func make(type):
	var special = {"Control": "Pile", "Resource": "CardData", "Texture2D": "GradientTexture2D"}
	if type == "Script":
		return Effect
	if type == "CardAction":
		return make("CardPerformer").get_lasting_effects()[0]
	var object = Game.new() if type == "BaizeGame" else fresh(special.get(type, type))
	if object is Node:
		_stage.add_child(object)
	# The prefixed edition runs these tests too.
	var set_up = "_set_up_" + object.get_class().trim_prefix("Baize").to_snake_case()
	if has_method(set_up):
		call(set_up, object)
	elif object.has_method("add_item"):
		for count in 3:
			object.add_item(fresh("Card"))
	elif object.has_method("change_state"):
		make("Hand").add_item(object)
	return object


## Puts the object's settings to work.
func use(object):
	if object is Node and not object.is_inside_tree():
		_stage.add_child(object)
	if object.has_method("add_item"):
		var card = fresh("Card")
		if object.can_accept(card) and object.add_item(card):
			object.remove_item(card)
		object.update_target_positions()
	elif object.has_method("change_state"):
		for state in [Item.STATE_HOVERING, Item.STATE_IDLE]:
			object.change_state(state)
	elif object is Manager:
		object.start_match()
		if object.save_notes:
			object.save_match(Values.FOLDER + "match.json")
	elif object is TrickRules:
		object.to_json()
	elif object is CardSet:
		object.get_deck()
		object.get_card_data("wolf")
		object.parse_sheet(SHEET.to_utf8_buffer())
		object.fill(make("Pile"))
	elif object is BaizeCardFace or object is BaizeRulesText:
		object._baize_refresh()
	elif object is CardAction and object.get_card_performer():
		use(object.get_card_performer())
	elif object is CardData or object is DualCardData:
		make("DualCardFace").initialize(object)
	elif object is CardPerformer:
		object.perform_card(make("CardData"), 1, true)
		object.trigger_event("a", {})
		object.use_card_node_number(make("Card"), "a", 1)
		object.restore_lasting_effects(object.capture_lasting_effects(), make("CardSet"))
	elif object is SaveStore:
		object.exists()


func arguments(member) -> Array:
	return member.arguments.map(func(argument): return _argument(argument.name, argument.type))


func _argument(name, type):
	var plain = {
		"int": _udp.get_local_port() if name == "port" else NUMBERS.get(name, 1),
		"String": Values.FOLDER + name if name.ends_with("path") else TEXTS.get(name, "a"),
		"float": 0.5,
		"bool": true,
		"Variant": 1,
		"Vector2": Vector2.ONE,
		"Color": Color.RED,
		"Callable": func(..._all): return null,
		"Array": [],
		"Dictionary": {},
		"PackedInt32Array": PackedInt32Array([2]),
		"PackedByteArray": SHEET.to_utf8_buffer(),
		"PackedStringArray": PackedStringArray(),
	}
	if name == "bind_address":
		return LOOPBACK
	if name.ends_with("folder"):
		return Values.FOLDER + name
	type = "int" if "." in type else type.get_slice("[", 0)
	if type in plain:
		return plain[type]
	return fresh("Card") if name == "item" else make(type)


func _set_up_manager(manager):
	manager.rules = TrickRules.from_preset("grid-trumps")
	manager.rules.rounds = 1
	manager.deal_seed = 1
	manager.wait_scale = 0.0
	for zone in POOLS + GRIDS:
		var pool = fresh("Grid" if zone in GRIDS else "Pile")
		_stage.add_child(pool)
		manager.set(zone, pool)
	manager.start_match()


func _set_up_ai_player(player):
	player.manager = make("Manager")
	player.seat = maxi(player.manager.get_awaited_seat(), 0)


func _set_up_match_replay(replay):
	replay.manager = make("Manager")
	replay.open_match(make("Manager"))


func _set_up_network_table(table):
	table.manager = make("Manager")
	var probe = PacketPeerUDP.new()
	probe.bind(0, LOOPBACK)
	var port = probe.get_local_port()
	probe.close()
	table.host(port)


func _set_up_move_history(_history):
	make("Pile").deal_to(make("Hand"), 1)


func _set_up_card_data(data):
	data.id = "wolf"
	data.description = "Wolf {a}"
	data.properties = {"a": 1, "cost": 2, "type": "Attack"}
	data.effect_script = Effect
	data.card_role = CardData.ROLE_ATTACK


func _set_up_dual_card_data(dual):
	dual.attack = make("CardData")


func _set_up_dual_card_face(face):
	face.initialize(make("DualCardData"))


func _set_up_card_performer(performer):
	performer.perform_card(make("CardData"), 1)
	performer.add_lasting_effect(make("CardData"), 1).lasting_count = 2


func _set_up_card(card):
	card.data = make("CardData")
	make("Hand").add_item(card)


func _set_up_card_face(face):
	face.data = make("CardData")
	face.glossary = make("CardSet")
	face.size = Vector2(150, 210)


func _set_up_rules_text(text):
	_set_up_card_face(text)


func _set_up_card_set(card_set):
	card_set.parse_sheet(SHEET.to_utf8_buffer())


func _set_up_save_store(store):
	store.save({"n": 1})


func _set_up_packed_scene(scene):
	scene.pack(fresh("Card"))


func _set_up_game_inventor(inventor):
	inventor.start(1)
