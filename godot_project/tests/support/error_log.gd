extends Logger
## Collects the errors and warnings that the engine reports, from any thread.

var _mutex := Mutex.new()
var _entries: Array[Dictionary] = []


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	var text := ("%s %s" % [code, rationale]).strip_edges()
	_mutex.lock()
	_entries.append({"type": error_type, "text": text, "place": "%s:%d" % [file, line]})
	_mutex.unlock()


## Returns what was reported since the last call, each with its `type`, `text` and `place`.
func take() -> Array[Dictionary]:
	_mutex.lock()
	var taken := _entries
	_entries = []
	_mutex.unlock()
	return taken
