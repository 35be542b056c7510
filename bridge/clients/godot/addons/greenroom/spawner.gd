class_name GreenroomSpawner
extends Node3D
## Gives a body to each character or prop that is on the set, in a loaded place, and has no tag.
##
## The bodies are its children. Each is freed when its thing leaves, is not in a save that is
## loaded, or gets a tag in a level.

## [param body] has not entered the tree yet, so this is the time to dress it.
signal made(body: Node3D, thing: Dictionary)
signal freeing(body: Node3D, who: String)

## The scene for a thing, by its name, or else its kind, or else `character` or `prop`. Each must
## have a character's or a prop's tag in it. A thing with no scene gets no body.
@export var scenes: Dictionary[String, PackedScene] = {}

var _client: GreenroomClient
var _tags: Dictionary[String, GreenroomPiece] = {}
var _bodies: Dictionary[String, Node3D] = {}
## Scenes that have been reported as unfit.
var _refused: Array[PackedScene] = []


func _ready() -> void:
	_client = GreenroomClient.of(self)
	if _client == null:
		push_warning("Greenroom: %s has no GreenroomClient to follow" % get_path())
		return
	_client.welcomed.connect(_review_all.unbind(1))
	_client.thing_spawned.connect(func(thing: Dictionary) -> void: _review(thing.name))
	# These come while tags are being told things, and while the tree is being changed.
	_client.state.moved.connect(_review, CONNECT_DEFERRED)
	_client.roll.changed.connect(_review, CONNECT_DEFERRED)
	_client.roll.places_changed.connect(_review_all, CONNECT_DEFERRED)
	_review_all.call_deferred()


func _enter_tree() -> void:
	if is_node_ready():
		_review_all.call_deferred()


## The body that this has made for a thing, or null.
func body_of(who: String) -> Node3D:
	var body: Variant = _bodies.get(who.to_lower())
	return body if is_instance_valid(body) else null


func _review_all() -> void:
	if not is_instance_valid(_client):
		return
	for who: String in _bodies.keys():
		_review(who)
	for thing in _client.state.things():
		_review(thing.name)


func _review(name_in_story: String) -> void:
	if not (is_inside_tree() and is_instance_valid(_client)):
		return
	var who := name_in_story.to_lower()
	var thing := _client.state.thing(who)
	var scene := _scene_for(thing)
	var is_wanted := scene != null and _is_present(who) and not _has_other_tag(who)
	var body := body_of(who)
	# After a load, a name may belong to another kind of thing.
	if _bodies.has(who) and not (is_wanted and body != null and body.get_meta(&"scene") == scene):
		_free_body(who)
	if is_wanted and not _bodies.has(who):
		_make_body(who, thing, scene)


func _is_present(who: String) -> bool:
	var thing := _client.state.thing(who)
	# A held prop's tag shows and hides it with its holder.
	if thing.get("holder") != null:
		return true
	return thing.get("place") != null and _client.is_loaded(thing.place)


func _has_other_tag(who: String) -> bool:
	var own: Variant = _tags.get(who)
	return _client.roll.of(who).any(func(tag: Variant) -> bool: return not is_same(tag, own))


func _scene_for(thing: Dictionary) -> PackedScene:
	if thing.get("is") not in ["character", "prop"]:
		return null
	for field: String in ["name", "kind", "is"]:
		for key in scenes:
			if key.nocasecmp_to(GreenroomWire.text(thing, field)) == 0:
				return null if scenes[key] in _refused else scenes[key]
	return null


func _make_body(who: String, thing: Dictionary, scene: PackedScene) -> void:
	var body := scene.instantiate()
	var tag := _tag_under(body)
	if tag == null or body is not Node3D:
		var path := scene.resource_path
		push_error("Greenroom: %s's scene %s must be a Node3D with a tag under it" % [who, path])
		_refused.append(scene)
		body.free()
		return
	body.name = thing.name
	body.set_meta(&"scene", scene)
	tag.story_name = thing.name
	_tags[who] = tag
	_bodies[who] = body
	made.emit(body, thing)
	add_child(body, true)


func _free_body(who: String) -> void:
	var body := body_of(who)
	_tags.erase(who)
	_bodies.erase(who)
	if body != null:
		freeing.emit(body, who)
		body.get_parent().remove_child(body)
		body.queue_free()


static func _tag_under(body: Node) -> GreenroomPiece:
	for node in body.find_children("*", "Node3D", true, false):
		if node is GreenroomPiece:
			return node
	return null
