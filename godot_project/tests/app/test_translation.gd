extends "res://tests/app/app_case.gd"
## All text can be translated, and the template lists it.

const Messages := preload("res://tests/app/messages.gd")


func test_the_templates_are_up_to_date():
	var ways := {Messages.TEMPLATE: "scan_project", Messages.TABLE_TEMPLATE: "scan_table"}
	for path in ways:
		var messages := Messages.new()
		messages.call(ways[path])
		if OS.get_environment("BAIZE_UPDATE_TEMPLATE"):
			write(path, messages.to_template())
		assert_true(
			FileAccess.get_file_as_string(path).replace("\r", "") == messages.to_template(),
			"the text has changed: run `BAIZE_UPDATE_TEMPLATE=1 cargo xtask test test_translation`"
		)


func test_scripts_and_scenes_are_read():
	var messages := Messages.new()
	messages.scan_script('tr("Say \\"%s\\"") % str("no")\ntr(\n(\n"A "\n+ "b"\n)\n)', "a.gd")
	messages.scan_script('tr_n("%d card", "%d cards", 2)', "a.gd")
	messages.scan_scene(
		'text = "Two\nlines"\ntext = "12"\nname = "No"\ntooltip_text = "Tip"', "a.tscn"
	)
	assert_eq(messages.files.keys(), ['Say "%s"', "A b", "%d card", "Two\nlines", "Tip"])
	assert_eq(messages.plurals, {"%d card": "%d cards"})


func test_a_filled_in_template_translates_every_screen():
	var messages := Messages.new()
	messages.scan_project()
	var filled := RegEx.create_from_string(r'msgid "(.+)"\nmsgstr ""').sub(
		messages.to_template(), 'msgid "$1"\nmsgstr "«$1»"', true
	)
	write("user://eo.po", filled.replace("Project-Id-Version: Baize", "Language: eo"))
	var translation: Translation = load("user://eo.po")
	var locale := TranslationServer.get_locale()
	TranslationServer.add_translation(translation)
	TranslationServer.set_locale("eo")
	await launch()
	fill_statistics()
	# Licences are legal texts, and stay as they are.
	for page in PAGES.filter(func(page): return page != "licences"):
		await show_page(page)
		for node in top().find_children("*", "Control", true, false):
			if (node is Label or node is Button) and node.is_visible_in_tree():
				var shown: String = node.atr(node.text)
				if shown.to_lower() != shown.to_upper() and node.name not in ["GameName", "Code"]:
					assert_has(shown, "«", "%s on %s" % [node.name, page])
	TranslationServer.set_locale(locale)
	TranslationServer.remove_translation(translation)
