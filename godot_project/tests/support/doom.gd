extends RefCounted
## Frees a node at once, from the handler of a signal.
##
## The editor's engine refuses `free()` on an object that is emitting, and a release export does
## not. Freeing its parent works in both, so the node is given one of its own.

## What the editor's engine says when the node was the one emitting.
const COMPLAINT := "was freed or unreferenced while a signal is being emitted"

var _id: int


func _init(emitted: Signal, doomed: Node) -> void:
	var holder := Node.new()
	doomed.add_sibling(holder)
	doomed.reparent(holder)
	_id = doomed.get_instance_id()
	emitted.connect(func(..._arguments: Array) -> void: holder.free(), CONNECT_ONE_SHOT)


func is_done() -> bool:
	return not is_instance_id_valid(_id)
