@tool
class_name GreenroomExporter
extends RefCounted
## Writes a level's tags as a set file, for a scenario to `<include>`.

const SetFile := preload("set_file.gd")
const HEAD := """<?xml version="1.0" encoding="UTF-8"?>
<!-- Exported from a Godot level. Change the level, not this file. -->
<scenario format="1">
"""
const NAME_PATTERN := "^[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*$"


static func path_beside(scene_path: String) -> String:
	return scene_path.get_basename() + ".set.xml"


## Returns what is wrong. If anything is, the file is left as it was.
static func write(level: Node, path: String) -> Array[String]:
	var problems: Array[String] = []
	var text := to_xml(level, problems)
	if not problems.is_empty():
		return problems
	var problem := SetFile.write(path, text)
	if not problem.is_empty():
		problems.append(problem)
	return problems


static func to_xml(level: Node, problems: Array[String]) -> String:
	var tags := _tags_under(level)
	var places: Array[GreenroomPlace] = []
	places.assign(tags.filter(func(tag: GreenroomTag) -> bool: return tag is GreenroomPlace))
	if places.is_empty():
		problems.append("the level has no GreenroomPlace")
	_check_names(tags, problems)
	var text := HEAD
	for tag in tags:
		var attributes := {"name": tag.id(), "label": tag.label} if _has_name(tag) else {}
		attributes.merge(tag.attributes(places, problems))
		attributes.merge(tag.more_attributes, true)
		text += "  %s\n" % GreenroomXml.element(tag.element(), attributes)
	return text + "</scenario>\n"


static func _tags_under(node: Node) -> Array[GreenroomTag]:
	var tags: Array[GreenroomTag] = []
	if node is GreenroomTag:
		tags.append(node)
	for child in node.get_children():
		tags.append_array(_tags_under(child))
	return tags


static func _has_name(tag: GreenroomTag) -> bool:
	return tag.element() != "way"


static func _check_names(tags: Array[GreenroomTag], problems: Array[String]) -> void:
	var valid := RegEx.create_from_string(NAME_PATTERN)
	var seen: Dictionary[String, bool] = {}
	for tag: GreenroomTag in tags.filter(_has_name):
		if valid.search(tag.id()) == null:
			problems.append('"%s" is not a name: use letters, digits and underscores' % tag.id())
		if seen.has(tag.id().to_lower()):
			problems.append("two tags are named " + tag.id())
		seen[tag.id().to_lower()] = true
