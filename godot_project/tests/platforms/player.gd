extends RefCounted
## Plays a table by touch alone. Given the same deal, it makes the same moves on any machine.

const Finger := preload("finger.gd")
const MOST_TOUCHES := 12
## Sooner than this, a tap on a button or the stock near the last one is half of a double tap.
const DOUBLE_TAP := 0.5

var table: Control
var manager: Manager

var _finger: Finger
var _tree: SceneTree
var _changes := 0


func _init(finger: Finger, at: Control):
	_finger = finger
	_tree = finger.get_tree()
	table = at
	manager = at.manager
	manager.wait_scale = 0.0
	manager.match_changed.connect(_count_change)


func is_over() -> bool:
	return manager.state in [Manager.STATE_ROUND_OVER, Manager.STATE_MATCH_OVER]


## Makes so many moves, or fewer if the round ends, and waits for the turn after them.
func play(moves := 1000):
	for move in moves:
		if not await wait_for_turn():
			return
		await _move()
	await wait_for_turn()


## False if the round ends first.
func wait_for_turn() -> bool:
	while not is_over() and not _can_move():
		await _tree.process_frame
	await _settle()
	return not is_over()


## Where all seats move at once it goes last, so that a change to the match is its own move.
func _can_move() -> bool:
	var is_awaited := Array(manager.get_awaited_seats()) == [manager.viewing_seat]
	return is_awaited and not (_list_glowing() + _list_choices()).is_empty()


func _settle():
	await _tree.process_frame
	await _tree.process_frame
	while not _list_glowing().all(func(card): return card.is_settled()):
		await _tree.process_frame


## Cards come first, until one of them brings up a new button.
func _move():
	var before := _changes
	var first_choices := _list_choices().map(func(button): return button.text)
	var touched := []
	for touch in MOST_TOUCHES:
		var cards := _list_glowing().filter(func(card): return card not in touched)
		var choices := _list_choices()
		var new_choices := choices.filter(func(button): return button.text not in first_choices)
		if new_choices or (choices and not cards):
			await _tree.create_timer(DOUBLE_TAP).timeout
			await _finger.tap((new_choices + choices)[0])
		elif cards and manager.game:
			touched.append(cards[0])
			await _tree.create_timer(0.0 if cards[0].face_up else DOUBLE_TAP).timeout
			await _finger.tap(Finger.find_grip(cards[0]))
		elif cards:
			await _finger.drag(Finger.find_grip(cards[0]), manager.play_zone)
		var patience := _tree.create_timer(0.4)
		while _changes == before and patience.time_left > 0.0:
			await _tree.process_frame
		if _changes != before:
			return
		await _settle()
	push_error("No touch made a move.")
	_tree.quit(1)


func _list_glowing() -> Array:
	var cards = table.board.list_cards().filter(func(card): return card.highlighted)
	var order = func(card): return [not card.face_up, card.suit, card.rank]
	cards.sort_custom(func(one, other): return order.call(one) < order.call(other))
	return cards


func _list_choices() -> Array:
	var buttons = table.get_node("%Choices").get_children()
	return buttons.filter(func(it): return it.is_visible_in_tree() and not it.disabled)


func _count_change():
	_changes += 1
