class_name GreenroomRoll
extends RefCounted
## The tags that are in the tree, by name, so that each message goes only to the tag that it is for.

var _tags: Dictionary[String, Array] = {}


func add(who: String, tag: Node) -> void:
	_tags.get_or_add(who.to_lower(), []).append(tag)


func erase(who: String, tag: Node) -> void:
	var tags := of(who)
	tags.erase(tag)
	if tags.is_empty():
		_tags.erase(who.to_lower())


## The tags for one thing. There may be two while one level takes another's place.
func of(who: String) -> Array:
	return _tags.get(who.to_lower(), [])


func all() -> Array:
	var tags := []
	for some: Array in _tags.values():
		tags.append_array(some)
	return tags


## Calls a method of each tag for a thing. The call may add tags, or take them away.
func tell(who: String, method: StringName, argument: Variant) -> void:
	for tag: Variant in of(who).duplicate():
		if is_instance_valid(tag):
			tag.call(method, argument)
