extends "table_case.gd"
## Handlers that free a node at once, or that never let the match rest.

const Doom := preload("res://tests/support/doom.gd")
const FIXTURE := "res://../rust/tricks/tests/data/match-v1.json"
## The signals that a trick game between AIs does not send.
const RARE := [
	"move_choices_changed",
	"seat_moved",
	"card_changed_zone",
	"zone_shuffled",
	"game_announced",
	"rules_failed",
	"move_refused",
	"table_reset",
	"hint_ready",
	"save_failed",
]


func usual_signals() -> Array:
	var names = ClassDB.class_get_signal_list("Manager", true).map(func(each): return each.name)
	return names.filter(func(name): return name not in RARE)


func ai_table():
	bare_table()
	seat_ai(0)
	manager.rules = TrickRules.new()
	manager.rules.rounds = 1


## Frees `doomed` at the first `emitted` after `provoke`, and checks that it came to that.
func assert_freed_by(emitted: Signal, doomed: Node, provoke := func(): pass):
	var name := emitted.get_name()
	var doom := Doom.new(emitted, doomed)
	provoke.call()
	await until(doom.is_done, 100_000, name)
	await frames(2)
	assert_true(doom.is_done(), name)
	if is_instance_valid(table):
		table.free()


func test_a_manager_or_its_whole_table_may_be_freed_from_any_signal():
	expect_error(Doom.COMPLAINT)
	for name in usual_signals():
		ai_table()
		await assert_freed_by(Signal(manager, name), manager)
		ai_table()
		await assert_freed_by(Signal(manager, name), table)


func test_so_may_an_ai_player():
	for name in usual_signals():
		ai_table()
		await assert_freed_by(Signal(manager, name), opponent)
	bare_table()
	manager.viewing_seat = 1
	opponent.seat = 0
	await until(func(): return manager.get_awaited_seat() == 0)
	await assert_freed_by(manager.match_changed, opponent)


func test_a_manager_may_be_freed_from_what_a_call_or_a_gesture_sets_off():
	expect_error(Doom.COMPLAINT)
	var calls := {
		"move_refused": func(): manager.play("trump:S"),
		"hint_ready": func(): manager.request_hint(),
		"table_reset": func(): manager.undo(),
		"save_failed": func(): manager.save_match("user://"),
		"state_changed": func(): manager.stop_match(),
		"match_changed": func(): mouse.drag(grip_of(glowing()[0]), manager.play_zone),
	}
	for name in calls:
		bare_table()
		await play_until(func(): return manager.state == Manager.STATE_LEADING)
		await assert_freed_by(Signal(manager, name), manager, calls[name])
		await frames(30)


func test_a_manager_may_be_freed_from_its_pools_signals():
	for zone in ["deck", "near_grid", "play_zone", "trump_zone"]:
		ai_table()
		await assert_freed_by(manager.get(zone).item_added, manager)


func test_a_replay_or_its_manager_may_be_freed_from_their_signals():
	expect_error(Doom.COMPLAINT)
	for frees_replay in [true, false]:
		for name in ["review_progressed", "match_changed", "round_started"]:
			bare_table()
			opponent.free()
			manager.auto_start = false
			var replay := MatchReplay.new()
			replay.manager = manager
			table.add_child(replay)
			await assert_freed_by(
				Signal(replay if replay.has_signal(name) else manager, name),
				replay if frees_replay else manager,
				func(): replay.open_file(ProjectSettings.globalize_path(FIXTURE))
			)


func test_frames_go_on_when_a_handler_always_starts_again():
	for name in usual_signals().filter(func(each): return each != "match_changed"):
		ai_table()
		var frame_numbers := []
		var restart = func(..._arguments):
			frame_numbers.append(Engine.get_process_frames())
			if frame_numbers.size() < 4:
				manager.start_match()
		manager.connect(name, restart)
		await until(func(): return frame_numbers.size() >= 4, 100_000, name)
		assert_ne(frame_numbers[0], frame_numbers[3], name)
		table.free()


func test_frames_go_on_when_a_handler_always_turns_the_table():
	ai_table()
	var frame_numbers := []
	var turn = func(..._arguments):
		frame_numbers.append(Engine.get_process_frames())
		if frame_numbers.size() < 6:
			manager.viewing_seat = 1 - manager.viewing_seat
	manager.trick_won.connect(turn, CONNECT_ONE_SHOT)
	manager.table_reset.connect(turn)
	await until(func(): return frame_numbers.size() >= 6, 100_000)
	assert_ne(frame_numbers[1], frame_numbers[5])
