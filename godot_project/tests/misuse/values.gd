extends RefCounted
## Values to pass for each type of argument.

enum Outcome { ANY, REFUSED, KEPT }

const FOLDER := "user://misuse/"
const NUMBERS := [0, -1, 99, 2147483647, 9223372036854775807, -9223372036854775807 - 1]
const TEXTS := ["", "a/b %s {0} [b]\n\t", "é\u202e\ufffd🂡", "-1"]
const FITTING := {
	"Dictionary": {"hp": 3},
	"Dictionary[String, Color]": {"attack": Color.RED},
	"Dictionary[String, int]": {"A": 11},
	"Dictionary[String, Texture2D]": {"cost": null},
	"Array": [1],
	"PackedInt32Array": [1, 2],
	"PackedByteArray": [1, 2],
	"PackedStringArray": ["a"],
}


class Value:
	var value
	var outcome: Outcome
	## To be freed just before the call.
	var doomed: Object
	## Whether a typed variable can hold it.
	var has_type := true

	func _init(given, expected := Outcome.ANY, to_free: Object = null):
		value = given
		outcome = expected
		doomed = to_free


var _fixtures
var _cycles := []


func _init(fixtures):
	_fixtures = fixtures


## Lets go of the containers that hold themselves.
func release():
	for cycle in _cycles:
		cycle.clear()


## The same list on each call, but with new objects to free.
func for_argument(member, argument) -> Array:
	var found = _of_type(member, argument)
	var type = argument.type
	if type != "Variant":
		var freed = Node.new()
		var foreign = [Value.new(freed, Outcome.ANY, freed), Value.new(_cycle([]))]
		foreign.append_array([Value.new(null), Value.new(Vector3.INF)])
		foreign.append(Value.new(NAN, Outcome.REFUSED if _is_int(type) and member.property else 0))
		for value in foreign:
			value.has_type = false
		found.append_array(foreign)
	return found


func _of_type(member, argument) -> Array:
	var type = argument.type
	var found = []
	if _is_int(type):
		found = _numbers(member, argument)
	elif type == "String":
		found = _any(_texts(argument.name))
	elif type == "bool":
		found = _any([false, true])
	elif type in ["float", "Vector2", "Color"]:
		var make = {"float": func(n): return n, "Vector2": func(n): return Vector2(n, n)}
		make = make.get(type, func(n): return Color(1, 1, 1, n))
		found = _any([0.0, -1.0, 1e-40, 1e30, -3e38].map(make))
		found += [NAN, INF, -INF, 1e300].map(func(n): return _refused(make.call(n)))
	elif type == "Callable":
		var node = Node.new()
		found = _any([Callable(), func(..._all): return null, func(..._all): return self])
		found.append(Value.new(node.get_name, Outcome.REFUSED, node))
		found.append(_refused(Callable(self, "no_such_method")))
	elif type == "Variant":
		var node = Node.new()
		found = _any([null, NAN, self, Callable(), Array([], TYPE_INT, "", null)])
		found += [Value.new(node, Outcome.REFUSED, node), _refused(_cycle([]))]
	elif type.begins_with("Dictionary"):
		found = _dictionaries(type)
	elif "Array" in type:
		found = _arrays(type)
	else:
		found = _objects(type)
	return found


func _is_int(type):
	return type == "int" or "." in type


func _numbers(member, argument):
	# Any other port might be someone else's.
	if argument.name == "port":
		return _any(NUMBERS.filter(func(port): return port < 1 or port > 65535))
	var is_enum = ClassDB.class_get_property_list(member.owner, true).any(
		func(each): return each.name == member.property and each.hint == PROPERTY_HINT_ENUM
	)
	if is_enum or (member.property and "." in argument.type):
		return NUMBERS.map(func(n): return _refused(n) if n else Value.new(n, Outcome.KEPT))
	return _any(NUMBERS)


func _texts(name):
	var texts = TEXTS + ["x".repeat(5000)]
	if "address" in name:
		return ["127.0.0.1"]
	if "path" in name or "folder" in name:
		return texts.map(func(text): return FOLDER + text)
	return texts


func _dictionaries(type):
	var plain = FITTING[type].duplicate()
	var item = plain.values()[0]
	var item_type = [typeof(item), &""] if item else [TYPE_OBJECT, &"ImageTexture"]
	var found = [{}, plain, FITTING[type]]
	for key in [TYPE_STRING, TYPE_STRING_NAME, TYPE_NIL]:
		found.append(Dictionary(plain, key, &"", null, item_type[0], item_type[1], null))
	found = found.map(func(each): return Value.new(each, Outcome.KEPT))
	var node = Node.new()
	var misfit = Outcome.ANY if type == "Dictionary" else Outcome.REFUSED
	found.append(Value.new({"A": node}, misfit, node))
	found += [{1: 2}, {"A": NAN}, {"A": self}].map(func(each): return Value.new(each, misfit))
	return found + [_cycle({}), {"A": _deep()}].map(_refused)


func _arrays(type):
	var element = type.get_slice("[", 1).trim_suffix("]") if "[" in type else ""
	var plain = FITTING[type].duplicate() if type in FITTING else [_fixtures.make(element)]
	var first = plain[0]
	var typed = Array(plain, typeof(first), StringName(first.get_class() if element else ""), null)
	var found = [[], plain, typed].map(func(each): return Value.new(each, Outcome.KEPT))
	var node = Node.new()
	var misfit = Outcome.ANY if type == "Array" else Outcome.REFUSED
	found += [Value.new([node], misfit, node), Value.new([self], misfit), Value.new([null])]
	found += [_cycle([]), _deep()].map(_refused)
	if type.begins_with("Packed"):
		for value in found:
			value.has_type = false
		var numbers = [-1, 0, 2147483647, -2147483648]
		found += _any([[], numbers].map(func(each): return type_convert(each, _packed(type))))
	return found


func _packed(type):
	return range(TYPE_MAX).map(type_string).find(type)


func _objects(type):
	var found = _any([null, _fixtures.make(type)])
	if ClassDB.is_parent_class(type, "Node"):
		var node = ClassDB.instantiate(type)
		found += [Value.new(node, Outcome.REFUSED, node)] + _any([_fixtures.fresh(type)])
	elif ClassDB.can_instantiate(type):
		found += _any([ClassDB.instantiate(type)])
	found.append(_refused(RefCounted.new()))
	found[-1].has_type = false
	return found


## It holds itself twice, so a walk that only limits its depth never ends.
func _cycle(container):
	if container is Array:
		container.resize(2)
	container[0] = container
	container[1] = container
	_cycles.append(container)
	return container


func _deep():
	var deep = []
	for level in 500:
		deep = [deep]
	return deep


func _any(values):
	return values.map(func(value): return Value.new(value))


func _refused(value):
	return Value.new(value, Outcome.REFUSED)
