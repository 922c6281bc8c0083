extends "killed_player.gd"
## Continues the saved match on a slow disk, and is killed in the background, as a phone does it.
## The word after `--` says when: in a `drag`, or while the expert is in a `search`.

const Pointer := preload("res://tests/support/pointer.gd")


func _initialize() -> void:
	await process_frame
	root.size = Vector2i(1280, 720)
	var table = load("res://games/grid_trumps/grid_trumps.tscn").instantiate()
	table.resume = true
	table.opponent_level = AiPlayer.LEVEL_EXPERT
	var manager: Manager = table.get_node("%Manager")
	manager.wait_scale = 0.0
	manager.deal_seed = 1
	root.add_child(table)
	print("resumed ", _describe(manager))
	for move in 2:
		while manager.get_awaited_seat() != 0:
			await process_frame
		if move == 0:
			manager.play(manager.get_legal_moves()[0])
	if "drag" in OS.get_cmdline_user_args():
		await create_timer(1.0).timeout
		var card = table.board.list_cards().filter(func(it): return it.highlighted)[-1]
		await Pointer.new(self, 0).carry(card, Vector2(640, 300))
		print("held" if card.state == Card.STATE_HOLDING else "missed")
	_keep_the_disk_busy()
	if "drag" in OS.get_cmdline_user_args():
		manager.save_notes.mark = "marked"
		manager.save_match(manager.autosave_path)
	else:
		manager.play(manager.get_legal_moves()[0])
		await process_frame
	print("reached ", _describe(manager))
	root.propagate_notification(Node.NOTIFICATION_APPLICATION_PAUSED)
	OS.kill(OS.get_process_id())


func _describe(manager: Manager) -> String:
	return "%d positions, %s" % [_count_positions(manager), manager.save_notes.get("mark", "none")]


func _keep_the_disk_busy():
	for index in 200:
		SaveStore.create("user://busy/%d.json" % index, "busy", 1).save({"index": index})
