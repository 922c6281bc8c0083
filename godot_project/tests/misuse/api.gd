extends RefCounted
## Every method and property accessor in the API snapshot, and the two ways to call one.


class Member:
	var owner := ""
	var method := ""
	## Empty unless this is an accessor.
	var property := ""
	var is_static := false
	## Each has a `name` and a `type`.
	var arguments := []
	var returns := false
	var _typed: GDScript

	func _to_string():
		return "%s.%s" % [owner, property if property else method]

	func is_setter():
		return property and arguments.size() == 1

	## Through Variants. `doomed` is freed first.
	func call_dynamic(object, values, doomed = null):
		if doomed:
			doomed.free()
		if is_setter():
			object.set(property, values[0])
			return null
		return _tidy(object.callv(method, values))

	## From a script that knows every type, and so passes bare values. `doomed` is freed once it is
	## in a typed variable.
	func call_typed(object, values, doomed = null):
		if _typed == null:
			var lines = ["static func run(object: %s, values, doomed):" % owner]
			var names = []
			for argument in arguments:
				var type = argument.type.get_slice("[", 0)
				lines.append("var a%d: %s = values[%d]" % [names.size(), type, names.size()])
				names.append("a%d" % names.size())
			var call = "%s.%s(%s)" % [owner if is_static else "object", method, ", ".join(names)]
			lines.append_array(["if doomed: doomed.free()", ("return " if returns else "") + call])
			_typed = GDScript.new()
			_typed.source_code = "\n\t".join(lines)
			_typed.reload()
		return _tidy(_typed.run(object, values, doomed))

	## The caller owns a node that it asked for.
	func _tidy(result):
		if method == "create_card_node" and result:
			result.free()
			return null
		return result


static func members() -> Array:
	var method = RegEx.create_from_string(r"^method (\w+)\.(\w+)\((.*)\) -> (\S+)(.*)")
	var property = RegEx.create_from_string(r"^property (\w+)\.(\w+): (.+?)(?: = .*)? \[(.*)\]$")
	var argument = RegEx.create_from_string(r"(\w+): ([\w.]+(?:\[.*?\])?)")
	var found = []
	for line in FileAccess.get_file_as_string(OS.get_environment("BAIZE_API")).split("\n"):
		var parts = method.search(line)
		if parts and "virtual" not in parts.strings[5]:
			var member = _member(parts.strings[1], parts.strings[2], parts.strings[4] != "void")
			member.is_static = "static" in parts.strings[5]
			for each in argument.search_all(parts.strings[3]):
				member.arguments.append({"name": each.strings[1], "type": each.strings[2]})
			found.append(member)
		parts = property.search(line)
		if parts:
			for accessor in parts.strings[4].trim_prefix("read-only, ").split(", "):
				var member = _member(parts.strings[1], accessor, not accessor.begins_with("set_"))
				member.property = parts.strings[2]
				if not member.returns:
					member.arguments = [{"name": member.property, "type": parts.strings[3]}]
				found.append(member)
		assert(parts or not line.begins_with("property "), line)
	return found


static func _member(owner, method, returns) -> Member:
	var member := Member.new()
	member.owner = owner
	member.method = method
	member.returns = returns
	return member
