extends "network_case.gd"
## The game's own online scene, with a bare table as the friend.

const ONLINE := preload("res://games/grid_trumps/online/online.tscn")

var online
var friend: NetworkTable
var port: int


func before_each():
	await super()
	port = free_port()
	friend = network_table("Benedicta")
	table.hide()


func after_each():
	await super()
	for setting in ["player_name", "host_address", "variant", "rounds"]:
		Preferences.choose(setting, Preferences.DEFAULTS[setting])


func open_online(resume := false) -> void:
	online = ONLINE.instantiate()
	online.resume = resume
	online.get_node("%Network").bind_address = LOOPBACK
	online.get_node("%Manager").wait_scale = 0.0
	add(online)
	await frames(10)


## A node of the page on top.
func part(node_name: String) -> Control:
	return online.pages.get_top().get_node("%" + node_name)


func page_name() -> String:
	return str(online.pages.get_top().name) if online.pages.get_top() else ""


func tap(control: Control) -> void:
	await frames(2)
	await mouse.tap(control)
	await frames(2)


func host_by_lobby() -> void:
	await tap(part("Mode").get_child(0))
	part("Name").text = "Ada"
	part("Port").text = str(port)
	await tap(part("Go"))


func join_by_lobby(code := CODE) -> void:
	await tap(part("Mode").get_child(1))
	part("Name").text = "Ada"
	part("Address").text = "%s:%d" % [LOOPBACK, port]
	part("Code").text = code
	await tap(part("Go"))


func until_dealt() -> void:
	await within(10.0, func(): return online.manager.get_awaited_seat() >= 0 and not page_name())


func play_match_out() -> void:
	await play_at(
		[online.network, friend], func(): return is_over_at(online.network) and is_over_at(friend)
	)
	await frames(2)
