extends "res://tests/suite.gd"
## The editor, on a stranger's project: it imports stories, shows their errors, and exports them.

const PROJECT := """config_version=5
[application]
run/main_scene="res://main.tscn"
[editor_plugins]
enabled=PackedStringArray("res://addons/greenroom/plugin.cfg", "res://addons/writer/plugin.cfg")
"""
const PRESET := """[preset.0]
name="Linux"
runnable=true
platform="Linux"
export_filter="all_resources"
include_filter="data/*.xml"
exclude_filter="drafts/*"
[preset.0.options]
custom_template/release="%s"
"""
const SCENE := """[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
"""
## It prints what it finds of the stories and of its own data.
const GAME := """extends Node
func _ready():
	print("data: ", FileAccess.get_file_as_string("res://data/level.xml"))
	print("source: ", FileAccess.file_exists("res://tale/cast.xml"))
	for scenario in ["res://tale", "res://dinner.pack", "res://drafts/secret.xml", "res://broken.xml"]:
		var client = GreenroomClient.new()
		client.scenario = scenario
		client.errored.connect(func(_id, why, _fatal): print("error: ", why))
		client.welcomed.connect(func(it): print("cast: ", it.things[0].label, "\\nin ", it.title))
		add_child(client)
	var served = GreenroomClient.new()
	served.scenario = "res://tale"
	served.program = OS.get_environment("GREENROOM")
	add_child(served)
	print("served: ", (await served.welcomed).things[0].label)
	for _frame in 5:
		await get_tree().process_frame
	get_tree().quit()
"""
## With EDITS set, it writes each of them to the cast's file in the running editor, and then quits.
const WRITER := """@tool
extends EditorPlugin
func _enter_tree():
	if not OS.has_environment("EDITS"):
		return
	var files = EditorInterface.get_resource_filesystem()
	for edit in OS.get_environment("EDITS").split("|"):
		while files.is_scanning() or files.get_file_type("res://main.gd").is_empty():
			await get_tree().process_frame
		await get_tree().process_frame
		print("edit: ", edit)
		FileAccess.open("res://tale/cast.xml", FileAccess.WRITE).store_string(edit)
		files.update_file("res://tale/cast.xml")
		await files.filesystem_changed
	await get_tree().process_frame
	get_tree().quit()
"""
const CAST := '<scenario format="1">\n<character name="ann" label="%s" in="%s"/></scenario>'
const DATA := '<scenario name="not a story"><wave/></scenario>'

var _folder := scratch.path_join("stranger")


func test_a_story_is_imported_and_exported_and_other_xml_is_left_alone() -> void:
	_lay_out()
	# Finding the library reloads every script, which would stop the writer.
	_godot(["--import", "--frame-delay", "1000"])
	OS.set_environment("EDITS", "|".join([CAST % ["Ann", "cellar"], CAST % ["Anna", "hall"]]))
	var log := _godot(["--editor"]).split("edit: ")
	OS.unset_environment("EDITS")
	if not check(log.size() == 3, "the editor made both edits: %s" % log):
		return
	check("ERROR: res://broken.xml:2:" in log[0], "an error has its place: " + log[0])
	check("res://tale" not in log[0], "a part is not judged alone: " + log[0])
	check("ERROR: res://tale/cast.xml:2:" in log[1], "an edit to a part is seen: " + log[1])
	check("tale/scenario.xml is mended" in log[2], "so is its repair: " + log[2])
	check("broken.xml" not in log[1] + log[2], "an error is shown once")
	check("level.xml" not in "".join(log) and "set.xml" not in "".join(log), "other XML is not")
	check_equal(DirAccess.get_files_at(_folder.path_join("data")).size(), 1, "the data's files")
	check("cast: Anna\n" in _godot([]), "the game plays the import")
	_write("tale/cast.xml", CAST % ["Annie", "hall"])
	check("cast: Annie\n" in _godot([]), "it sees an edit that the editor has not")
	_write("tale/cast.xml", CAST % ["Annette", "hall"])
	_check_export()


func _check_export() -> void:
	var game := scratch.path_join("shipped/game.x86_64")
	DirAccess.make_dir_absolute(game.get_base_dir())
	var log := _godot(["--export-release", "Linux", game])
	check("res://broken.xml is left out" in log, "the export tells of a broken story: " + log)
	var output := []
	check_equal(
		OS.execute("timeout", ["60", game, "--headless"], output, true), 0, "the game exits"
	)
	var expected := [
		"cast: Annette\n",
		"served: Annette\n",
		"in Dinner for Two\n",
		"data: " + DATA,
		"source: false",
		"no story at res://drafts/secret.xml",
		"no story at res://broken.xml",
	]
	for text: String in expected:
		check(text in output[0], "the exported game says %s: %s" % [text, output[0]])


func _lay_out() -> void:
	var story := '<scenario format="1"><place name="hall"/><include file="cast.xml"/></scenario>'
	_write("project.godot", PROJECT)
	_write("export_presets.cfg", PRESET % OS.get_environment("GODOT_TEMPLATE"))
	_write("main.tscn", SCENE)
	_write("main.gd", GAME)
	_write("addons/writer/writer.gd", WRITER)
	_write(
		"addons/writer/plugin.cfg",
		'[plugin]\nname="Writer"\ndescription=""\nauthor=""\nversion=""\nscript="writer.gd"'
	)
	_write("tale/scenario.xml", story)
	_write("tale/cast.xml", CAST % ["Ann", "hall"])
	_write("drafts/secret.xml", '<scenario format="1"><character name="spoiler"/></scenario>')
	_write("broken.xml", '<scenario format="1">\n<plase/></scenario>')
	_write("pit.set.xml", GreenroomExporter.HEAD + '<way between="pit yard"/></scenario>')
	_write("data/level.xml", DATA)
	greenroom(["pack", "dinner", "--output", _folder.path_join("dinner.pack")])
	var addon := ProjectSettings.globalize_path("res://addons/greenroom")
	check_equal(OS.execute("cp", ["-r", addon, _folder.path_join("addons")]), 0, "copying")


func _write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(_folder.path_join(path).get_base_dir())
	FileAccess.open(_folder.path_join(path), FileAccess.WRITE).store_string(text)


## Runs Godot on the project, and returns all that it prints.
func _godot(arguments: Array) -> String:
	var output := []
	var command := ["120", OS.get_environment("GODOT"), "--headless", "--path", _folder]
	check_equal(OS.execute("timeout", command + arguments, output, true), 0, "Godot's exit code")
	check("SCRIPT ERROR" not in output[0], "no script has failed: " + output[0])
	return output[0]
