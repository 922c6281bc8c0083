extends "page.gd"
## The settings, beside a preview that stays in sight while they scroll.

const SWATCH := preload("../widgets/swatch.tscn")
const BACKDROP := preload("../table/backdrop.tscn")


func _ready() -> void:
	var backs := Catalogue.backs()
	for id in backs.list_ids():
		var back: CardBack = backs.find(id)
		var swatch := _add_swatch(%Backs, id, back.title, 82.0)
		swatch.icon = back.texture
	var covers := Catalogue.covers()
	for id in covers.list_ids():
		var sample: Backdrop = BACKDROP.instantiate()
		sample.cover = covers.find(id).duplicate()
		sample.cover.vignette = 0.0
		sample.least_zoom = 0.3
		var swatch := _add_swatch(%Covers, id, sample.cover.title, 52.0)
		swatch.get_node("Inside").add_child(sample)
	_bind_choices(%Backs, "back")
	_bind_choices(%Covers, "cover")
	_bind_choices(%Speed, "animation_speed")
	_bind_switch(%FourColour, "four_colour")
	_bind_switch(%Haptics, "haptics")
	_bind_switch(%ReducedMotion, "reduced_motion")
	%Haptics.visible = OS.has_feature("mobile")
	%Volume.value = Preferences.volume
	%Volume.value_changed.connect(_on_volume_changed)
	%Tips.pressed.connect(Preferences.choose.bind("tips_seen", []))
	%Speed.chosen.connect(_show_motion.unbind(1))
	%ReducedMotion.toggled.connect(_show_motion.unbind(1))
	Preferences.changed.connect(refresh)
	super()


func refresh() -> void:
	%BackName.text = Preferences.get_back().title
	%CoverName.text = Preferences.get_cover().title
	%Tips.disabled = Preferences.tips_seen.is_empty()


func get_first_focus() -> Control:
	return %Backs.get_selected()


func _arrange() -> void:
	super()
	%Middle.vertical = is_upright()
	%Preview.size_flags_horizontal = SIZE_FILL if is_upright() else SIZE_EXPAND_FILL
	%Preview.custom_minimum_size.y = size.y * 0.17 if is_upright() else 0.0


func _add_swatch(choices: Control, id: String, swatch_title: String, height: float) -> Button:
	var swatch: Button = SWATCH.instantiate()
	swatch.name = id.to_pascal_case()
	swatch.tooltip_text = swatch_title
	swatch.accessibility_name = swatch_title
	swatch.custom_minimum_size.y = height
	choices.add_choice(swatch, id)
	return swatch


func _bind_choices(choices: Control, setting: String) -> void:
	choices.select(Preferences.get(setting))
	choices.chosen.connect(func(value: Variant) -> void: Preferences.choose(setting, value))


func _bind_switch(switch: CheckButton, setting: String) -> void:
	switch.button_pressed = Preferences.get(setting)
	switch.toggled.connect(func(on: bool) -> void: Preferences.choose(setting, on))


func _on_volume_changed(volume: float) -> void:
	Preferences.choose("volume", volume)
	%Sounds.play(Sounds.BaizeCue.PLAY)


## Moves the last face to the front of the faces, at the speed just chosen.
func _show_motion() -> void:
	var hand: Hand = %Hand
	hand.add_item(hand.get_top_item(), 2)
