extends Node
## Animates a SiegeRun's events on the field, one after another.

## The last event has been shown.
signal finished

const Field := preload("field.gd")
const Figure := preload("figure.gd")
const HealthBar := preload("../ui/health_bar.gd")
const Sparks := preload("sparks.gd")
const Style := preload("../style.gd")
const FLAME := preload("../art/flame.svg")
const PUFF := preload("../art/puff.svg")
const PLUS := preload("../art/stat_repair.svg")
const DUST := Color("efe2c4")
const SIDES: Array[String] = ["player", "enemy"]

@export var field: Field
@export var sounds: Sounds
## The player's, then the enemy's.
@export var health_bars: Array[HealthBar] = []

var _queue: Array[Dictionary] = []
var _pause: Tween
## How long the slowest walker still needs.
var _walking := 0.0


## Shows a board from `SiegeRun.get_board()` at once, dropping what has not been shown.
func cut_to(board: Dictionary) -> void:
	_queue.clear()
	if _pause:
		_pause.kill()
	_pause = null
	field.show_board(board)
	for side in health_bars.size():
		health_bars[side].reset(board.castles[side].health, board.castles[side].max_health)


## Adds events to those waiting. `finished` follows even if there are none.
func play(events: Array[Dictionary]) -> void:
	_queue.append_array(events)
	if not _pause:
		_wait(0.0)


func _wait(seconds: float) -> void:
	_walking = maxf(_walking - seconds, 0.0)
	_pause = Style.tween(self)
	_pause.tween_callback(_next).set_delay(seconds)


func _next() -> void:
	if not _queue.is_empty():
		var event: Dictionary = _queue.pop_front()
		_wait(call("_show_" + event.type, event))
	elif _walking > 0.0:
		_wait(_walking)
	else:
		_pause = null
		finished.emit()


# Each of these starts its event's animation, and returns how long the next event must wait.
func _show_summoned(event: Dictionary) -> float:
	return _introduce(field.add_unit(event.lane, event.unit))


func _show_posted(event: Dictionary) -> float:
	return _introduce(field.add_archer(event.lane, event.archer))


func _show_poured(event: Dictionary) -> float:
	for lane in SiegeRun.LANES:
		if field.geometry.leads_to_enemy(lane) == (event.side == "enemy"):
			field.sparks.burst(FLAME, field.geometry.centre_of(lane, SiegeRun.CELLS - 1), 8, 0.5)
	sounds.play(Sounds.BaizeCue.SHUFFLE)
	return 0.3


func _show_repaired(event: Dictionary) -> float:
	var keep := _set_health(event, Color(0.8, 1.4, 0.8))
	field.sparks.burst(PLUS, keep, 7, 0.3)
	field.sparks.count(event.amount, keep, Style.HEALING)
	sounds.play(Sounds.BaizeCue.COLLECT)
	return 0.4


func _show_shot(event: Dictionary) -> float:
	var archer := field.archers[event.lane]
	archer.lunge(-0.12)
	field.sparks.shoot(archer.get_chest(), field.units[event.id].get_chest())
	sounds.play(Sounds.BaizeCue.DEAL)
	return Sparks.ARROW_SECONDS


func _show_wounded(event: Dictionary) -> float:
	var unit := field.units[event.id]
	unit.wound(event.health)
	field.sparks.count(-event.amount, unit.get_chest(), Style.PAPER)
	if event.health > 0:
		return 0.1
	field.units.erase(event.id)
	field.sparks.burst(PUFF, unit.position, 6, 0.25, DUST)
	return 0.25


func _show_moved(event: Dictionary) -> float:
	var duration := field.units[event.id].walk_to(event.cell)
	_walking = maxf(_walking, duration)
	var strikes_next: bool = _queue and _queue[0].type == "struck" and _queue[0].id == event.id
	return duration if strikes_next else 0.02


func _show_struck(event: Dictionary) -> float:
	var unit := field.units[event.id]
	var push := field.geometry.heading(unit.lane) * field.geometry.figure
	unit.lunge(0.35)
	var keep := _set_health(event, Color(1.5, 0.8, 0.7), push * 0.1)
	field.sparks.burst(PUFF, unit.get_chest() + push * 0.7, 6, 0.16, DUST)
	field.sparks.count(-event.amount, unit.get_chest() + push, Style.GOLD)
	sounds.play(Sounds.BaizeCue.PLAY)
	if event.health > 0:
		return 0.2
	field.sparks.burst(PUFF, keep, 14, 0.7, DUST)
	return 1.1


func _introduce(figure: Figure) -> float:
	figure.appear()
	field.sparks.burst(PUFF, figure.position, 7, 0.18, DUST)
	sounds.play(Sounds.BaizeCue.PLAY)
	return 0.3


## Shows a castle's new health, and returns the centre of its keep.
func _set_health(event: Dictionary, flash: Color, push := Vector2.ZERO) -> Vector2:
	var side := SIDES.find(event.side)
	health_bars[side].change(event.health)
	field.castles[side].jolt(event.health / maxf(health_bars[side].max_health, 1.0), flash, push)
	return field.castles[side].get_keep_area().get_center()
