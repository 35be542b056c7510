extends Node3D
## Keeps in the tree only the levels that the hero is near. It tells the story nothing.

## The stretch from west to east that each level covers.
const SPANS: Dictionary[String, Vector2] = {"village": Vector2(-22, 24), "river": Vector2(24, 46)}
const LOAD_WITHIN := 17.0
const UNLOAD_BEYOND := 18.0

@export var hero: Node3D

var loaded: Dictionary[String, Node] = {}


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	for level in SPANS:
		var away := maxf(SPANS[level].x - hero.position.x, hero.position.x - SPANS[level].y)
		if away < LOAD_WITHIN:
			load_level(level)
		elif away > UNLOAD_BEYOND:
			unload_level(level)


func load_level(level: String) -> void:
	if not loaded.has(level):
		loaded[level] = load("res://levels/%s.tscn" % level).instantiate()
		add_child(loaded[level])


func unload_level(level: String) -> void:
	if loaded.has(level):
		loaded[level].queue_free()
		loaded.erase(level)
