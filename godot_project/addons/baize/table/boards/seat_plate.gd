@tool
extends PanelContainer
## A seat's name and score. It lights up on that seat's turn.

## Its type is this much smaller where room is short.
const SMALL := 0.84

var is_small := false:
	set(value):
		is_small = value
		_choose_sizes()
## Whether it wears the dealer's chip.
var is_dealer := false:
	set(value):
		is_dealer = value
		%Dealer.visible = value


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_choose_sizes.call_deferred()


func show_seat(seat_name: String, note: String, score: int, to_move: bool) -> void:
	%Name.text = seat_name
	%Note.text = note
	%Note.visible = note != ""
	%Score.text = str(score)
	theme_type_variation = &"ActiveBadge" if to_move else &"Badge"


## The width at which none of its text is cut.
func measure_width() -> float:
	var chip: float = %Dealer.get_combined_minimum_size().x + 2.0 if is_dealer else 0.0
	var words := maxf(_measure(%Name) + chip, _measure(%Note))
	return words + _measure(%Score) + get_theme_stylebox(&"panel").get_minimum_size().x + 7.0


func _measure(label: Label) -> float:
	var font_size := label.get_theme_font_size(&"font_size")
	return label.get_theme_font(&"font").get_string_size(label.text, 0, -1, font_size).x


func _choose_sizes() -> void:
	if not is_inside_tree():
		return
	for label: Label in [%Name, %Note, %Score]:
		var kind := label.theme_type_variation if label.theme_type_variation else &"Label"
		var zoom := (SMALL if label != %Score else SMALL * SMALL) if is_small else 1.0
		var wanted := roundi(get_theme_font_size(&"font_size", kind) * zoom)
		if label.get_theme_font_size(&"font_size") != wanted:
			label.add_theme_font_size_override(&"font_size", wanted)
