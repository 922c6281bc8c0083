extends "res://tests/support/case.gd"
## What the app's tests share: a fresh app with no files, and ways to find its controls.

const Statistics := preload("res://app/statistics.gd")
const SafeArea := preload("res://addons/baize/table/parts/safe_area.gd")
const Games := preload("res://app/games.gd")
const CODE := "3JR8-YHK8"
const SHAPES := {
	"16x9": Vector2i(1280, 720),
	"4x3": Vector2i(960, 720),
	"21x9": Vector2i(1680, 720),
	"upright": Vector2i(360, 800),
	"sideways": Vector2i(800, 360),
}
const PAGES := [
	"home",
	"tricks",
	"surprise",
	"table_game",
	"how_to_play",
	"settings",
	"statistics",
	"credits",
	"licences",
	"unfinished",
	"pause"
]

var app


func before_each():
	forget_everything()


func after_each():
	if app:
		app.free()
	SafeArea.simulated = Rect2i()
	forget_everything()


func forget_everything():
	wait_for_disk()
	_empty("user://")
	Preferences.reload()


## Saves are written in order, so one more, waited for, means that the rest are done.
func wait_for_disk():
	var marker := SaveStore.create("user://marker.json", "marker", 1)
	marker.erase()
	marker.flush()


func launch(flags := []):
	if app:
		app.free()
	app = load("res://app/app.tscn").instantiate()
	app.flags = PackedStringArray(flags)
	add(app)
	await frames(3)


## Shows a page as the app would, over the front door.
func show_page(page):
	app.go_home()
	if page != "home":
		app.open_page(
			page, {"game": "tricks", "title": "Trick games"} if page == "unfinished" else {}
		)
	if page == "surprise":
		control("Inventor").cancel()
		var figures := {"first_seat": 0.5, "draws": 0.1, "choice": 0.7, "skill": 0.9}
		control("Inventor").invented.emit(TrickRules.from_code(CODE), CODE, figures)
	await frames(10)


func top():
	return app.pages.get_top()


func control(node_name):
	return top().find_child(node_name, true, false)


## A node of the open game, by its unique name.
func part(unique_name):
	return app.table.get_node("%" + unique_name)


## Scrolls a control of the top page into sight, and returns it.
func reveal(node_name):
	var target = control(node_name)
	var scroll = control("Scroll")
	if scroll.is_ancestor_of(target):
		scroll.ensure_control_visible(target)
		await frames(2)
	return target


## Taps a control of the top page, and waits so that the next tap is not part of a double one.
func click(node_name, pointer = mouse):
	await pointer.tap(await reveal(node_name))
	await seconds(0.5)


## Opens a game, and waits for its cards to be dealt.
func play(game, resume = false):
	app.play(game, resume)
	if Games.is_table_game(game) and not resume:
		app.table.manager.deal_seed = 1
	if game == Games.TRICKS or Games.is_table_game(game):
		app.table.manager.wait_scale = 0.0
		await my_turn()
	await seconds(1.5)


func my_turn():
	var manager = app.table.manager
	return await until(func(): return manager.get_awaited_seat() == manager.viewing_seat, 6000)


## Saves the fixture's run of Mirror Siege, with an enemy castle that falls at the end of this turn.
func save_siege():
	var file = load("res://games/mirror_siege/mirror_siege.gd")._open_save()
	DirAccess.copy_absolute("res://tests/mirror_siege/save_v1.json", file.path)
	var data = file.load()
	var stats = {health = 50, damage = 99, speed = 1, aura = 0}
	data.board.summoned = 99
	data.board.cells[0][7] = {id = 99, kind = "ram-2", health = 50, stats = stats}
	file.save(data)
	file.flush()


func write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func fill_statistics():
	var games := ["grid-trumps", "german-whist", "officers-skat", "freecell", "mirror-siege"]
	for index in 41:
		var tallies: Array[String] = [games[index % 5]]
		if index % 5 < 3:
			tallies.append("against-" + ["classic", "expert", "counter", "classic"][index % 4])
		app.statistics.record([1, 1, -1, 1, 0, 1, -1][index % 7], tallies)


func _empty(folder):
	for file in DirAccess.get_files_at(folder):
		if ".json" in file:
			DirAccess.remove_absolute(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		_empty(folder.path_join(child))
