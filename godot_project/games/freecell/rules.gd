extends RefCounted
## What FreeCell allows, read straight from the pools.

var columns: Array[Pile] = []
var cells: Array[Pile] = []
var foundations: Array[Pile] = []


func _init(column_row: Node, cell_row: Node, foundation_row: Node) -> void:
	columns.assign(column_row.get_children())
	cells.assign(cell_row.get_children())
	foundations.assign(foundation_row.get_children())


## `card` and those on top of it, if they run down in alternating colours; otherwise none.
static func run_from(card: Card) -> Array[Card]:
	var cards: Array[Card] = card.owner_pool.get_cards()
	var run: Array[Card] = cards.slice(cards.find(card))
	for index in range(1, run.size()):
		if not _builds_on(run[index], run[index - 1]):
			return []
	return run


## The index of the lowest card that can be picked up with all those on top of it.
static func find_run_start(cards: Array[Card]) -> int:
	var start := cards.size() - 1
	while start > 0 and _builds_on(cards[start], cards[start - 1]):
		start -= 1
	return start


static func _builds_on(card: Card, under: Card) -> bool:
	return card.rank == under.rank - 1 and _is_red(card) != _is_red(under)


static func _is_red(card: Card) -> bool:
	return card.suit in [Card.SUIT_DIAMONDS, Card.SUIT_HEARTS]


static func _is_empty(pool: Pile) -> bool:
	return pool.get_item_count() == 0


## The `accept_rule` of every pool.
func accepts(run: Array, pool: Pile) -> bool:
	return fits(run[0], pool) and run.size() <= longest_move(pool)


## Whether `card` belongs on top of `pool`, however many come with it.
func fits(card: Card, pool: Pile) -> bool:
	var top: Card = pool.get_top_item()
	if pool in foundations:
		return card.rank == pool.get_item_count() + 1 and (not top or top.suit == card.suit)
	return not top or (pool in columns and _builds_on(card, top))


## The longest run that could get to `pool` a card at a time, through free cells and empty columns.
func longest_move(pool: Pile) -> int:
	if pool not in columns:
		return 1
	var spare_columns := columns.filter(_is_empty).size() - int(_is_empty(pool))
	return (cells.filter(_is_empty).size() + 1) << spare_columns


## Where among `choices` the run from `card` can go, or null. An empty pool comes last.
func find_place(card: Card, choices: Array[Pile]) -> Pile:
	var run := run_from(card)
	if not run or card.owner_pool not in columns + cells:
		return null
	var empty: Pile
	for pool in choices:
		if pool != card.owner_pool and accepts(run, pool):
			if not _is_empty(pool):
				return pool
			empty = empty if empty else pool
	return empty


## A card that can go to a foundation and that no card in play could need to build on, or null.
func find_safe_card() -> Card:
	for pool: Pile in cells + columns:
		var card: Card = pool.get_top_item()
		if card and find_place(card, foundations) and _is_spare(card):
			return card
	return null


func is_won() -> bool:
	return columns.all(_is_empty) and cells.all(_is_empty)


func is_stuck() -> bool:
	for pool: Pile in cells + columns:
		for card in pool.get_cards():
			if find_place(card, columns + cells + foundations):
				return false
	return true


func _is_spare(card: Card) -> bool:
	var cleared := 0
	for pool in foundations:
		var top: Card = pool.get_top_item()
		if top and _is_red(top) != _is_red(card) and top.rank >= card.rank - 1:
			cleared += 1
	# An ace never needs a two to lie on.
	return card.rank <= 2 or cleared == 2
