@tool
extends RefCounted
## Writes an exported set. It replaces only an earlier export, whole or not at all, and keeps its
## permissions.

const MARK := "<!-- Exported from a Godot level."
const OWNER_ONLY := 0x1C0
const MOST_LINKS := 40


## Returns what is wrong, or nothing.
static func write(path: String, text: String) -> String:
	var disk := DirAccess.open("res://")
	var target := _followed(disk, ProjectSettings.globalize_path(path))
	var permissions := 0
	if disk.file_exists(target):
		var earlier := FileAccess.open(target, FileAccess.READ_WRITE)
		if earlier == null:
			return "cannot write " + path
		if earlier.get_length() > 0 and MARK not in earlier.get_as_text():
			return "%s is not an exported set, so it has been left alone" % path
		earlier.close()
		permissions = FileAccess.get_unix_permissions(target)
	return "" if _replace(target, text, permissions) else "cannot write " + path


static func _followed(disk: DirAccess, path: String) -> String:
	for _link in MOST_LINKS:
		if not disk.is_link(path):
			break
		var next := disk.read_link(path)
		path = next if next.is_absolute_path() else path.get_base_dir().path_join(next)
	return path


## The draft is made in a private folder, since Godot cannot give a file its permissions at birth.
static func _replace(target: String, text: String, permissions: int) -> bool:
	var folder := target.get_base_dir().path_join(".greenroom-%d" % randi())
	if DirAccess.make_dir_absolute(folder) != OK:
		return false
	FileAccess.set_unix_permissions(folder, OWNER_ONLY)
	var draft := folder.path_join("draft")
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if file != null:
		file.store_string(text)
		file.close()
	var is_whole := file != null and FileAccess.get_file_as_string(draft) == text
	if is_whole and permissions != 0:
		FileAccess.set_unix_permissions(draft, permissions)
	var is_in_place := is_whole and DirAccess.rename_absolute(draft, target) == OK
	if not is_in_place:
		DirAccess.remove_absolute(draft)
	DirAccess.remove_absolute(folder)
	return is_in_place
