class_name GreenroomRoll
extends RefCounted
## The tags that are in the tree, by name, so that each message goes only to the tag that it is for.

## A tag for this thing has entered or left the tree.
signal changed(who: String)
## A place has gained its first tag, or lost its last.
signal places_changed

const NONE := []

## A list is replaced and never changed, since a tag that is being told may add or take away others.
var _tags: Dictionary[String, Array] = {}
var _places: Dictionary[String, int] = {}


func add(who: String, tag: Node) -> void:
	_tags[who.to_lower()] = of(who) + [tag]
	changed.emit(who)


func erase(who: String, tag: Node) -> void:
	var tags := of(who).duplicate()
	tags.erase(tag)
	if tags.is_empty():
		_tags.erase(who.to_lower())
	else:
		_tags[who.to_lower()] = tags
	changed.emit(who)


## The tags for one thing. There may be two while one level takes another's place.
func of(who: String) -> Array:
	return _tags.get(who.to_lower(), NONE)


func all() -> Array:
	var tags := []
	for some: Array in _tags.values():
		tags.append_array(some)
	return tags


## Counts a place's tag in, with 1, or out, with -1.
func count_place(place: String, change: int) -> void:
	var before: int = _places.get(place.to_lower(), 0)
	_places[place.to_lower()] = before + change
	if before == 0 or before + change == 0:
		places_changed.emit()


func has_place(place: String) -> bool:
	return _places.get(place.to_lower(), 0) > 0


## Calls a method of each tag for a thing.
func tell(who: String, method: StringName, argument: Variant) -> void:
	for tag: Variant in _tags.get(who.to_lower(), NONE):
		if is_instance_valid(tag) and tag.is_inside_tree():
			tag.call(method, argument)


## Calls a method of every tag.
func tell_all(method: StringName) -> void:
	for tag: Variant in all():
		if is_instance_valid(tag) and tag.is_inside_tree():
			tag.call(method)
