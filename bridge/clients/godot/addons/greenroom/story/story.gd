@tool
class_name GreenroomStory
extends RefCounted
## A compiled scenario, or the reasons why there is none.
##
## One in the project is imported: it is kept in the project's data folder until any file that it
## was made from changes. An exported game has only its pack.

## What the export adds to a story's path, to name its pack.
const EXPORTED := ".packed"
const MAIN_FILE := "scenario.xml"

## Empty if there is an error.
var pack := PackedByteArray()
## Each begins with its place, as in `res://story.xml:12:3: `.
var errors := PackedStringArray()
var warnings := PackedStringArray()
## The digest of each file that it was made from, by path.
var sources := {}


## [param scenario] is a file, a folder, a pack, or a stock scenario's name.
static func find(scenario: String) -> GreenroomStory:
	var exported := exported_pack(scenario)
	if not exported.is_empty():
		return _read_pack(exported)
	var path := scenario.simplify_path()
	var in_project := _in_project(path)
	if DirAccess.dir_exists_absolute(in_project):
		if FileAccess.file_exists(in_project.path_join(MAIN_FILE)):
			in_project = in_project.path_join(MAIN_FILE)
	if not FileAccess.file_exists(in_project):
		var is_name := path.is_valid_unicode_identifier()
		return _compile("stock:" + path) if is_name else _missing(scenario)
	if in_project.get_extension() == "pack":
		return _read_pack(in_project)
	if not in_project.begins_with("res://"):
		return _compile(ProjectSettings.globalize_path(in_project))
	return import(in_project) if OS.has_feature("editor") else _missing(scenario)


## The path of a scenario's pack within an exported game, or "".
static func exported_pack(scenario: String) -> String:
	var path := _in_project(scenario.simplify_path())
	for file: String in [path, path.path_join(MAIN_FILE)]:
		if FileAccess.file_exists(file + EXPORTED):
			return file + EXPORTED
	return ""


## The story at a `res://` path, which is compiled only if it has changed.
static func import(path: String) -> GreenroomStory:
	var story := _read_import(path)
	if story == null:
		story = _compile(ProjectSettings.globalize_path(path))
		story._write_import(path)
	return story


static func _in_project(path: String) -> String:
	return path if path.is_absolute_path() else "res://".path_join(path)


static func _missing(scenario: String) -> GreenroomStory:
	var story := GreenroomStory.new()
	var hint := ". A story is exported if it has no errors, and the Greenroom plugin is enabled"
	var is_left_out := scenario.begins_with("res://") and not OS.has_feature("editor")
	story.errors.append("there is no story at " + scenario + (hint if is_left_out else ""))
	return story


static func _read_pack(path: String) -> GreenroomStory:
	var story := GreenroomStory.new()
	story.pack = FileAccess.get_file_as_bytes(path)
	if story.pack.is_empty():
		story.errors.append("%s is empty, or cannot be read" % path)
	return story


static func _compile(source: String) -> GreenroomStory:
	var compiled := GreenroomLibrary.compile(source)
	var story := GreenroomStory.new()
	story.pack = compiled.pack
	for problem: Dictionary in compiled.problems:
		(story.errors if problem.is_error else story.warnings).append(_describe(problem))
	for file: String in compiled.files:
		if file.is_absolute_path():
			story.sources[ProjectSettings.localize_path(file)] = FileAccess.get_md5(file)
	return story


static func _describe(problem: Dictionary) -> String:
	var file: String = problem.file
	if file.is_empty():
		return problem.message
	var place := ProjectSettings.localize_path(file) if file.is_absolute_path() else file
	if problem.line > 0:
		place += ":%d:%d" % [problem.line, problem.column]
	return "%s: %s" % [place, problem.message]


static func _import_path(path: String) -> String:
	var is_hidden: bool = ProjectSettings.get_setting(
		"application/config/use_hidden_project_data_directory"
	)
	var folder := "res://.godot/greenroom" if is_hidden else "res://godot/greenroom"
	return folder.path_join("%s-%s" % [path.get_file(), path.md5_text()])


## Null if there is no import, or it is stale.
static func _read_import(path: String) -> GreenroomStory:
	var kept: Variant = GreenroomSealedFile.read(_import_path(path))
	if kept is not Dictionary or kept.get("version") != GreenroomLibrary.version():
		return null
	for file: String in kept.sources:
		if FileAccess.get_md5(file) != kept.sources[file]:
			return null
	var story := GreenroomStory.new()
	story.pack = kept.pack
	story.warnings = kept.warnings
	story.sources = kept.sources
	return story


## A failure is not kept, since what mends it may be a file that is not there yet.
func _write_import(path: String) -> void:
	if not pack.is_empty():
		var kept := {"pack": pack, "warnings": warnings, "sources": sources}
		kept.version = GreenroomLibrary.version()
		GreenroomSealedFile.write(_import_path(path), kept)
