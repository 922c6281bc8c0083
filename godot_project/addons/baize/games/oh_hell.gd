@tool
extends "built_in.gd"
## Oh Hell, for three to seven seats. Each round has one card fewer, down to one.

## How many cards each seat gets in the first round. One of the 52 must be left to turn up.
@export_range(1, 17) var hand_size := 7:
	set(value):
		hand_size = value
		match_rounds = value
## Whether the dealer may make the bids add up to the number of tricks.
@export var allows_even_bids := false


func _init() -> void:
	_set_up("oh-hell", "Oh Hell", 3, 7)
	match_rounds = hand_size


func _validate_property(property: Dictionary) -> void:
	super(property)
	if property.name == "target_score":
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _get_built_in_rules() -> String:
	return "oh-hell"


func _get_seat_note(view: Dictionary, seat: int) -> String:
	var bid: int = view.values.bids[seat]
	if bid >= 0 and view.values.phase == "bidding":
		return tr("Bid %d") % bid
	return tr("Took %d/%d") % [view.values.tricks[seat], bid] if bid >= 0 else ""


func _get_help() -> Dictionary:
	var bidding := tr("Each player says how many tricks they will take, which may be none.")
	if not allows_even_bids:
		bidding += " " + tr("The dealer bids last, and may not make the bids add up to the tricks.")
	return {
		tr("The aim"):
		(
			tr(
				(
					"Take exactly the tricks that you bid. The first round has hands of %d, and "
					+ "each round after it one card fewer. The highest total wins."
				)
			)
			% hand_size
		),
		tr("Bidding"): bidding,
		tr("The play"):
		tr(
			(
				"The card that is turned up shows trump. Follow the suit that was led if you can. "
				+ "The highest trump wins the trick, or else the highest card of that suit."
			)
		),
		tr("Scoring"): tr("Each trick scores 1, and taking exactly your bid scores 10 more."),
	}
