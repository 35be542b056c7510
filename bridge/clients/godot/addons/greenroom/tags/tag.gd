@tool
@abstract class_name GreenroomTag
extends Node3D
## Marks part of a level as part of a story's set. A tag's front is its +Z, as for Godot's models.

## Its name in the story. If empty, the node's name in snake_case.
@export var story_name := ""
## What the reader sees, if not the name.
@export var label := ""
## Any other attributes for its element, such as `kind` or `set`.
@export var more_attributes: Dictionary[String, String] = {}

## The client, while the game is running and this tag is in its tree.
var client: GreenroomClient

var _enrolled_as := ""

## The name of the XML element that declares it.
@abstract func element() -> String

## Its own attributes. Why they cannot be written is added to [param problems].
@abstract func attributes(places: Array[GreenroomPlace], problems: Array[String]) -> Dictionary


func _enter_tree() -> void:
	if is_node_ready():
		_enrol()


func _ready() -> void:
	_enrol()


func _exit_tree() -> void:
	if is_instance_valid(client):
		client.roll.erase(_enrolled_as, self)
		_leave()


func id() -> String:
	return String(name).to_snake_case() if story_name.is_empty() else story_name


## Names match without regard to case.
func is_named(who: String) -> bool:
	return who.nocasecmp_to(id()) == 0


## As `global_transform`, which a level that is loaded but not running does not have.
func placement() -> Transform3D:
	var result := Transform3D.IDENTITY
	var node: Node3D = self
	while node != null:
		result = node.transform * result
		node = null if node.top_level else node.get_parent() as Node3D
	return result


func front() -> Vector3:
	var forward := global_basis.z if is_inside_tree() else placement().basis.z
	return Vector3(forward.x, 0, forward.z).normalized()


func _enrol() -> void:
	client = null if Engine.is_editor_hint() else GreenroomClient.of(self)
	if client == null:
		return
	_enrolled_as = id()
	client.roll.add(_enrolled_as, self)
	_join()
	var thing := client.state.thing(_enrolled_as)
	if not thing.is_empty():
		_reset(thing)


## Called whenever it enters a running game, and [method _leave] whenever it leaves.
func _join() -> void:
	pass


func _leave() -> void:
	pass


## Called at each welcome.
func _begin_again() -> void:
	_reset(client.state.thing(_enrolled_as))


## Called when a level has been loaded or unloaded, in a game that streams them.
func _heed_levels() -> void:
	pass


func _before_save() -> void:
	pass


## Called on a player's tags, before an attempt that is not instant.
func _before_attempt(_act: String) -> void:
	pass


## Takes up a thing's whole state, dropping whatever was playing. It is empty if the story lacks it.
func _reset(thing: Dictionary) -> void:
	_follow(thing)
	_describe(thing)


## Takes up what a thing is called, and whether it is inert.
func _describe(_thing: Dictionary) -> void:
	pass


func _follow(_pose: Dictionary) -> void:
	pass


func _perform(_cue: GreenroomCue) -> void:
	pass


func _cancel(_cue: int) -> void:
	pass


func _spot(places: Array[GreenroomPlace], problems: Array[String]) -> Dictionary:
	var at := placement().origin
	var place := GreenroomPlace.holding(at, places)
	if place == null:
		problems.append("%s is not inside any GreenroomPlace" % id())
		return {}
	return {"in": place.id(), "at": GreenroomXml.point(at), "facing": GreenroomXml.bearing(front())}
