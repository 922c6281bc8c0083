extends "res://tests/support/case.gd"
## A performer whose game is the test, and cards whose effects are written in it.

@warning_ignore("unused_signal")
signal go

var performer: CardPerformer
var cards := CardSet.new()
## What the effects have done.
var heard := []


func before_each():
	performer = add(CardPerformer.new())
	performer.game = self


## A card of `cards`. `source` is the body of its script.
func design(id: String, source := "", properties := {}) -> CardData:
	var data := CardData.new()
	data.id = id
	data.name = id.capitalize()
	data.properties = properties
	if source:
		var script := GDScript.new()
		script.source_code = '@warning_ignore_start("untyped_declaration")\nextends CardAction\n'
		script.source_code += source
		script.reload()
		data.effect_script = script
	cards.cards.append(data)
	return data


func lasting(id: String, source: String, player = null) -> CardAction:
	return performer.add_lasting_effect(design(id, source), player)


func pool(title: String) -> Hand:
	var made := Hand.new()
	made.name = title
	made.position = Vector2(300, 400)
	return add(made)


func card_in(hand: Control, data: CardData) -> Card:
	var card := cards.create_card_node(data.id)
	hand.add_item(card)
	return card


func lasting_ids() -> Array:
	return performer.get_lasting_effects().map(func(effect): return effect.played_data.id)
