class_name GreenroomSave
extends RefCounted
## A saved game: the story, and the game's own data. See [method GreenroomClient.save_game].
##
## A new save is written beside the last, which is then kept as a backup. So a crash at any moment
## leaves one whole save.

const DRAFT := ".new"
const BACKUP := ".bak"
const DAMAGED := ".damaged"
const DEEPEST := 64

## Why it was not saved or loaded, or "".
var problem := ""
## What in it no longer fits the story, and whether the backup had to be used.
var warnings := PackedStringArray()
## The game's own.
var data := {}
## The story's own save.
var story := ""
var story_time := 0.0
## When it was saved, in seconds since 1970.
var unix_time := 0.0


## Reads a save without loading it, as a menu does.
static func read(path: String) -> GreenroomSave:
	var save := GreenroomSave.new()
	var kept := _read_whole(path)
	if kept.is_empty():
		kept = _read_whole(path + BACKUP)
		if kept.is_empty():
			var is_there := FileAccess.file_exists(path)
			save.problem = ("%s is damaged, or is no save" if is_there else "there is no %s") % path
			return save
		save.warnings.append("%s is damaged or missing, so the save before it is used" % path)
	save.data = kept.data
	save.story = kept.story
	save.story_time = kept.story_time
	save.unix_time = kept.unix_time
	return save


## Deletes a save, with its backup.
static func erase(path: String) -> void:
	for suffix: String in [BACKUP, DRAFT, ""]:
		if FileAccess.file_exists(path + suffix):
			DirAccess.remove_absolute(path + suffix)


## Sets [member problem] if it cannot, and the last save is then as it was.
func write(path: String) -> void:
	if not _is_plain(data, DEEPEST):
		problem = "a save's data cannot hold an object, a callable, a signal, an RID or itself"
		return
	unix_time = Time.get_unix_time_from_system()
	var kept := {"data": data, "story": story, "story_time": story_time, "unix_time": unix_time}
	if not (GreenroomSealedFile.write(path + DRAFT, kept) and _put_in_place(path)):
		problem = "cannot write " + path
		if FileAccess.file_exists(path + DRAFT):
			DirAccess.remove_absolute(path + DRAFT)


static func _read_whole(path: String) -> Dictionary:
	var kept: Variant = GreenroomSealedFile.read(path)
	var is_save: bool = kept is Dictionary and kept.has_all(["data", "story", "story_time"])
	return kept if is_save else {}


## What is not a whole save is put aside, and never takes the place of the backup.
static func _put_in_place(path: String) -> bool:
	if FileAccess.file_exists(path):
		var aside := path + (DAMAGED if _read_whole(path).is_empty() else BACKUP)
		if DirAccess.rename_absolute(path, aside) != OK:
			return false
	return DirAccess.rename_absolute(path + DRAFT, path) == OK


static func _is_plain(value: Variant, depth: int) -> bool:
	if value is Dictionary:
		return _is_plain(value.keys() + value.values(), depth)
	if value is Array:
		for item: Variant in value:
			if depth == 0 or not _is_plain(item, depth - 1):
				return false
	return typeof(value) not in [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]
