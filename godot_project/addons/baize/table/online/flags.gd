extends Node
## Reads the words after `--` on the command line, as `--flag VALUE` or `--flag=VALUE`.

const LEVELS: Array[String] = ["random", "classic", "counter", "expert"]
const USAGE_ERROR := 2

var flags := OS.get_cmdline_user_args()


## The engine has moved into the project's folder, but a path is meant from where it was typed.
static func as_typed(path: String) -> String:
	return path if path.is_absolute_path() else _find_start().path_join(path)


## The same for a path that is written to. It says where that is, if the shell left it to a guess.
static func as_typed_for_writing(path: String) -> String:
	if not path.is_absolute_path() and not _is_start_known():
		printerr('"%s" is taken to be %s' % [path, as_typed(path)])
	return as_typed(path)


## The value of the flag at `index`, or "": what follows its `=`, or the next word if it is no flag.
static func value_at(words: PackedStringArray, index: int) -> String:
	if "=" in words[index]:
		return words[index].substr(words[index].find("=") + 1)
	var next := words[index + 1] if index + 1 < words.size() else ""
	return "" if next.begins_with("--") else next


## Whether the words hold one of `wanted`, with or without a value.
static func names_any(words: PackedStringArray, wanted: Array) -> bool:
	return Array(words).any(func(word: String) -> bool: return word.get_slice("=", 0) in wanted)


## The problems that there are, a line for each.
static func list_problems(problems: Array) -> String:
	return "\n".join(problems.filter(func(problem: String) -> bool: return problem != ""))


## Such as `result: 14-12`, or with more seats `result: 4 13 0 9`.
static func print_result(scores: PackedInt32Array) -> void:
	print("result: " + (" " if scores.size() > 2 else "-").join(PackedStringArray(Array(scores))))


## cmd and PowerShell set no PWD, and Godot forgets where it was started. The game's own folder is
## then the likeliest.
static func _find_start() -> String:
	if _is_start_known():
		return OS.get_environment("PWD")
	var project := ProjectSettings.globalize_path("res://")
	return project if project else OS.get_executable_path().get_base_dir()


static func _is_start_known() -> bool:
	var folder := OS.get_environment("PWD")
	return folder.is_absolute_path() and DirAccess.dir_exists_absolute(folder)


func is_autoplay() -> bool:
	return "--autoplay" in flags


## Hands a flag's value, if it is there, to `take`. Returns what is wrong with it, or "".
func with_value(flag: String, take: Callable) -> String:
	for index in flags.size():
		if flags[index].get_slice("=", 0) != flag:
			continue
		var value := value_at(flags, index)
		var problem: String = take.call(value) if value else "needs a value"
		return "%s: %s" % [flag, problem] if problem else ""
	return ""


## For [method with_value]: sets a property to the level that the text names.
func take_level(text: String, object: Object, property: StringName) -> String:
	var level := LEVELS.find(text.to_lower())
	if level < 0:
		return '"%s" is not one of %s' % [text, ", ".join(LEVELS)]
	object.set(property, level)
	return ""
