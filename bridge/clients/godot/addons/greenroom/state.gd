class_name GreenroomState
extends RefCounted
## The story's set and cast as they now stand, for a tag or a level that loads late.

## A thing is in another place or other hands, or has entered or left the set.
signal moved(who: String)
## The game has asked for a thing to be forgotten.
signal forgot(who: String)
## The story has refused to forget it.
signal recalled(thing: Dictionary)

## So many forgotten things are kept, in case the story refuses.
const MOST_FORGOTTEN := 256

## The names of those whom this client may act as.
var players := PackedStringArray()

var _things: Dictionary[String, Dictionary] = {}
var _places: Dictionary[String, AABB] = {}
## The prop that each hiding place is inside.
var _containers: Dictionary[String, String] = {}
## By the id of the message that forgot them.
var _forgotten := {}


## What a welcome would now say of a thing, or an empty dictionary.
func thing(who: String) -> Dictionary:
	return _things.get(who.to_lower(), {})


## The same, for every thing.
func things() -> Array[Dictionary]:
	return _things.values()


func is_on_set(who: String) -> bool:
	return thing(who).get("place") != null


## The place that a thing is in, or that its holder is in. It is "" if there is none.
func place_of(who: String) -> String:
	var known := thing(who)
	if known.get("holder") is String:
		known = thing(known.holder)
	return GreenroomWire.text(known, "place")


## The place itself, unless it is inside a prop: then the place that the prop is in.
func outermost(place: String) -> String:
	for _depth in _containers.size():
		if not _containers.has(place.to_lower()):
			break
		place = place_of(_containers[place.to_lower()])
	return place


## Whether [param point] is over the floor of a place.
func is_inside(place: String, point: Vector3) -> bool:
	var box: AABB = _places.get(place.to_lower(), AABB())
	return box.has_volume() and box.has_point(Vector3(point.x, box.get_center().y, point.z))


## The smallest place that holds [param point], or "".
func place_at(point: Vector3) -> String:
	var best := ""
	for place in _places:
		var box := _places[place]
		var holds := box.has_point(point) or box.has_point(point + Vector3.UP / 2)
		if holds and (best.is_empty() or box.get_volume() < _places[best].get_volume()):
			best = place
	return best


## Takes in a message from the story.
func hear(message: Dictionary) -> void:
	match message.type:
		"welcome":
			_begin(message)
		"thing":
			_things[message.name.to_lower()] = message.duplicate()
		"pose":
			hear_pose(message)
		"relabelled":
			thing(message.who)["label"] = message.label
		"inert":
			thing(message.who)["inert"] = message.inert
		"cue" when message.get("do") == "attach":
			thing(message.who)["holder"] = message.get("to")
			moved.emit(message.who)
		"error" when _forgotten.has(message.get("id")):
			var known: Dictionary = _forgotten[message.id]
			_things[known.name.to_lower()] = known
			recalled.emit(known)
			moved.emit(known.name)


func hear_pose(pose: Dictionary) -> void:
	var known := thing(pose.who)
	var has_moved: bool = known.get("place") != pose.get("place")
	known.merge(pose, true)
	known.erase("type")
	known.erase("who")
	if has_moved:
		moved.emit(pose.who)


## Takes in a message to the story, which does not send an engine's own poses back.
func overhear(message: Dictionary) -> void:
	var known := thing(GreenroomWire.text(message, "who"))
	if known.is_empty():
		return
	var before: Variant = known.get("place")
	match message.get("type"):
		"pose":
			_copy_own_pose(message, known)
		"remove" when message.get("forget") == true:
			_forget(known, message.id)
			moved.emit(known.name)
		"remove":
			known["place"] = null
	if known.get("place") != before:
		moved.emit(known.name)


func _begin(welcome: Dictionary) -> void:
	for table: Dictionary in [_things, _places, _containers, _forgotten]:
		table.clear()
	players.clear()
	for player: Variant in welcome.get("players", [welcome.get("player")]):
		if player != null:
			players.append(player.who)
	for each: Dictionary in welcome.get("things", []):
		_things[each.name.to_lower()] = each.duplicate()
	for place: Dictionary in welcome.get("places", []):
		if place.get("inside") is String:
			_containers[place.name.to_lower()] = place.inside
			continue
		var size := GreenroomWire.vector(place.get("size")).abs()
		var corner := GreenroomWire.vector(place.get("at")) - Vector3(size.x, 0, size.z) / 2
		_places[place.name.to_lower()] = AABB(corner, size)


func _copy_own_pose(pose: Dictionary, known: Dictionary) -> void:
	for field: String in ["place", "at", "facing"]:
		if pose.has(field):
			known[field] = pose[field]
	if pose.has("place") or pose.get("at") is not Array or known.get("place") == null:
		return
	var point := GreenroomWire.vector(pose.at)
	var box: AABB = _places.get(known.place.to_lower(), AABB())
	if not box.has_point(point + Vector3.UP / 2):
		var place := place_at(point)
		known.place = known.place if place.is_empty() else place


func _forget(known: Dictionary, id: Variant) -> void:
	_things.erase(known.name.to_lower())
	_forgotten[id] = known
	if _forgotten.size() > MOST_FORGOTTEN:
		_forgotten.erase(_forgotten.keys()[0])
	forgot.emit(known.name)
