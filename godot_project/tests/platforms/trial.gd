extends Node
## The autoload that `cargo xtask try` adds to a game. `--trial=NAME` runs the method `try_NAME`.
## What it prints after "result: " must be the same on every machine.

const Finger := preload("finger.gd")
const Player := preload("player.gd")
const Thinking := preload("thinking.gd")
## In pieces, since an export keeps a starter that any script names.
const FIGHT := "res://addons/baize/" + "starters" + "/deck_builder/fight.tscn"
const PHONE := Vector2i(360, 740)
## To store a save, the page goes through its 40 or so files and folders, at worst one in a frame.
## It may have to finish another such pass first.
const FRAMES_TO_STORE := 180

var _finger := Finger.new()


func _ready():
	process_mode = PROCESS_MODE_ALWAYS
	add_child(_finger)
	if "crazy-eights" in OS.get_cmdline_user_args():
		get_tree().node_added.connect(_shorten_search)
	for word in OS.get_cmdline_args():
		if word.begins_with("--trial="):
			_run.call_deferred(word.trim_prefix("--trial="))


## A whole round by touch.
func try_round():
	var player := await _sit_down()
	await player.play(2)
	await _take_picture()
	await _finish(player)


## A few moves, after which the game is killed.
func try_begin():
	var player := await _sit_down()
	await player.play(3)
	await _take_picture()
	_print_position(player)
	await _die()


## The rest of that round.
func try_resume():
	await _press("Continue")
	var player := await _sit_down()
	await player.wait_for_turn()
	_print_position(player)
	await _finish(player)


## Quits while a sound plays and cards are moving.
func try_quit():
	var player := await _sit_down()
	await player.wait_for_turn()
	_print_position(player)
	var sounds = player.table.get_node("%Sounds")
	sounds.play(sounds.BaizeCue.WIN)
	player.manager.play(player.manager.get_legal_moves()[0])
	await get_tree().create_timer(0.1).timeout
	get_tree().quit()


## The same as `begin`, at a server's table.
func try_join():
	await _press("Deal")
	await try_begin()


## The rest of that round, in the seat that was kept.
func try_rejoin():
	var player := await _sit_down()
	await player.wait_for_turn()
	_print_position(player)
	await _finish(player)


## Joins, and then gives the seat up.
func try_leave():
	await _press("Deal")
	var player := await _sit_down()
	await player.play(1)
	var kept := _list_seats("user://")
	player.table.online.network.leave()
	if _list_seats("user://") == kept:
		push_error("Leaving erased no seat.")
	print("result: seats ", _list_seats("user://"))
	await _die()


func try_seats():
	# Godot's page throws if the game ends before its audio has started.
	await get_tree().create_timer(2.0).timeout
	print("result: seats ", _list_seats("user://"))
	get_tree().quit()


## Watches `--autoplay`, and prints a digest of all its moves.
func try_watch():
	var manager: Manager = (await _find_table()).manager
	await manager.match_over
	manager.save_match("user://trial.json", false)
	var marker := SaveStore.create("user://marker.json", "marker", 1)
	marker.erase()
	marker.flush()
	var record := FileAccess.get_file_as_string("user://trial.json")
	print("result: a record of %d letters, %s" % [record.length(), record.md5_text()])


## Two turns of the deck-builder starter.
func try_fight():
	var fight = load(FIGHT).instantiate()
	fight.random.seed = 1
	get_tree().change_scene_to_node(fight)
	await get_tree().scene_changed
	for turn in 2:
		while await _wait_for_cards(fight):
			var card = fight.hand.get_cards().filter(_is_plain_to_play)[0]
			var aims = card.data.properties.get("aims", false)
			var target = fight.get_foes()[0] if aims else fight.get_node("%Played")
			await _finger.drag(Finger.find_grip(card), target)
		await _finger.tap(fight.get_node("%EndTurn"))
	await _wait_for_cards(fight)
	await _take_picture()
	var fighters = [fight.hero] + fight.get_node("%Foes").get_children()
	print("result: health ", fighters.map(func(fighter): return fighter.health))
	get_tree().quit()


func try_thinking():
	get_tree().unload_current_scene()
	var thinking := Thinking.new()
	add_child(thinking)
	await thinking.measure()
	get_tree().quit()


## Only counts the cards that show.
func try_look():
	await get_tree().create_timer(1.0).timeout
	await _take_picture()
	print("result: cards ", get_tree().get_node_count_in_group(&"baize_items"))
	get_tree().quit()


func _run(trial: String):
	if DisplayServer.get_name() == "headless" and trial != "watch":
		await get_tree().process_frame
		get_window().size = PHONE
	call("try_" + trial)


## A scripted game's search heeds the clock after 0.3 s, which an unoptimised engine would reach.
func _shorten_search(node: Node):
	if node is AiPlayer:
		node.effort = 0.1


func _find_table() -> Control:
	var is_laid = func(manager): return manager.owner and manager.owner.get("board")
	var found := []
	while found.is_empty():
		found = get_window().find_children("*", "Manager", true, false).filter(is_laid)
		if found.is_empty():
			await get_tree().process_frame
	return found[0].owner


func _sit_down() -> Player:
	return Player.new(_finger, await _find_table())


func _finish(player: Player):
	await player.play()
	var view := player.manager.get_view()
	var scores = view.match_scores if player.manager.game else view.match_tricks
	print("result: ", (" " if scores.size() > 2 else "-").join(Array(scores).map(str)))
	await get_tree().create_timer(1.0).timeout
	await _take_picture()
	get_tree().quit()


func _print_position(player: Player):
	var cards = player.table.board.list_cards().filter(func(card): return card.highlighted)
	var faces = cards.map(func(card): return "%d.%d" % [card.suit, card.rank])
	faces.sort()
	print("result: may play ", " ".join(faces))


## Taps the first button that comes to have this at the start of its text.
func _press(text: String):
	var fits = func(button): return button.is_visible_in_tree() and button.text.begins_with(text)
	var found := []
	while found.is_empty():
		await get_tree().create_timer(0.5).timeout
		found = get_window().find_children("*", "Button", true, false).filter(fits)
	await _take_picture()
	await _finger.tap(found[0])


func _is_plain_to_play(card: Card) -> bool:
	return card.highlighted and card.data.id in ["jab", "oilskin"]


func _wait_for_cards(fight) -> bool:
	await get_tree().create_timer(0.5).timeout
	var is_still = func(card): return card.is_settled()
	while fight.get_node("%EndTurn").disabled or not fight.hand.get_cards().all(is_still):
		await get_tree().process_frame
	return fight.hand.get_cards().any(_is_plain_to_play)


func _list_seats(folder: String) -> Array:
	var files := Array(DirAccess.get_files_at(folder)).filter(
		func(file): return file.match("seat-*.json")
	)
	for inner in DirAccess.get_directories_at(folder):
		files += _list_seats(folder.path_join(inner))
	return files


func _take_picture():
	print("[trial] picture")
	await get_tree().create_timer(0.5).timeout


## As a phone ends a game in the background, or a browser leaves a page: with no last word.
func _die():
	if OS.has_feature("web"):
		RenderingServer.render_loop_enabled = false
		for frame in FRAMES_TO_STORE:
			await get_tree().process_frame
	get_window().propagate_notification(NOTIFICATION_APPLICATION_PAUSED)
	print("[trial] killed")
	if not OS.has_feature("web"):
		OS.kill(OS.get_process_id())
