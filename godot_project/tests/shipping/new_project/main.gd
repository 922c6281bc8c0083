extends Node
## Plays the guide's table and eight games with nothing but the addon, and prints what happened.
## Given a list of tests, it runs those instead.

const POOLS := ["deck", "play_zone", "near_hand", "far_hand", "near_tricks", "far_tricks"]
const GRIDS := ["near_grid", "near_bottom_grid", "far_grid", "far_bottom_grid"]
const TABLES := {
	"res://addons/baize/table/table.tscn": "Grid Trumps played",
	"res://eights.tscn": "Crazy Eights played with its own deck",
	"res://addons/baize/starters/rules_game/whist.tscn": "Whist played",
	"res://euchre.tscn": "Euchre played",
}
const LONGEST_SECONDS := 1200.0


func _ready():
	if OS.get_cmdline_user_args():
		# An export does not take `--script`.
		get_tree().set_script(load("res://tests/support/runner.gd"))
		get_tree().call("_initialize")
		return
	get_tree().create_timer(LONGEST_SECONDS).timeout.connect(get_tree().quit.bind(1))
	await get_tree().process_frame
	get_tree().root.size = Vector2i(1152, 648)
	await _play_the_guides_table()
	await _play_grid_trumps()
	for title in ["crazy_eights", "duel"]:
		await _play_example(title)
	await _play_the_deck_builder()
	for scene in TABLES:
		await _play_table(scene)
	await _play_online()
	var starters = DirAccess.get_directories_at("res://addons/baize".path_join("starters"))
	print("starters: ", ", ".join(starters), ".")
	get_tree().quit()


func _play_the_guides_table():
	var table = load("res://examples/table/table.tscn").instantiate()
	add_child(table)
	await get_tree().create_timer(3.0).timeout
	var dealt = table.hand.get_item_count()
	var card = table.hand.get_top_item()
	card.suit = table.discard.get_top_item().suit
	await _drag(_centre(card), _centre(table.discard))
	var is_dropped = card.owner_pool == table.discard
	table.history.undo()
	if dealt == 7 and is_dropped and card.owner_pool == table.hand:
		print("table: dealt, dragged and undone")
	table.free()


func _play_grid_trumps():
	var manager = Manager.new()
	manager.rules = TrickRules.from_preset("grid-trumps")
	manager.rules.rounds = 1
	manager.deal_seed = 1
	for zone in POOLS + GRIDS:
		var pool = Grid.new() if zone in GRIDS else Pile.new()
		add_child(pool)
		manager.set(zone, pool)
	add_child(manager)
	for seat in 2:
		var player = AiPlayer.new()
		player.manager = manager
		player.seat = seat
		player.level = AiPlayer.LEVEL_COUNTER
		add_child(player)
	var scores = await manager.round_over
	await manager.match_over
	print("match: %d tricks" % (scores[0] + scores[1]))


func _play_example(title):
	var table = load("res://examples/%s/%s.tscn" % [title, title]).instantiate()
	var manager = table.get_node("%Manager")
	manager.game.target_score = 0
	manager.wait_scale = 0.0
	var stand_in = AiPlayer.new()
	stand_in.manager = manager
	stand_in.seat = 0
	table.add_child(stand_in)
	for bot in table.find_children("*", "AiPlayer", true, false):  # CLASS
		bot.effort = 0.02
		bot.use_thread = title == "crazy_eights"
	add_child(table)
	var scores = await manager.match_over
	await get_tree().process_frame
	if manager.load_match(manager.autosave_path) and manager.get_view().match_scores == scores:
		print(title, ": played and loaded")
	table.free()


func _play_table(scene):
	var table = load(scene).instantiate()
	table.set("seat_0/player", table.players.CLASSIC_BOT)
	add_child(table)
	table.manager.wait_scale = 0.0
	await table.manager.round_over
	await get_tree().process_frame
	var is_dressed = true
	if table.deck_skin:
		var card = table.board.list_cards()[0]
		is_dressed = card.deck_skin == table.deck_skin and not card.deck_skin.get_problems()
		is_dressed = is_dressed and is_equal_approx(card.size.y, 152.0)
	if is_dressed and table.get_node("%ResultSheet").visible:
		print("table scene: ", TABLES[scene])
	table.free()


func _play_online():
	var probe = PacketPeerUDP.new()
	probe.bind(0, "127.0.0.1")
	var port = probe.get_local_port()
	probe.close()
	var tables = range(2).map(func(_side): return load("res://eights.tscn").instantiate())
	for table in tables:
		table.plays_online = true
		add_child(table)
		table.manager.wait_scale = 0.0
		table.online.network.bind_address = "127.0.0.1"
		table.online.network.table_bot_delay = 0.0
	await get_tree().process_frame
	var networks = tables.map(func(table): return table.online.network)
	tables[0].online.host(port, false)
	while networks[0].seat < 0:
		await _wait_for_the_network()
	tables[1].online.join("127.0.0.1:%d" % port, networks[0].join_code)
	while not tables.all(func(table): return table.get_node("%ResultSheet").visible):
		for network in networks if networks[1].seat >= 0 else []:
			if network.status == network.STATUS_WAITING:
				network.declare_ready()
			elif network.manager.get_awaited_seat() == network.seat:
				network.manager.play(network.manager.get_legal_moves()[0])
		await _wait_for_the_network()
	if tables[0].manager.get_view().scores == tables[1].manager.get_view().scores:
		print("table scene: played online")
	for table in tables:
		table.free()


func _wait_for_the_network():
	OS.delay_msec(2)
	await get_tree().process_frame


func _play_the_deck_builder():
	var fight = await _open_fight()
	var card = fight.cards.create_card_node("stoke")
	fight.hand.add_item(card)
	await fight._play(card)
	await get_tree().process_frame
	fight.free()
	fight = await _open_fight()
	card = fight.cards.create_card_node("jab")
	fight.hand.add_item(card)
	await get_tree().create_timer(1.0).timeout
	if card.get_face().get_rules_label().get_parsed_text() == "Deal 8 damage.":
		print("deck builder: played and resumed")
	fight.free()
	SaveStore.create("user://deck_builder.json", "baize-deck-builder", 1).erase()


func _open_fight():
	var fight = load("res://addons/baize/starters/deck_builder/fight.tscn").instantiate()
	add_child(fight)
	while fight.get_node("%EndTurn").disabled:
		await get_tree().process_frame
	return fight


func _centre(control):
	return control.get_global_transform() * (control.size / 2)


func _drag(from, to):
	await _send(InputEventMouseButton.new(), from, {"button_index": 1, "pressed": true})
	for step in range(1, 31):
		var place = from.lerp(to, minf(step / 20.0, 1.0))
		await _send(InputEventMouseMotion.new(), place, {"button_mask": 1})
	await _send(InputEventMouseButton.new(), to, {"button_index": 1, "pressed": false})


func _send(event, place, properties):
	event.position = place
	for property in properties:
		event.set(property, properties[property])
	Input.parse_input_event(event)
	Input.flush_buffered_events()
	await get_tree().process_frame
