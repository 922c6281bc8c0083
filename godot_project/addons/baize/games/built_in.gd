@tool
@abstract
extends BaizeGame
## What Hearts, Spades, Euchre and Oh Hell share: rules that are built in, and words for the table.

## The properties that the rules settle.
const FIXED: Array[String] = [
	"min_seats", "max_seats", "team_count", "lowest_wins", "game_id", "game_version", "thread_safe"
]


func _validate_property(property: Dictionary) -> void:
	if property.name in FIXED or property.name == "match_rounds":
		property.usage &= ~PROPERTY_USAGE_EDITOR
	elif property.name == "target_score":
		property.hint_string = "1,5000,1"


func _set_up(id: String, game_title: String, least: int, most: int) -> void:
	game_id = id
	title = game_title
	min_seats = least
	max_seats = most


func _get_dealer(view: Dictionary) -> int:
	return view.values.dealer


func _get_marker_suit(view: Dictionary) -> Card.Suit:
	return view.values.trump_suit


func _get_table_note(view: Dictionary) -> String:
	return tr("Trump") if _get_marker_suit(view) else ""


## The aim of a round, and then how the match is won if it goes to a score.
func _describe_aim(aim: String, ending: String) -> String:
	return aim + " " + ending.format([target_score]) if target_score > 0 else aim


## The seat of the feat with this name that was made, or failed, in the news `scored`. Else -1.
func _find_feat(feats: Array, feat_name: String, made: bool) -> int:
	for feat: Dictionary in feats:
		if feat.name == feat_name and feat.made == made:
			return feat.seat
	return -1
