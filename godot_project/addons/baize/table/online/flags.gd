extends Node
## Reads the words after `--` on the command line, as `--flag VALUE` or `--flag=VALUE`.

const LEVELS: Array[String] = ["random", "classic", "counter", "expert"]
const USAGE_ERROR := 2

var flags := OS.get_cmdline_user_args()


## The engine has moved into the project's folder, but a path is meant from where it was typed.
static func as_typed(path: String) -> String:
	return path if path.is_absolute_path() else OS.get_environment("PWD").path_join(path)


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
