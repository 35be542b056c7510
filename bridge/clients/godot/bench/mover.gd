extends RefCounted
## The least that a game's own scripts could do to move the benchmark's bodies, with no tags.

const SPEED := 1.4


## Puts and turns each body: as the story's poses say, or with no story, each frame.
class Crowd:
	extends Node

	var _bodies: Dictionary[String, Node3D]

	func _init(bodies: Dictionary[String, Node3D]) -> void:
		_bodies = bodies

	func _ready() -> void:
		var client := GreenroomClient.of(self)
		if client != null:
			client.posed.connect(_on_posed)
			set_process(false)

	func _process(delta: float) -> void:
		for body: Node3D in _bodies.values():
			body.position += Vector3.FORWARD * SPEED * delta
			body.rotation.y = PI

	func _on_posed(pose: Dictionary) -> void:
		var body := _bodies[pose.who]
		body.position = Vector3(pose.at[0], pose.at[1], pose.at[2])
		body.rotation.y = atan2(pose.facing[0], pose.facing[2])


## Walks its parent to a point with navigation and avoidance, as Godot's manual does.
class Navigator:
	extends NavigationAgent3D

	var _body: CharacterBody3D

	func _init(goal: Vector3) -> void:
		target_position = goal
		avoidance_enabled = true
		radius = 0.4
		neighbor_distance = 4
		velocity_computed.connect(_on_velocity_computed)

	func _ready() -> void:
		_body = get_parent()

	func _physics_process(_delta: float) -> void:
		if NavigationServer3D.map_get_iteration_id(get_navigation_map()) > 0:
			velocity = _body.global_position.direction_to(get_next_path_position()) * SPEED

	func _on_velocity_computed(safe: Vector3) -> void:
		_body.rotation.y = atan2(safe.x, safe.z)
		_body.velocity = safe
		_body.move_and_slide()
