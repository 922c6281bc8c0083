extends SceneTree
## One card in a process of its own, for `faces.gd`. With `-- atlas` it is drawn from the atlas of
## whole cards, and otherwise from the built-in deck.


func _initialize() -> void:
	root.size = Vector2i(1280, 720)
	for frame in 5:
		await RenderingServer.frame_post_draw
	var memory := RenderingServer.get_rendering_info(
		RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED
	)
	var started := Time.get_ticks_usec()
	var card := Card.new()
	card.suit = Card.SUIT_HEARTS
	card.rank = 9
	if "atlas" in OS.get_cmdline_user_args():
		card.deck_texture = load("res://addons/baize/art/deck.svg")
	root.add_child(card)
	await RenderingServer.frame_post_draw
	# Reading the pixels waits until they are really there.
	var is_drawn := root.get_texture().get_image().get_pixel(50, 5).v > 0.9
	var time := (Time.get_ticks_usec() - started) / 1000.0
	assert(is_drawn, "the card should be on screen")
	memory -= RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED)
	print("[first card] ", JSON.stringify([time, -memory / 1e6]))
	quit()
