extends "res://tests/support/case.gd"

signal gate
signal never

const Doom := preload("res://tests/support/doom.gd")
const WAIT := "func wait(t):\n await t.renamed\n game.steps += 1\nfunc _perform_action(_d, t):\n"

var steps := 0
var performer: CardPerformer


class Target:
	extends Node

	func wait_for(awaited: Signal):
		await awaited


func before_each():
	performer = add(CardPerformer.new())
	performer.game = self


func count(target: Node):
	await target.renamed
	steps += 1


func effect(body: String) -> CardData:
	var data := CardData.new()
	data.effect_script = GDScript.new()
	data.effect_script.source_code = (
		'@warning_ignore_start("untyped_declaration")\nextends CardAction\n' + WAIT + body
	)
	data.effect_script.reload()
	return data


func test_an_effect_ends_when_what_it_awaits_is_freed_and_not_before():
	for body in [
		" await t.renamed",
		" await wait(t)",
		" await game.gate\n await t.renamed",
		" await game.gate\n await game.gate\n await wait(t)",
		" await game.gate\n await t.wait_for(game.never)",
		" var tween = t.create_tween()\n tween.tween_interval(9)\n await tween.finished",
	]:
		var finished := record(performer.card_finished)
		var target = add(Target.new())
		performer.perform_card(effect(body), target)
		for step in 3:
			await frames(3)
			assert_true(performer.is_busy(), body)
			gate.emit()
		target.free()
		await frames(3)
		assert_eq([performer.is_busy(), performer.get_child_count()], [false, 0], body)
		assert_eq(finished.size(), 1, body)
	never.emit()


func test_what_an_effect_awaits_goes_on_without_it():
	var target = add(Node.new())
	performer.perform_card(effect(" await game.count(t)"), target)
	performer.free()
	target.name = "Renamed"
	assert_eq(steps, 1)


func test_an_effect_that_awaits_one_thing_after_another_runs_to_its_end():
	var body := " await wait(t)\n await get_tree().create_timer(0.1).timeout\n await wait(t)"
	var target = add(Node.new())
	performer.perform_card(effect(body), target)
	for step in 2:
		await frames(12)
		target.name = "Step%d" % step
	assert_eq([steps, performer.is_busy()], [2, false])


func test_a_handler_may_free_the_performer_at_once():
	expect_error(Doom.COMPLAINT)
	for name in ["card_performed", "card_finished"]:
		for body in [" pass", " await game.gate", " await t.renamed"]:
			before_each()
			var target = add(Node.new())
			var doom := Doom.new(Signal(performer, name), performer)
			performer.replay([{"turn": 0, "data": effect(body), "target": target}])
			gate.emit()
			target.free()
			await frames(3)
			assert_true(doom.is_done(), name + body)
