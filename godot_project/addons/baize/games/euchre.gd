@tool
extends "built_in.gd"
## Euchre, for two partnerships. Both partners have the partnership's score.

# TRANSLATE
const CALLS: Dictionary[String, String] = {
	"C": "%s made clubs trump",
	"D": "%s made diamonds trump",
	"H": "%s made hearts trump",
	"S": "%s made spades trump",
}

## Whether the dealer must name trump after all the others have passed twice. If not, the round may
## be thrown in.
@export var stick_the_dealer := true


func _init() -> void:
	_set_up("euchre", "Euchre", 4, 4)
	team_count = 2
	target_score = 10


func _get_built_in_rules() -> String:
	return "euchre"


func _get_seat_note(view: Dictionary, seat: int) -> String:
	var values: Dictionary = view.values
	if values.maker < 0:
		return tr("Passed") if values.passed[seat] else ""
	if seat == values.maker:
		return (tr("Alone: %d") if values.alone else tr("Maker: %d")) % values.tricks[seat]
	if values.alone and seat == (values.maker + 2) % 4:
		return tr("Sits out")
	return tr("Tricks: %d") % values.tricks[seat]


func _get_announcement(news: String, value: Variant, names: PackedStringArray) -> String:
	match news:
		"trump":
			return tr(CALLS[value.value]) % names[value.seat]
		"alone":
			return tr("%s went alone") % names[value.seat]
		"scored" when value.is_empty():
			return tr("Nobody named trump")
		"scored" when _find_feat(value, "calls", false) >= 0:
			return tr("The makers are euchred!")
		"scored" when _find_feat(value, "lone marches", true) >= 0:
			return tr("All five tricks, alone!")
	return ""


func _get_help() -> Dictionary:
	var last_call := tr("If all pass again, the round is thrown in.")
	if stick_the_dealer:
		last_call = tr("The dealer, who speaks last, must name one.")
	var calling := tr(
		(
			"One card is turned up. In turn, each player may make its suit trump, and the dealer "
			+ "then swaps a card for it. If all pass, each may name another suit."
		)
	)
	return {
		tr("The aim"):
		_describe_aim(
			tr("You and the player opposite are partners. To make trump, you need three tricks."),
			tr("The first side to {0} wins.")
		),
		tr("The cards"):
		tr(
			(
				"Only nines to aces are used. The jack of trump, the right bower, is the highest "
				+ "card. Next is the left bower: the other jack of that colour, which is a trump "
				+ "and not of its printed suit."
			)
		),
		tr("Making trump"): calling + " " + last_call,
		tr("The play"):
		tr(
			(
				"The maker may go alone, and their partner then sits out. Follow the suit that was "
				+ "led if you can. The highest trump wins the trick, or else the highest card of "
				+ "that suit."
			)
		),
		tr("Scoring"):
		tr(
			(
				"The makers score 1 for three or four tricks, and 2 for all five, or 4 if alone. "
				+ "With fewer than three they are euchred, and the defenders score 2."
			)
		),
	}
