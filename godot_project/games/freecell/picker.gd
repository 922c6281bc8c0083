extends "dialog.gd"
## Asks which deal to play next.

signal deal_chosen(number: int)
signal restart_chosen

const Deals := preload("deals.gd")


func _ready() -> void:
	if OS.has_feature("mobile"):
		# Clear of the on-screen keyboard.
		%Dialog.size_flags_vertical = SIZE_SHRINK_BEGIN


func ask(current: int, has_begun: bool) -> void:
	%Restart.text = tr("Restart deal %d") % current
	%Restart.visible = has_begun
	%Cost.visible = has_begun
	_roll()
	open(%Play)


## The number that is typed in, or 0 if it is no deal.
func _get_number() -> int:
	var text: String = %Number.text.strip_edges()
	return text.to_int() if text.is_valid_int() and Deals.exists(text.to_int()) else 0


func _set_number(number: int) -> void:
	%Number.text = str(number)
	_check()


func _check() -> void:
	%Play.disabled = _get_number() == 0
	%Range.theme_type_variation = &"ErrorLabel" if %Play.disabled else &"MutedLabel"


func _roll() -> void:
	_set_number(Deals.pick())


func _step(by: int) -> void:
	_set_number(wrapi(_get_number() + by, 1, Deals.LAST + 1))


func _play() -> void:
	if _get_number() > 0:
		close()
		deal_chosen.emit(_get_number())


func _restart() -> void:
	close()
	restart_chosen.emit()
