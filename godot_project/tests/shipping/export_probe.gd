extends SceneTree
## Run beside `--export-pack`, it prints the libraries that the exporter picks, and reports any
## option of the preset that the platform does not know.


class Probe:
	extends EditorExportPlugin

	var _is_asking := false

	func _get_name():
		return "Probe"

	func _export_end():
		if _is_asking:
			return
		_is_asking = true
		var platform = get_export_platform()
		var preset = get_export_preset()
		_check_options(preset.get_preset_name(), platform.create_preset())
		# A pack holds no libraries, but the call that writes one also lists them.
		var pack = OS.get_temp_dir().path_join("baize-probe-%d.pck" % OS.get_process_id())
		for library in platform.save_pack(preset, false, pack).so_files:
			print("library: ", library.path)
		DirAccess.remove_absolute(pack)
		print("probe finished")

	func _check_options(preset_name, defaults):
		var presets = ConfigFile.new()
		presets.load("res://export_presets.cfg")
		for section in presets.get_sections():
			if presets.get_value(section, "name", "") != preset_name:
				continue
			for option in presets.get_section_keys(section + ".options"):
				if not defaults.has(option):
					push_error("The %s preset has an unknown option, %s." % [preset_name, option])


func _initialize():
	await process_frame
	var plugin = EditorPlugin.new()
	root.add_child(plugin)
	plugin.add_export_plugin(Probe.new())
