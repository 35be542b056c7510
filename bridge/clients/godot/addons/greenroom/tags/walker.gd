@tool
class_name GreenroomWalker
extends GreenroomCharacter
## A character who claims `walk`, and finds the way with Godot's navigation.
##
## A [CharacterBody3D] parent slides and falls, and squeezes past any walker that is in its way.
## Any other is moved along the navigation mesh.

const BODIES := &"greenroom_walker_body"
const TURN_RADIANS_PER_SECOND := 10.0
const POSE_INTERVAL := 0.1
## One who makes less than this share of their way in so many seconds is blocked.
const LEAST_HEADWAY := 0.2
const HEADWAY_SECONDS := 0.75
## Two who have squeezed past each other collide again once they are so many metres apart.
const CLEAR_OF := 1.5

## If unset, one is made. Its avoidance is not used.
@export var agent: NavigationAgent3D
## How near the goal counts as arriving, when the mesh stops short of it, as it does at a table.
@export_range(0.1, 5.0, 0.05, "suffix:m") var reach := 1.0

var _walk: GreenroomCue
var _has_route := false
var _since_pose := 0.0
var _since_landmark := 0.0
var _landmark := Vector3.ZERO
var _squeezing_past := []


func _physics_process(delta: float) -> void:
	if not is_walking() or not (_has_route or _find_route()):
		return
	var next := agent.get_next_path_position()
	if agent.is_navigation_finished() or (_is_blocked(delta) and not _squeeze_past()):
		_finish()
		return
	_step(next, delta)
	_since_pose += delta
	if _since_pose >= POSE_INTERVAL:
		report_pose()


func is_walking() -> bool:
	return _walk != null


## Tells the story where they are. Call it after the game moves them by other means.
func report_pose() -> void:
	_since_pose = 0.0
	if is_inside_tree() and client.state.is_on_set(id()):
		client.pose(id(), global_position, front())


func _join() -> void:
	super()
	if agent == null:
		agent = NavigationAgent3D.new()
		agent.path_desired_distance = 0.2
		agent.target_desired_distance = 0.1
		add_child(agent)
	body().add_to_group(BODIES)
	client.claim(id(), ["walk"])
	client.disconnected.connect(_halt)


## The built-in stage walks on from here, until a tag for them is back.
func _leave() -> void:
	client.disconnected.disconnect(_halt)
	if is_walking():
		report_pose()
		client.failed(_walk.id, "their level was unloaded")
		_halt()
	if client.roll.of(id()).is_empty():
		client.unclaim(id())


func _reset(thing: Dictionary) -> void:
	_halt()
	super(thing)


func _perform(cue: GreenroomCue) -> void:
	if cue.kind == "walk" and cue.report:
		_walk = cue
		_has_route = false
		_since_landmark = 0.0
		_landmark = global_position
	super(cue)


func _cancel(cue: int) -> void:
	if is_walking() and _walk.id == cue:
		_halt()
		# The story may be about to say that they have left the set.
		report_pose.call_deferred()
	super(cue)


## Waits while the map is empty, as it is for a level's first few frames.
func _find_route() -> bool:
	var map := agent.get_navigation_map()
	if NavigationServer3D.map_get_iteration_id(map) == 0:
		return false
	if not NavigationServer3D.map_get_closest_point_owner(map, global_position).is_valid():
		return false
	# A baked mesh floats above the floor, and the agent measures its way in three dimensions.
	var on_mesh := NavigationServer3D.map_get_closest_point(map, global_position)
	agent.path_height_offset = on_mesh.y - _agent_position().y
	agent.target_position = _walk.path()[-1]
	_has_route = true
	return true


func _is_blocked(delta: float) -> bool:
	_since_landmark += delta
	if _since_landmark < HEADWAY_SECONDS:
		return false
	var pace := global_position.distance_to(_landmark) / _since_landmark
	_since_landmark = 0.0
	_landmark = global_position
	return pace < LEAST_HEADWAY * GreenroomWire.number(_walk.fields, "speed", speed)


func _agent_position() -> Vector3:
	return (agent.get_parent() as Node3D).global_position


func _step(next: Vector3, delta: float) -> void:
	var pace := GreenroomWire.number(_walk.fields, "speed", speed)
	var stride := (next - _agent_position()).limit_length(pace * delta)
	turn_to(stride, TURN_RADIANS_PER_SECOND * delta)
	var solid := body() as CharacterBody3D
	if solid == null:
		put_at(global_position + stride)
		return
	var fall := 0.0 if solid.is_on_floor() else solid.velocity.y + solid.get_gravity().y * delta
	solid.velocity = Vector3(stride.x / delta, fall, stride.z / delta)
	solid.move_and_slide()
	for other: Variant in _squeezing_past.duplicate():
		if not is_instance_valid(other):
			_squeezing_past.erase(other)
		elif (
			other.is_inside_tree() and other.global_position.distance_to(global_position) > CLEAR_OF
		):
			solid.remove_collision_exception_with(other)
			_squeezing_past.erase(other)


## Stops colliding with the walkers that it is up against. False if there are none.
func _squeeze_past() -> bool:
	var solid := body() as CharacterBody3D
	var before := _squeezing_past.size()
	for slide in 0 if solid == null else solid.get_slide_collision_count():
		var collision := solid.get_slide_collision(slide)
		for contact in collision.get_collision_count():
			var other := collision.get_collider(contact) as PhysicsBody3D
			if other != null and other.is_in_group(BODIES) and other not in _squeezing_past:
				solid.add_collision_exception_with(other)
				_squeezing_past.append(other)
	return _squeezing_past.size() > before


func _finish() -> void:
	var walk := _walk
	_halt()
	report_pose()
	# The goal may be a prop on a shelf, so height counts only beyond a character's own.
	var left := walk.path()[-1] - global_position
	var is_near := (
		Vector2(left.x, left.z).length() <= reach and absf(left.y) <= agent.height + reach
	)
	var is_anywhere: bool = walk.fields.get("anywhere") == true
	if is_near or (is_anywhere and client.state.is_inside(walk.to, global_position)):
		client.done(walk.id)
	else:
		client.failed(walk.id, "there is no way through")


func _halt() -> void:
	_walk = null
	if body() is CharacterBody3D:
		(body() as CharacterBody3D).velocity = Vector3.ZERO
