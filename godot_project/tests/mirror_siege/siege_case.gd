extends "res://tests/support/case.gd"
## What Mirror Siege's tests share.

const Game := preload("res://games/mirror_siege/mirror_siege.gd")
const SCENE := preload("res://games/mirror_siege/mirror_siege.tscn")
const FIXTURE := "res://tests/mirror_siege/save_v1.json"

var game: Game


func before_each():
	var file := SaveStore.create(Game.SAVE_PATH, "baize-mirror-siege")
	file.erase()
	file.flush()


func after_each():
	before_each()


func open(resume := false):
	if game:
		game.free()
	game = SCENE.instantiate()
	game.run_seed = 1
	game.resume = resume
	add(game)
	await settle()


## Resumes the fixture, in stage 2, after `edit` has changed its data.
func open_fixture(edit := func(_data): pass):
	before_each()
	DirAccess.copy_absolute(FIXTURE, Game.SAVE_PATH)
	var file := SaveStore.create(Game.SAVE_PATH, "baize-mirror-siege")
	var data = file.load()
	edit.call(data)
	before_each()
	file.save(data)
	file.flush()
	await open(true)


func part(title):
	return game.get_node("%" + title)


func settle():
	await frames(2)
	await until(func(): return game.pages.sheet or not part("EndTurn").disabled, 1200)
	await until(game.hand.is_settled)
	await frames(2)


func end_turn(pointer := mouse):
	await pointer.tap(part("EndTurn"))
	await settle()


func kinds_in(lane):
	var units = game.run.get_board().cells[lane].filter(func(unit): return unit != null)
	return units.map(func(unit): return unit.kind)


## An edit for `open_fixture`: the end of this turn brings down the castle of `side` (1: the enemy).
func doom(data, side, stage_number := 2):
	data.stage = stage_number
	data.drafts.resize(2 * (SiegeRun.STAGES - stage_number))
	data.board.summoned = 99
	var stats = {health = 50, damage = 99, speed = 1, aura = 0}
	data.board.cells[0 if side else 3][7] = {id = 99, kind = "ram-2", health = 50, stats = stats}
