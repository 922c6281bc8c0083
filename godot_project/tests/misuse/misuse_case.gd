extends "res://tests/support/table.gd"
## The tests in this folder also run in a release export, where the engine and gdext check less.
## They may use only the addon and `tests/support`.

const ErrorLog := preload("res://tests/support/error_log.gd")
const Fixtures := preload("fixtures.gd")

var fixtures: Fixtures

var _log := ErrorLog.new()


func before_each():
	fixtures = Fixtures.new(stage)
	OS.add_logger(_log)


func after_each():
	fixtures.clear()
	OS.remove_logger(_log)


## The errors and warnings since the last call.
func logged() -> Array:
	return _log.take().map(func(entry): return entry.text)


func on_thread(work: Callable):
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()
