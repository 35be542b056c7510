@tool
extends EditorExportPlugin
## Puts the pack of each story in the exported game, but for those that the preset excludes.

const Importer := preload("importer.gd")


func _get_name() -> String:
	return "Greenroom"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	if not GreenroomLibrary.is_present():
		_say(
			EditorExportPlatform.EXPORT_MESSAGE_WARNING,
			"No story is exported, since the add-on has no library in its bin folder."
		)
		return
	var importer := Importer.new()
	importer.import_all()
	for path in importer.stories:
		if not _is_excluded(path):
			add_file(path + GreenroomStory.EXPORTED, importer.stories[path].pack, false)
	for path in importer.errors:
		if not (importer.errors[path].is_empty() or _is_excluded(path)):
			var why := "\n".join(importer.errors[path])
			_say(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "%s is left out:\n%s" % [path, why])


func _is_excluded(path: String) -> bool:
	for filter in get_export_preset().get_exclude_filter().split(",", false):
		var pattern := filter.strip_edges()
		if path.matchn(pattern) or path.trim_prefix("res://").matchn(pattern):
			return true
	return false


func _say(severity: EditorExportPlatform.ExportMessageType, message: String) -> void:
	get_export_platform().add_message(severity, _get_name(), message)
