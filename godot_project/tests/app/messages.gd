extends RefCounted
## Finds the text that players see, and writes it as a gettext template.
##
## Godot's own generator runs only from the editor's menu, and misses resources and Rust.

const TEMPLATE := "res://app/translations/baize.pot"
## The text of the addon's table alone, for other projects.
const TABLE_TEMPLATE := "res://addons/baize/table/table.pot"
const TABLE := "res://addons/baize/table"
const GAMES := "res://addons/baize/games"
## The names of those games' verbs and zones.
const CLASSIC_WORDS := ["Alone", "Bid", "Discard", "Partner", "Pass", "Play", "Stock", "Trump"]
const FOLDERS := ["res://app", "res://games"]
const SHEET := "res://games/mirror_siege/siege.cards.csv"
## An example that the app plays. Its literals that start with a capital are for players.
const GIN_RUMMY := "res://examples/gin_rummy/gin_rummy.gd"
## The names of its verbs and zones.
const GIN_RUMMY_WORDS := ["Knock", "Meld", "Meld 1", "Meld 2", "Meld 3"]
## Rust files in which every literal that starts with a capital and has no `{}` is for players.
const RUST_FILES := ["tricks/src/ai/counter.rs", "tricks/src/invent/code.rs"]
const TABLE_RUST_FILES := [
	"classics/src/euchre/mod.rs",
	"classics/src/game/mod.rs",
	"classics/src/game/view.rs",
	"classics/src/hearts/mod.rs",
	"classics/src/oh_hell/mod.rs",
	"classics/src/round.rs",
	"classics/src/spades/mod.rs",
	"extension/src/net/obstacle.rs",
	"extension/src/tricks/cards.rs",
	"net/src/refusal.rs",
	"presenter/src/authority.rs",
	"presenter/src/session.rs",
	"store/src/problem.rs",
	"tricks/src/moves.rs",
]
const LITERAL := r'"(?:[^"\\]|\\.)*"'
## Literals joined by `+`, perhaps in the brackets that the formatter puts around them.
const JOINED := r"\(?\s*((?:%s\s*\+?\s*)+)\)?" % LITERAL
const PROPERTIES := r"text|title|description|(?:tooltip|placeholder)_text|accessibility_[a-z]+"

## The files that use each message.
var files := {}
## The plural of each message that has one.
var plurals := {}


func scan_project():
	scan_table()
	for folder in FOLDERS:
		_scan_folder(folder)
	for file in RUST_FILES:
		_scan_rust("rust/" + file)
	_scan_sentences(FileAccess.get_file_as_string(GIN_RUMMY), GIN_RUMMY)
	add(GIN_RUMMY_WORDS, GIN_RUMMY)
	_scan_sheet()


func scan_table():
	_scan_folder(TABLE)
	_scan_folder(GAMES)
	add(CLASSIC_WORDS, "rust/classics/src/game/state.rs")
	for file in TABLE_RUST_FILES:
		_scan_rust("rust/" + file)
	for suit in ["clubs", "diamonds", "hearts", "spades"]:
		add("You must follow " + suit, "rust/tricks/src/moves.rs")
	for preset in TrickRules.get_preset_names():
		add(TrickRules.from_preset(preset).title, "rust/tricks/src/presets.rs")
	_scan_card_names()


func scan_script(source, file):
	for found in _find(r"\b(?:tr|atr|translate)\(\s*" + JOINED, source):
		add(_text_of(found.get_string(1)), file)
	for found in _find(
		r"\b(?:tr_n|atr_n|translate_plural)\(\s*%s\s*,\s*%s" % [JOINED, JOINED], source
	):
		add(_text_of(found.get_string(1)), file)
		plurals[_text_of(found.get_string(1))] = _text_of(found.get_string(2))


func scan_scene(source, file):
	for found in _find(r"(?m)^(?:[\w/]+/)?(?:%s) = (%s)" % [PROPERTIES, LITERAL], source):
		add(_text_of(found.get_string(1)), file)


## Adds a String, or those in an Array or among a Dictionary's values.
func add(value, file):
	if value is Dictionary:
		add(value.values(), file)
	elif value is Array or value is PackedStringArray:
		for part in value:
			add(part, file)
	elif value is String and value.to_lower() != value.to_upper():
		files.get_or_add(value, {})[file] = true


func to_template():
	var entries := PackedStringArray(
		[
			(
				"\n"
				. join(
					[
						"# Baize's text. It is generated.",
						'msgid ""',
						'msgstr ""',
						r'"Project-Id-Version: Baize\n"',
						r'"MIME-Version: 1.0\n"',
						r'"Content-Type: text/plain; charset=UTF-8\n"',
						r'"Content-Transfer-Encoding: 8bit\n"',
						r'"Plural-Forms: nplurals=2; plural=(n != 1);\n"',
					]
				)
			)
		]
	)
	for message in files:
		var lines := PackedStringArray()
		for file in files[message]:
			lines.append("#: " + file.trim_prefix("res://"))
		lines.append("msgid " + JSON.stringify(message))
		if message in plurals:
			lines.append(
				'msgid_plural %s\nmsgstr[0] ""\nmsgstr[1] ""' % JSON.stringify(plurals[message])
			)
		else:
			lines.append('msgstr ""')
		entries.append("\n".join(lines))
	return "\n\n".join(entries) + "\n"


func _scan_folder(folder):
	for file in DirAccess.get_files_at(folder):
		var path = folder.path_join(file)
		match file.get_extension():
			"gd":
				var source := FileAccess.get_file_as_string(path)
				scan_script(source, path)
				for found in _find(r"# TRANSLATE\s+(?:#.*\s+)*const (\w+)", source):
					add(load(path).get_script_constant_map()[found.get_string(1)], path)
			"tscn", "tres":
				scan_scene(FileAccess.get_file_as_string(path), path)
	for child in DirAccess.get_directories_at(folder):
		_scan_folder(folder.path_join(child))


func _scan_rust(file):
	var path := ProjectSettings.globalize_path("res://").path_join("../" + file)
	var source := FileAccess.open(path, FileAccess.READ).get_as_text().get_slice("#[cfg(test)]", 0)
	var code := RegEx.create_from_string(r"//.*|expect\(.*|set_name\(.*").sub(source, "", true)
	_scan_sentences(code, file)


func _scan_sentences(code, file):
	for found in _find(LITERAL, code):
		if _find(r'^"[A-Z][a-z ][^{]+$', found.get_string()):
			add(_text_of(found.get_string()), file)


func _scan_sheet():
	var sheet := FileAccess.open(SHEET, FileAccess.READ)
	var header := sheet.get_csv_line()
	while sheet.get_position() < sheet.get_length():
		var row := sheet.get_csv_line()
		if row[header.find("card_role")]:
			add([row[header.find("name")], row[header.find("description")]], SHEET)


## What a screen reader says for each card.
func _scan_card_names():
	var card := Card.new()
	Engine.get_main_loop().root.add_child(card)
	for suit in range(Card.SUIT_CLUBS, Card.SUIT_SPADES + 1):
		for rank in [0] + range(2, 15):
			card.suit = suit
			card.rank = rank
			add(card.accessibility_name, "rust/extension/src/item/face.rs")
	card.face_up = false
	add(card.accessibility_name, "rust/extension/src/item/face.rs")
	card.free()


func _find(pattern, source):
	return RegEx.create_from_string(pattern).search_all(source)


func _text_of(literals):
	var text := ""
	for found in _find(LITERAL, literals):
		text += found.get_string().substr(1, found.get_string().length() - 2).c_unescape()
	return text
