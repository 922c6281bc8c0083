extends Node
## The checks of a test. Each returns whether it held, and a failed one does not stop the test.

## How many checks have been made.
var check_count := 0
## What went wrong, with the place in the test.
var failures: PackedStringArray = []

var _expected: Array[Dictionary] = []


func assert_true(condition: bool, message := "") -> bool:
	return _check(condition, "expected true", message)


func assert_false(condition: bool, message := "") -> bool:
	return _check(not condition, "expected false", message)


func assert_eq(actual: Variant, expected: Variant, message := "") -> bool:
	return _check(_same(actual, expected), "expected %s, got %s" % [expected, actual], message)


func assert_ne(actual: Variant, unwanted: Variant, message := "") -> bool:
	return _check(not _same(actual, unwanted), "expected anything but %s" % [unwanted], message)


func assert_lt(actual: float, limit: float, message := "") -> bool:
	return _check(actual < limit, "expected less than %s, got %s" % [limit, actual], message)


func assert_gt(actual: float, limit: float, message := "") -> bool:
	return _check(actual > limit, "expected more than %s, got %s" % [limit, actual], message)


## Compares numbers, vectors or colours.
func assert_near(actual: Variant, expected: Variant, tolerance := 0.01, message := "") -> bool:
	var gap: Variant = actual - expected
	if gap is Color:
		gap = Vector4(gap.r, gap.g, gap.b, gap.a)
	var distance: float = absf(gap) if gap is float or gap is int else gap.length()
	var problem := "expected %s within %s, got %s" % [expected, tolerance, actual]
	return _check(distance <= tolerance, problem, message)


## Checks that a string, array or dictionary holds `part`.
func assert_has(whole: Variant, part: Variant, message := "") -> bool:
	return _check(part in whole, "expected %s in %s" % [part, whole], message)


func fail(message: String) -> bool:
	return _check(false, "failed", message)


## Requires an error with `text` in it during this test, and allows any number of them.
func expect_error(text: String) -> void:
	_expect(Logger.ERROR_TYPE_ERROR, text)


## Requires a warning with `text` in it during this test, and allows any number of them.
func expect_warning(text: String) -> void:
	_expect(Logger.ERROR_TYPE_WARNING, text)


## Gives the verdict on a finished test, from its checks and what the engine `reported` meanwhile.
func list_problems(reported: Array[Dictionary]) -> PackedStringArray:
	var problems := failures.duplicate()
	for entry in reported:
		if not _expected.any(_covers.bind(entry)):
			problems.append("%s: unexpected in the log: %s" % [entry.place, entry.text])
	for expectation in _expected:
		if not reported.any(func(entry: Dictionary) -> bool: return _covers(expectation, entry)):
			problems.append('the log lacks the expected "%s"' % expectation.text)
	if check_count == 0:
		problems.append("the test asserts nothing")
	return problems


func _expect(type: Logger.ErrorType, text: String) -> void:
	check_count += 1
	_expected.append({"type": type, "text": text})


func _covers(expectation: Dictionary, entry: Dictionary) -> bool:
	return entry.type == expectation.type and expectation.text in entry.text


func _check(held: bool, problem: String, message: String) -> bool:
	check_count += 1
	if not held:
		failures.append("%s%s%s" % [_place(), problem, ": " + message if message else ""])
	return held


func _place() -> String:
	for frame: Dictionary in get_stack():
		if not frame.source.begins_with("res://tests/support/"):
			return "%s:%d: " % [frame.source, frame.line]
	return ""


## Like `==`, but values of unrelated types differ where `==` would be a script error.
func _same(a: Variant, b: Variant) -> bool:
	if typeof(a) >= TYPE_ARRAY and typeof(b) >= TYPE_ARRAY:
		return Array(a) == Array(b)
	for kin: Array in [
		[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME], [TYPE_NIL, TYPE_OBJECT]
	]:
		if typeof(a) in kin and typeof(b) in kin:
			return a == b
	return typeof(a) == typeof(b) and a == b
