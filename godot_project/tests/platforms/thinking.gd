extends Node
## Times the experts' slices of thought. Their work is the same everywhere, so the times compare.

const HEARTS := "res://addons/baize/games/hearts.tres"
const PILES := ["deck", "play_zone", "near_hand", "far_hand", "near_tricks", "far_tricks"]
const GRIDS := ["near_grid", "near_bottom_grid", "far_grid", "far_bottom_grid"]
const MOVES := 24

var _manager: Manager
var _moves := 0
var _moves_before := 0
var _frame_began := 0
var _usec := 0


func _ready():
	# Drawing in software would take the processor from them, and the native game has no window.
	RenderingServer.render_loop_enabled = false
	process_priority = 1 << 30
	get_tree().process_frame.connect(_begin_frame)


## A frame in which a move is made has other work too, and is left out.
func _process(_delta):
	if _manager and _moves == _moves_before and _manager.get_awaited_seat() >= 0:
		_usec += Time.get_ticks_usec() - _frame_began


func measure():
	for title in ["Grid Trumps", "Hearts"]:
		_deal(load(HEARTS) if title == "Hearts" else null)
		while _moves < MOVES:
			await get_tree().process_frame
		print("result: ", title, " ", str(_manager.get_legal_moves()).md5_text())
		print("[trial] thought %d %s" % [_usec, title])
		_manager.free()


func _deal(game: BaizeGame):
	_moves = 0
	_usec = 0
	_manager = Manager.new()
	_manager.game = game
	_manager.rules = TrickRules.from_preset("grid-trumps")
	_manager.seats = 4 if game else 2
	_manager.deal_seed = 1
	_manager.wait_scale = 0.0
	_manager.match_changed.connect(func(): _moves += 1)
	for zone in [] if game else PILES + GRIDS:
		var pool = Grid.new() if zone in GRIDS else Pile.new()
		pool.visible = false
		_manager.add_child(pool)
		_manager.set(zone, pool)
	for seat in _manager.seats:
		var expert := AiPlayer.new()
		expert.manager = _manager
		expert.seat = seat
		expert.level = AiPlayer.LEVEL_EXPERT
		expert.use_thread = false
		_manager.add_child(expert)
	add_child(_manager)


func _begin_frame():
	_frame_began = Time.get_ticks_usec()
	_moves_before = _moves
