extends Control
## The app: opens screens and games, and keeps the statistics.

const Coach := preload("coach/coach.gd")
const Flags := preload("flags.gd")
const Games := preload("games.gd")
const PageStack := preload("page_stack.gd")
const Statistics := preload("statistics.gd")
const TrickMatch := preload("trick_match.gd")
## Android 16 may report one press of Back twice, a few milliseconds or one slow frame apart.
const BACK_ECHO_MSEC := 100

## The words after `--` on the command line.
var flags := OS.get_cmdline_user_args()
## The root of the game that is open, or null.
var table: Node
var statistics := Statistics.new()

var _game := ""
## The games that the host being joined has refused.
var _tried: Array[String] = []
## When Back was last heeded, by the clock and in frames.
var _back_msec := -BACK_ECHO_MSEC
var _back_frame := -2

@onready var pages: PageStack = %Pages


func _ready() -> void:
	# Draws a frame only when something has changed, to spare the battery.
	OS.low_processor_usage_mode = true
	pages.emptied.connect(_set_paused.bind(false))
	Preferences.save_failed.connect(_report_failed_save)
	statistics.save_failed.connect(_report_failed_save)
	if Preferences.load_problem:
		%Notice.say(tr("Settings: %s") % tr(Preferences.load_problem))
	if statistics.load_problem:
		%Notice.say(tr("Statistics: %s") % tr(statistics.load_problem))
	_follow_flags()


func _notification(what: int) -> void:
	if what != NOTIFICATION_WM_GO_BACK_REQUEST:
		return
	var is_soon := Time.get_ticks_msec() < _back_msec + BACK_ECHO_MSEC
	if is_soon or Engine.get_process_frames() <= _back_frame + 1:
		return
	_back_msec = Time.get_ticks_msec()
	_back_frame = Engine.get_process_frames()
	if not table and pages.get_depth() == 1 and not %Notice.visible:
		get_tree().quit()
		return
	for pressed: bool in [true, false]:
		var cancel := InputEventAction.new()
		cancel.action = &"ui_cancel"
		cancel.pressed = pressed
		Input.parse_input_event(cancel)


func _unhandled_input(event: InputEvent) -> void:
	var pad := event as InputEventJoypadButton
	var start_pressed := pad and pad.pressed and pad.button_index == JOY_BUTTON_START
	if not event.is_action_pressed(&"ui_cancel") and not (start_pressed and table):
		return
	accept_event()
	if %Notice.visible:
		%Notice.close()
	elif pages.get_depth() > (0 if table else 1):
		pages.pop()
	elif table:
		_open_menu()


func go_home() -> void:
	_tried.clear()
	_close_all()
	_count_unseen_result(Preferences.last_game)
	open_page("home")


## Opens `pages/NAME.tscn` on top, with these properties set.
func open_page(page_name: String, properties := {}) -> Control:
	var page: PageStack.Screen = _instantiate("res://app/pages/%s.tscn" % page_name, properties)
	page.page_requested.connect(open_page)
	page.game_requested.connect(play)
	match page_name:
		"home":
			page.game_picked.connect(_on_game_picked)
		"table_game":
			page.online_requested.connect(play_online)
		"pause":
			page.leave_requested.connect(go_home)
		"statistics":
			page.statistics = statistics
	pages.push(page)
	return page


## Takes up a game's save, or starts a new game. One that was begun and is so replaced is lost.
func play(game: String, resume: bool) -> void:
	if not resume and Games.has_begun(game):
		_give_up(game)
	var properties := {"resume": resume}
	if game == Games.TRICKS:
		properties.merge(TrickMatch.chosen_properties())
	elif Games.is_table_game(game):
		properties.opponent_level = TrickMatch.get_chosen_level()
		properties.seats = Games.TableGames.get_chosen_seats(game)
	if game != Games.NETWORK:
		Preferences.choose("last_game", game)
	_open(game, properties)
	if table.has_signal(&"finished"):
		table.connect(&"finished", _on_finished)
	Coach.attend(game, table)


## Opens the lobby of a game that is played with a waiting room. Its matches are not counted.
func play_online(game: String) -> void:
	var properties := {"plays_online": true, "opponent_level": TrickMatch.get_chosen_level()}
	if Games.is_table_game(game):
		properties.seats = Games.TableGames.get_chosen_seats(game)
	_open(game, properties)


func _follow_flags() -> void:
	var game := Games.named_by(flags)
	var problem := Flags.check(flags, game)
	if game and not Games.exists(game):
		problem = "--game takes one of: " + ", ".join(Games.SCENES.keys().filter(Games.exists))
	if "--help" in flags:
		print(Flags.help())
		get_tree().quit()
	elif problem:
		printerr(problem, "\n--help lists the flags.")
		get_tree().quit(Flags.USAGE_ERROR)
	elif game:
		var has_role := Games.LaunchFlags.names_any(flags, Games.NETWORK_FLAGS)
		_open(game, {"plays_online": true} if has_role and game != Games.NETWORK else {})
	else:
		go_home()


func _open(game: String, properties: Dictionary) -> void:
	_close_all()
	_game = game
	if Games.is_table_game(game):
		properties.game_name = game
	table = _instantiate(Games.SCENES[game], properties)
	if table.has_signal(&"leave_requested"):
		table.connect(&"leave_requested", go_home, CONNECT_DEFERRED)
	if table.has_signal(&"menu_requested"):
		table.connect(&"menu_requested", _open_menu)
	%Backdrop.hide()
	add_child(table)
	if _find_network():
		_find_network().failed.connect(_follow_host.unbind(1), CONNECT_DEFERRED)


func _find_network() -> NetworkTable:
	var online: Node = table.get(&"online") if table else null
	return online.network if online else table.network if _game == Games.NETWORK else null


## A guest whose host has another of the app's games gets that one, unless the flags have named it.
func _follow_host() -> void:
	var network := _find_network() if table else null
	_tried.append(_game)
	var games := Games.named_by_host(network.host_game_id if network else "").filter(_is_untried)
	if games.is_empty() or Games.LaunchFlags.names_any(flags, ["--rules", "--game"]):
		_tried.clear()
		return
	var typed := [network.player_name, Preferences.host_address, network.join_code, &"join"]
	if _game != Games.NETWORK:
		typed[1] = table.online.lobby.get_address()
		typed[3] = table.online.join_method
	if games[0] == Games.NETWORK:
		_open(Games.NETWORK, {})
	else:
		play_online(games[0])
	_find_network().players_changed.connect(_on_players_changed)
	if Games.LaunchFlags.names_any(flags, Games.NETWORK_FLAGS):
		return
	if _game == Games.NETWORK:
		table.join_with.callv(typed.slice(0, 3))
	else:
		table.online.lobby.join_with.bindv(typed).call_deferred()


func _on_players_changed() -> void:
	if _find_network() and _find_network().get_seat_count() > 0:
		_tried.clear()


func _is_untried(game: String) -> bool:
	return game not in _tried


func _close_all() -> void:
	pages.clear()
	_set_paused(false)
	%Backdrop.show()
	if table:
		remove_child(table)
		table.queue_free()
		table = null


func _instantiate(path: String, properties: Dictionary) -> Node:
	var node := (load(path) as PackedScene).instantiate()
	for property: String in properties:
		node.set(property, properties[property])
	return node


func _open_menu() -> void:
	open_page("pause")
	_set_paused(true)


func _set_paused(paused: bool) -> void:
	%Scrim.visible = paused
	# A friend on the network goes on playing.
	if table and not _find_network():
		table.process_mode = PROCESS_MODE_DISABLED if paused else PROCESS_MODE_INHERIT


func _on_game_picked(game: String) -> void:
	if Games.has_save(game):
		var page := open_page("unfinished", {"game": game, "title": Games.TITLES[game]})
		page.show_cost(Games.can_be_given_up(game))
		page.new_game_requested.connect(_set_up.bind(game))
	else:
		_set_up(game)


func _set_up(game: String) -> void:
	if game == Games.TRICKS:
		open_page("tricks")
	elif Games.is_table_game(game):
		open_page("table_game", {"game": game})
	else:
		play(game, false)


func _give_up(game: String) -> void:
	var tallies: Array[String] = [game]
	if game == Games.TRICKS:
		tallies = TrickMatch.tallies_for_save()
	elif Games.is_table_game(game):
		tallies.append(TrickMatch.tally_against(Games.TableGames.summarise(game).level))
	statistics.record(-1, tallies)


## The player may have left between a match's last move and its result.
func _count_unseen_result(game: String) -> void:
	var summary := Games.TableGames.take_finished(game) if Games.is_table_game(game) else {}
	if summary:
		statistics.record(summary.outcome, [game, TrickMatch.tally_against(summary.level)])


func _on_finished(outcome: int) -> void:
	var tallies: Array[String] = [_game]
	if _game == Games.TRICKS:
		tallies = TrickMatch.tallies_for(table)
	elif Games.is_table_game(_game):
		tallies.append(TrickMatch.tally_against(table.get(&"opponent_level")))
	statistics.record(outcome, tallies)


func _report_failed_save(message: String, details: String) -> void:
	printerr(details)
	%Notice.say(tr("Your change could not be saved: %s") % tr(message))
