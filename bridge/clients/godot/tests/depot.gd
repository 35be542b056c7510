extends Node3D
## A small game for depot.xml, built in code. Its home level is a yard with a fountain, and a hall
## through a narrow doorway. The pit is a level of its own, with the digger in it.

const STORY := "res://tests/depot.xml"
const DOORWAY := Vector3(8, 0, 0)
const FOUNTAIN := Rect2(-1.5, -1.5, 3, 3)

var client := GreenroomClient.new()
var spawner := GreenroomSpawner.new()
var ida := person("ida", GreenroomPlayer.new())
var porter := person("porter", GreenroomWalker.new())
var pit: Node3D


## A solid body with [param tag] under it, as its child `Tag`.
static func person(who: String, tag: GreenroomCharacter) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = 0.33
	shape.position.y = 1
	body.name = who
	body.collision_layer = 2
	body.collision_mask = 3
	tag.name = "Tag"
	for part: Node in [shape, tag]:
		body.add_child(part)
		part.owner = body
	return body


static func block(parent: Node, at: Vector3, size: Vector3) -> StaticBody3D:
	var body := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = size
	body.position = at
	body.add_child(shape)
	parent.add_child(body)
	return body


static func scene_of(body: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	return scene


func _init() -> void:
	client.clock = GreenroomClient.Clock.LOCKSTEP
	spawner.scenes["visitor"] = scene_of(person("Visitor", GreenroomWalker.new()))
	var home := _level()
	_place(home, "hall", Vector3(12, 0, 0), 8)
	var way := GreenroomWay.new()
	way.from = _place(home, "yard", Vector3.ZERO, 16)
	way.beyond = "pit"
	way.position.x = -8
	way.rotation.y = PI / 2
	home.add_child(way)
	block(home, Vector3(0, 0.5, 0), Vector3(3, 1, 3))
	for side: int in [-1, 1]:
		block(home, DOORWAY + Vector3(0, 1, 4.6 * side), Vector3(0.3, 2, 6.8))
	for node: Node in [client, home, spawner, ida, porter]:
		add_child(node)
	load_pit()


func load_pit() -> void:
	pit = _level()
	_place(pit, "pit", Vector3(-14, 0, 0), 12)
	pit.add_child(person("digger", GreenroomWalker.new()))
	add_child(pit)


func _level() -> NavigationRegion3D:
	var level := NavigationRegion3D.new()
	level.navigation_mesh = NavigationMesh.new()
	level.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	level.ready.connect(level.bake_navigation_mesh.bind(false))
	return level


func _place(level: Node, id: String, at: Vector3, side: float) -> GreenroomPlace:
	var place := GreenroomPlace.new()
	place.name = id
	place.position = at
	place.size = Vector3(side, 3, side)
	level.add_child(place)
	block(level, at + Vector3.DOWN / 2, Vector3(side, 1, side))
	return place
