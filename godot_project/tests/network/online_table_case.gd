extends "room_case.gd"
## The addon's table with `plays_online` ticked, used through injected input.

const TABLE := preload("res://addons/baize/table/table.tscn")

var online_table
var network: NetworkTable


func after_each():
	await super()
	stage.process_mode = PROCESS_MODE_DISABLED
	var remembered := SaveStore.create("user://table_online.json", "baize-table-online")
	remembered.erase()
	remembered.flush()


func open_ticked(game, seats := 4, properties := {}) -> void:
	online_table = TABLE.instantiate()
	online_table.set("game" if game is BaizeGame else "rules", game)
	online_table.seats = seats
	online_table.plays_online = true
	online_table.keeps_match = false
	online_table.online_port = port
	for property in properties:
		online_table.set(property, properties[property])
	online_table.get_node("%Manager").wait_scale = 0.0
	add(online_table)
	network = online_table.online.network
	network.bind_address = LOOPBACK
	network.table_bot_delay = 0.0
	await frames(5)


func button(words: String) -> Button:
	for found in online_table.find_children("*", "Button", true, false):
		var says = found.text.begins_with(words) or found.tooltip_text == words
		if says and found.is_visible_in_tree() and _is_on_top(found):
			return found
	return null


func tap_button(words: String) -> void:
	await seconds(0.5)
	if assert_true(button(words) != null, words):
		await mouse.tap(button(words))
	await frames(3)


func field(unique_name: String) -> Control:
	return online_table.online.lobby.get_node("%" + unique_name)


func texts() -> Array:
	var labels = online_table.find_children("*", "Label", true, false)
	return labels.filter(func(it): return it.is_visible_in_tree()).map(func(it): return it.text)


## A player in this process who joins the table that is open.
func add_friend(game: BaizeGame, player_name := "Ben") -> NetworkTable:
	var friend = seat_for(game, player_name)
	friend.join_code = network.join_code
	friend.join(LOOPBACK, port)
	await until_waiting([friend])
	return friend


func _is_on_top(control: Control) -> bool:
	var parent = control.get_parent()
	if control.focus_behavior_recursive == Control.FOCUS_BEHAVIOR_DISABLED:
		return false
	return parent == online_table or _is_on_top(parent)
