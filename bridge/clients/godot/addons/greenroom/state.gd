class_name GreenroomState
extends RefCounted
## The story's set and cast as they now stand, for a tag or a level that loads late.

var _things: Dictionary[String, Dictionary] = {}
var _places: Dictionary[String, AABB] = {}


## What a welcome would now say of a thing, or an empty dictionary.
func thing(who: String) -> Dictionary:
	return _things.get(who.to_lower(), {})


## The same, for every thing.
func things() -> Array[Dictionary]:
	return _things.values()


func is_on_set(who: String) -> bool:
	return thing(who).get("place") != null


## Whether [param point] is over the floor of a place.
func is_inside(place: String, point: Vector3) -> bool:
	var box: AABB = _places.get(place.to_lower(), AABB())
	return box.has_volume() and box.has_point(Vector3(point.x, box.get_center().y, point.z))


## Takes in a message from the story.
func hear(message: Dictionary) -> void:
	match message.type:
		"welcome":
			_begin(message)
		"thing":
			_things[message.name.to_lower()] = message.duplicate()
		"pose":
			_copy(message, ["place", "at", "facing", "closed", "moving"])
		"relabelled":
			_copy(message, ["label"])
		"cue" when message.get("do") == "attach":
			thing(message.who)["holder"] = message.get("to")


## Takes in a message to the story, which does not send an engine's own poses back.
func overhear(message: Dictionary) -> void:
	match message.type:
		"pose":
			_copy(message, ["place", "at", "facing"])
		"remove":
			thing(message.who)["place"] = null


func _begin(welcome: Dictionary) -> void:
	_things.clear()
	_places.clear()
	for each: Dictionary in welcome.get("things", []):
		_things[each.name.to_lower()] = each.duplicate()
	for place: Dictionary in welcome.get("places", []):
		var size := GreenroomWire.vector(place.get("size")).abs()
		_places[place.name.to_lower()] = AABB(
			GreenroomWire.vector(place.get("at")) - size / 2, size
		)


func _copy(message: Dictionary, fields: Array[String]) -> void:
	var known := thing(message.who)
	for field in fields:
		if message.has(field):
			known[field] = message[field]
