@tool
extends RefCounted
## The part of checks.gd that is about the addon's table, deck skins and clashing names.

const SCENE := "res://mine.tscn"
const TABLE := "res://addons/baize/table/table.tscn"
const HEIR := """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://addons/baize/table/table.tscn" id="1"]
[node name="Heir" instance=ExtResource("1")]
"""
const OWN_SCRIPT := """extends Node
# class Pile is only talked of
enum Grid { A }
const Item := 1
var words := "enum Pool"
class Outer:
	class Hand:
		pass
	func inner():

		var Pool = 1
	const Manager = 2
func local():
	var Pile = 1
"""

var checks


func _init(plugin):
	checks = plugin


func run():
	var text := '[gd_scene format=3]\n[node name="Mine" type="Node2D"]\n'
	FileAccess.open(SCENE, FileAccess.WRITE).store_string(text)
	var root = await checks.open(SCENE)
	var table = load(TABLE).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	await checks.add(table, root)
	await check_preview(table)
	await check_skin(table)
	await check_placing(table)
	await check_built_in_game(root)
	await check_inheriting()
	await check_clashes()


func settle():
	await checks.get_tree().create_timer(0.7).timeout


func list_samples(pool):
	return checks.previews(pool).filter(func(it): return it is Card)


func count_samples(table):
	var counts = {}
	for zone in table.board.zones.filter(func(it): return list_samples(it.pool)):
		counts[zone.get_node_name()] = list_samples(zone.pool).size()
	return counts


func list_shown(table):
	var shown = table.get_property_list().filter(func(it): return it.usage & PROPERTY_USAGE_EDITOR)
	return shown.map(func(property): return property.name)


func check_preview(table):
	await settle()
	checks.check("the table fills the viewport", table.size, Vector2(1152, 648))
	checks.check("it shows Grid Trumps", count_samples(table).get("Grid_0"), 10)
	var game = BaizeGame.new()
	game.set_script(load("res://examples/crazy_eights/crazy_eights.gd"))
	await checks.change(table, "game", game)
	await checks.change(table, "seats", 3)
	await settle()
	var dealt = {"Stock": 36, "Discard": 1, "Hand_0": 5, "Hand_1": 5, "Hand_2": 5}
	checks.check("it shows a game's deal", count_samples(table), dealt)
	var seats = ["seat_2/player", "seat_3/player"].map(func(it): return it in list_shown(table))
	checks.check("the inspector has its seats", seats, [true, false])
	await checks.change(table, "seat_2/name", "Ada")
	await settle()
	checks.check("a plate has its name", table.board.plates[2].get_node("%Name").text, "Ada")
	var saved = checks.save(SCENE)
	checks.check("no part of the preview is saved", saved.count("[node "), 2)
	checks.check(
		"only what was set is saved", [saved.count("seat_"), "sound_" in saved], [1, false]
	)


func check_built_in_game(root):
	var table = load(TABLE).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	await checks.add(table, root)
	await checks.change(table, "game", load("res://addons/baize/games/oh_hell.tres").duplicate())
	await settle()
	checks.check("a built-in game has four seats", count_samples(table).get("Hand_3"), 7)
	await checks.change(table.game, "hand_size", 10)
	await settle()
	checks.check("its house rules show at once", count_samples(table).get("Hand_3"), 10)
	await checks.change(table, "seats", 6)
	await settle()
	var warning = " ".join(table._get_configuration_warnings())
	checks.check("too many cards are warned of", "from 1 to 8, not 10" in warning, true)
	checks.check("they are saved", "hand_size = 10" in checks.save(SCENE), true)


func check_skin(table):
	var skin := BaizeDeckSkin.new()
	await checks.change(table, "deck_skin", skin)
	await settle()
	var warnings = Array(table._get_configuration_warnings())
	checks.check("an empty skin is warned of", warnings, ["Set a Picture Folder or a Sheet."])
	EditorInterface.inspect_object(skin)
	skin.picture_folder = "res://examples/decks/riviera"
	await settle()
	var preview = EditorInterface.get_inspector().find_child("DeckSkinPreview", true, false)
	checks.check(
		"the inspector has its cards", preview.get_child(1).text, "All 52 cards and a back."
	)
	var sample = list_samples(table.board.hand.pool)[0]
	checks.check("the samples wear it", [sample.deck_skin, roundi(sample.size.y)], [skin, 152])
	checks.check("its pictures are saved", checks.save(SCENE).count('_of_hearts.svg" id'), 13)


func check_placing(table):
	var before = table.board.hand.pool.get_global_rect()
	await checks.change(table, "place_zone_by_hand", "Hand_0")
	await settle()
	var own = table.get_node("Hand_0")
	checks.check("a zone becomes a node", [table.board.hand.pool, own.owner], [own, table.owner])
	checks.check(
		"it lies where the zone did",
		own.get_global_rect().get_center().round(),
		before.get_center().round()
	)
	await checks.undo()
	await settle()
	checks.check("undo takes it back", table.board.hand.is_automatic, true)
	var stray = await checks.add(Pile.new(), table)
	await settle()
	checks.check(
		"a stray pool is warned of",
		"%s is named after no zone" % stray.name in table._get_configuration_warnings()[0],
		true
	)


func check_inheriting():
	var path := "res://heir.tscn"
	FileAccess.open(path, FileAccess.WRITE).store_string(HEIR)
	var table = await checks.open(path)
	await settle()
	await checks.change(table.manager, "wait_scale", 2.0)
	await checks.change(table, "theme", Theme.new())
	await settle()
	var saved = checks.save(path)
	var lines = Array(saved.split("\n")).filter(func(it): return " = " in it)
	var stored = lines.map(func(it): return it.get_slice(" ", 0))
	checks.check("a scene that inherits saves only what was set", stored, ["theme", "wait_scale"])
	await settle()
	checks.check("and goes on showing the table", count_samples(table).get("Grid_0"), 10)


## test_editor.gd counts the warnings.
func check_clashes():
	for source in [
		OWN_SCRIPT, OWN_SCRIPT + "\n", "@tool class_name Card extends Node\nenum Grid { A }"
	]:
		await checks.get_tree().create_timer(1.1).timeout
		FileAccess.open("res://own.gd", FileAccess.WRITE).store_string(source)
		EditorInterface.get_resource_filesystem().update_file("res://own.gd")
		await settle()
	DirAccess.remove_absolute("res://own.gd")
	EditorInterface.get_resource_filesystem().update_file("res://own.gd")
	ProjectSettings.set_setting("autoload/Manager", "res://examples/table/table.gd")
	await settle()
	ProjectSettings.set_setting("autoload/Manager", null)
