extends "res://examples/gin_rummy/gin_rummy.gd"
## The example's Gin Rummy, with words for the table.

# TRANSLATE
const NEWS: Dictionary[String, String] = {
	"knock": "{name} knocked",
	"won": "{name} won the hand for {points}",
	"gin": "Gin! {name} scored {points}",
	"undercut": "Undercut! {name} scored {points}",
	"dead_hand": "Two cards are left, so nobody scores",
}


func _get_announcement(news: String, value: Variant, names: PackedStringArray) -> String:
	var facts: Dictionary = value if value else {"seat": 0}
	return tr(NEWS[news]).format(facts.merged({"name": names[facts.seat]}))


func _get_help() -> Dictionary:
	return {
		tr("The aim"):
		tr(
			(
				"Make your ten cards into melds: sets of three or four of a rank, and runs of "
				+ "three or more in a suit, with the ace low. The highest total wins."
			)
		),
		tr("The play"):
		tr("In each turn, draw from the stock or take the top discard, and then discard a card."),
		tr("Knocking"):
		(
			tr(
				(
					"Cards in no meld are deadwood: an ace counts 1, a court card 10, and the others "
					+ "their number. With %d or less you may knock. Both players then lay down their "
					+ "melds, and your opponent may add cards to yours unless you have no deadwood."
				)
			)
			% knock_limit
		),
		tr("Scoring"):
		(
			tr(
				(
					"The knocker scores the difference in deadwood, and %d more for gin, which is "
					+ "none at all. An opponent with as little or less scores the difference and %d."
				)
			)
			% [gin_bonus, undercut_bonus]
		),
	}
