@tool
extends RefCounted
## Finds the project's stories, and imports them.
##
## It is not an [EditorImportPlugin], which would claim every XML file: the game's own would then
## be missing from the export, and none could be opened in the script editor.

const SetFile := preload("../export/set_file.gd")
const HEAD_SIZE := 65536

## The stories that compile, by path.
var stories: Dictionary[String, GreenroomStory] = {}
## What is wrong, by the story's path. A file that another includes is judged as a part of that.
var errors: Dictionary[String, PackedStringArray] = {}
var warnings: Dictionary[String, PackedStringArray] = {}


## Only what has changed is compiled.
func import_all() -> void:
	var all: Dictionary[String, GreenroomStory] = {}
	for path in _stories_under("res://"):
		all[path] = GreenroomStory.find(path)
	for table: Dictionary in [stories, errors, warnings]:
		table.clear()
	for path in all:
		if not all[path].pack.is_empty():
			stories[path] = all[path]
		if not _is_part(path, all):
			errors[path] = all[path].errors
			warnings[path] = all[path].warnings


## Two files that include each other are both stories, so that their errors are not lost.
static func _is_part(path: String, all: Dictionary[String, GreenroomStory]) -> bool:
	for other in all:
		if other != path and all[other].sources.has(path) and not all[path].sources.has(other):
			return true
	return false


## Leaves out the folders that the editor does.
static func _stories_under(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		var type := file.get_extension()
		if (type.to_lower() == "xml" and _is_scenario(path)) or (type == "pack" and _is_pack(path)):
			paths.append(path)
	for inner in DirAccess.get_directories_at(folder):
		var path := folder.path_join(inner)
		var is_ignored := inner.begins_with(".")
		for marker: String in [".gdignore", "project.godot"]:
			is_ignored = is_ignored or FileAccess.file_exists(path.path_join(marker))
		if not is_ignored:
			paths.append_array(_stories_under(path))
	return paths


static func _is_pack(path: String) -> bool:
	return _head_of(path).get_string_from_ascii().begins_with("greenroom-pack")


## Whether its root is `<scenario format="1">`, and it is not an exported set.
static func _is_scenario(path: String) -> bool:
	var head := _head_of(path)
	var parser := XMLParser.new()
	if head.is_empty() or parser.open_buffer(head) != OK:
		return false
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_COMMENT:
			if ("<!--" + parser.get_node_name()).begins_with(SetFile.MARK):
				return false
		elif parser.get_node_type() == XMLParser.NODE_ELEMENT:
			var format := parser.get_named_attribute_value_safe("format")
			return parser.get_node_name() == "scenario" and format.is_valid_int()
	return false


## The ASCII in a file's first bytes, which is all that markup needs in any encoding.
static func _head_of(path: String) -> PackedByteArray:
	var file := FileAccess.open(path, FileAccess.READ)
	var ascii := PackedByteArray()
	for byte in PackedByteArray() if file == null else file.get_buffer(HEAD_SIZE):
		if byte > 0 and byte < 128:
			ascii.append(byte)
	return ascii
