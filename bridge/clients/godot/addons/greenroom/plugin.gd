@tool
extends EditorPlugin
## Imports the project's stories, has them exported, and adds the set's exporter to the Tools menu.

const Importer := preload("editor/importer.gd")
const Packer := preload("editor/packer.gd")
const MENU_ITEM := "Export Greenroom set"

var _importer := Importer.new()
var _packer := Packer.new()
## What was last shown of each story, so that it is shown once.
var _shown: Dictionary[String, PackedStringArray] = {}


func _enter_tree() -> void:
	add_tool_menu_item(MENU_ITEM, _export_open_scene)
	add_export_plugin(_packer)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_import)
	resource_saved.connect(_import.unbind(1))
	_import()


func _exit_tree() -> void:
	remove_tool_menu_item(MENU_ITEM)
	remove_export_plugin(_packer)
	EditorInterface.get_resource_filesystem().filesystem_changed.disconnect(_import)
	resource_saved.disconnect(_import.unbind(1))


## The editor does not watch every file that a story can include, such as a spreadsheet.
func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		_import()


func _import() -> void:
	if not GreenroomLibrary.is_present():
		return
	_importer.import_all()
	for path in _importer.errors:
		var errors := _importer.errors[path]
		var warnings := _importer.warnings[path]
		if errors + warnings == _shown.get(path, PackedStringArray()):
			continue
		_shown[path] = errors + warnings
		for error in errors:
			push_error(error)
		for warning in warnings:
			push_warning(warning)
		if errors.is_empty() and warnings.is_empty():
			print("Greenroom: %s is mended." % path)
		elif not errors.is_empty():
			EditorInterface.get_editor_toaster().push_toast(errors[0], EditorToaster.SEVERITY_ERROR)


func _export_open_scene() -> void:
	var toaster := EditorInterface.get_editor_toaster()
	var level := EditorInterface.get_edited_scene_root()
	if level == null or level.scene_file_path.is_empty():
		toaster.push_toast("Open and save a level first.", EditorToaster.SEVERITY_ERROR)
		return
	var path := GreenroomExporter.path_beside(level.scene_file_path)
	var problems := GreenroomExporter.write(level, path)
	for problem in problems:
		toaster.push_toast(problem, EditorToaster.SEVERITY_ERROR)
	if problems.is_empty():
		toaster.push_toast("Wrote " + path)
		_import()
