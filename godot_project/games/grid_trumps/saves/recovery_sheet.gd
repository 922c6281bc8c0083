extends "../sheet.gd"
## Says why the saved match cannot be loaded, and offers the copy before it.

signal answered(use_previous: bool)
signal leave_requested


func _ready() -> void:
	super()
	%UsePrevious.pressed.connect(_answer.bind(true))
	%StartAfresh.pressed.connect(_answer.bind(false))
	%GiveUp.pressed.connect(leave_requested.emit)


func explain(problem: String, has_previous: bool) -> void:
	%Problem.text = tr("%s. It has been kept, untouched.") % tr(problem)
	if has_previous:
		%Offer.text = tr("The copy saved just before it is fine.")
	else:
		%Offer.text = tr("There is no earlier copy to go on from.")
	%UsePrevious.visible = has_previous
	%GiveUp.visible = not has_previous
	%StartAfresh.theme_type_variation = &"" if has_previous else &"PrimaryButton"
	open(%UsePrevious if has_previous else %StartAfresh)


func _answer(use_previous: bool) -> void:
	close()
	answered.emit(use_previous)
