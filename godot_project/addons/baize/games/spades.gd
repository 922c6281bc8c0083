@tool
extends "built_in.gd"
## Spades, for two partnerships. Both partners have the partnership's score.

## What a nil wins if its bidder takes no trick, and otherwise costs.
@export_range(0, 500) var nil_bonus := 100
## What every ten bags cost.
@export_range(0, 500) var bag_penalty := 100
## A partnership that falls to this score loses.
@export_range(-5000, -1) var losing_score := -200


func _init() -> void:
	_set_up("spades", "Spades", 4, 4)
	team_count = 2
	target_score = 500


func _get_built_in_rules() -> String:
	return "spades"


## Spades are always trump, and need no marker.
func _get_marker_suit(_view: Dictionary) -> Card.Suit:
	return Card.SUIT_NONE


func _get_seat_note(view: Dictionary, seat: int) -> String:
	var bid: int = view.values.bids[seat]
	var tricks: int = view.values.tricks[seat]
	var bags := tr_n("%d bag", "%d bags", view.values.bags[seat]) % view.values.bags[seat]
	if bid < 0:
		return bags
	return "%d/%s · %s" % [tricks, str(bid) if bid else tr("Nil"), bags]


func _get_announcement(news: String, value: Variant, names: PackedStringArray) -> String:
	if news == "bid" and value.value == 0:
		return tr("%s bid nil") % names[value.seat]
	return ""


func _get_help() -> Dictionary:
	return {
		tr("The aim"):
		_describe_aim(
			tr("You and the player opposite are partners. Take the tricks that you bid together."),
			tr("The first side to {0} wins, and a side that falls to %d loses.") % losing_score
		),
		tr("Bidding"):
		tr(
			(
				"Each player bids once. Count your aces, guarded kings and long spades. Nil is a "
				+ "bid to take no trick at all. Each name plate shows tricks taken, then the bid."
			)
		),
		tr("The play"):
		tr(
			(
				"Follow the suit that was led if you can. The highest spade wins the trick, or "
				+ "else the highest card of that suit. A spade may not be led until one has been "
				+ "played, unless you hold nothing else."
			)
		),
		tr("Scoring"):
		(
			tr(
				(
					"A side that makes its bid scores 10 for each trick bid, and 1 for each trick "
					+ "over, called a bag. Otherwise it loses 10 for each trick bid. Every ten bags "
					+ "cost %d. A nil wins or loses %d, and its bidder's tricks count for the side."
				)
			)
			% [bag_penalty, nil_bonus]
		),
	}
