extends "misuse_case.gd"
## Calls everything in the API snapshot with values that a script should not pass. Most calls may
## log an error; none may panic, crash or hang.

const Api := preload("api.gd")
const Values := preload("values.gd")

var members := Api.members()


func test_new_objects_take_any_value():
	await try_every_member(false)


func test_objects_in_use_take_any_value():
	await try_every_member(true)


func test_other_threads_may_set_up_what_is_outside_the_tree():
	for member in members:
		for is_born_there in [false, true]:
			var arguments = fixtures.arguments(member)
			var make = fixtures.fresh.bind(member.owner)
			var object = on_thread(make) if is_born_there else make.call()
			for argument in arguments:
				if argument is Node and argument.is_inside_tree() and not is_born_there:
					argument.get_parent().remove_child(argument)
			for call in [member.call_dynamic, member.call_typed]:
				on_thread(call.bind(object, arguments))
			if member.property:
				assert_false("main thread" in heard(member), str(member))
			await frames(1)
			fixtures.use(object)
			await finish(member)
	assert_gt(members.size(), 600)


func test_nodes_refuse_other_threads_while_they_are_in_the_tree():
	var classes = {}
	for member in members:
		classes.get_or_add(member.owner, []).append(member)
	for type in classes:
		var object = fixtures.make(type)
		var calls = classes[type].map(func(member): return [member, fixtures.arguments(member)])
		for each in calls:
			for call in [each[0].call_dynamic, each[0].call_typed]:
				on_thread(call.bind(object, each[1]))
				var said = heard(each[0])
				if object is Node and not each[0].is_static:
					assert_true(str(each[0]) in said and "call_deferred" in said, str(each[0]))
		get_tree().root.remove_child(stage)
		for each in calls:
			on_thread(each[0].call_dynamic.bind(object, each[1]))
			assert_false("in the tree" in heard(each[0]), str(each[0]))
		get_tree().root.add_child(stage)
		await frames(2)
		# An effect that has been ended is freed.
		if not is_instance_valid(object):
			object = fixtures.make(type)
		for each in calls:
			each[0].call_dynamic(object, each[1])
			assert_false("main thread" in heard(each[0]), str(each[0]))
		await finish(type)
	assert_gt(classes.size(), 20)


func try_every_member(is_in_use):
	var values = Values.new(fixtures)
	for member in members:
		# Names the member if the process dies.
		print(member)
		var object = fixtures.make(member.owner) if is_in_use else fixtures.fresh(member.owner)
		var sound = fixtures.arguments(member)
		for is_typed in [false, true]:
			var call = member.call_typed if is_typed else member.call_dynamic
			if is_in_use and object is BaizeState:
				call = call_in_hook.bind(member, call)
			if not is_instance_valid(object):
				object = fixtures.make(member.owner)
			call.call(object, sound, null)
			for index in sound.size():
				for value in values.for_argument(member, member.arguments[index]):
					# A value of the wrong type gets no further on an object in use.
					if (is_typed or is_in_use) and not value.has_type:
						if value.doomed:
							value.doomed.free()
						continue
					# An effect that has been used up is freed.
					if not is_instance_valid(object):
						object = fixtures.make(member.owner)
					var arguments = sound.duplicate()
					arguments[index] = value.value
					try(member, object, call.bind(object, arguments, value.doomed), value)
					if is_in_use and is_typed and value.outcome != Values.Outcome.REFUSED:
						if member.is_setter():
							fixtures.use(object)
						await frames(1)
		await finish(member)
	values.release()
	assert_gt(members.size(), 600)


func try(member, object, call, value):
	var is_stored = member.is_setter() and object is not BaizeState
	var before = object.get(member.property) if is_stored else null
	heard(member)
	call.call()
	var said = heard(member)
	var about = "%s with a %s: %s" % [member, type_string(typeof(value.value)), said]
	var is_refused = str(member) in said and "cannot be" in said
	var after = object.get(member.property) if is_stored else null
	if value.outcome == Values.Outcome.REFUSED:
		assert_true(is_refused, about)
		assert_eq(after, before, about)
	elif value.outcome == Values.Outcome.KEPT:
		assert_false(is_refused or "conversion" in said, about)
		if is_stored:
			assert_eq(after, value.value, about)
	if is_stored and member.arguments[0].type in ["float", "Vector2", "Color"]:
		assert_false("nan" in str(after) or "inf" in str(after), about)


## A BaizeState is in use while a hook runs.
func call_in_hook(_object, arguments, doomed, member, call):
	var hook = "_offer_moves" if member.method.begins_with("offer_") else "_play"
	if member.method.begins_with("add_"):
		hook = "_setup"
	var game = Fixtures.Game.new()
	var waiting = [call]
	game.meddle = func(table, running):
		if running == hook and waiting:
			waiting.pop_back().call(table, arguments, doomed)
	for finding in game.check(2, 1):
		push_warning(finding)
	assert_eq(waiting, [], str(member))


func finish(member):
	await frames(2)
	fixtures.clear()
	heard(member)


## What was logged since the last call. Errors and warnings are allowed, but no panic.
func heard(member) -> String:
	var said = "\n".join(logged())
	assert_false("panic" in said, "%s: %s" % [member, said])
	return said


func list_problems(reported):
	return super(reported.filter(func(entry): return entry.type == Logger.ERROR_TYPE_SCRIPT))
