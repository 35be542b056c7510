extends RefCounted
## Takes a walker's body to a point, over the navigation mesh and round other walkers.
##
## Avoidance can leave two who meet in a narrow place stuck. Then one squeezes past the other.

enum Progress { GOING, STOPPED }

const BODIES := &"greenroom_walker_body"
const TURN_RADIANS_PER_SECOND := 10.0
## One who makes less than this share of their way in so many seconds is held up.
const LEAST_HEADWAY := 0.2
const HEADWAY_SECONDS := 0.75
## Two who have squeezed past each other collide again once they are so many metres apart.
const CLEAR_OF := 1.5
## Those who walk give way to those who stand, whose priority is 1.
const WALKING_PRIORITY := 0.5
## Radians by which everyone bears right when they must give way, so that two who meet head on pass.
const KEEP_RIGHT := -0.35
## So long is given to a level that has just loaded, for its mesh to join the map.
const MESH_SECONDS := 1.0
## One who stands further than this from the mesh is not on it.
const OFF_MESH := 0.3
## One who is further than this below the mesh has been pushed through the floor.
const FALLEN := 1.5

var _tag: GreenroomPiece
var _agent: NavigationAgent3D
var _solid: CharacterBody3D
var _goal := Vector3.ZERO
var _pace := 0.0
var _reach := 0.0
var _has_route := false
var _may_be_off_mesh := false
var _waited := 0.0
var _since_landmark := 0.0
## How much of the route was left at the last landmark.
var _left := INF
var _wanted := Vector3.ZERO
var _is_steering := false
var _is_giving_way := false
## Whether giving way leaves them less than half of their speed along the route.
var _is_turned_aside := false
## Whether they have given way since they found their route, so that a wall may now be in the way.
var _has_strayed := false
var _is_squeezing := false
var _squeezing_past := []


func _init(tag: GreenroomPiece, agent: NavigationAgent3D) -> void:
	_tag = tag
	_agent = agent
	_solid = tag.body() as CharacterBody3D
	tag.body().add_to_group(BODIES)
	agent.velocity_computed.connect(_on_velocity_computed)


## [param reach] is how near will do, if someone is standing on the goal.
func set_out(goal: Vector3, pace: float, reach: float) -> void:
	_goal = goal
	_pace = pace
	_reach = reach
	_has_route = false
	_is_squeezing = false
	_waited = 0.0
	_agent.max_speed = pace
	_agent.avoidance_priority = WALKING_PRIORITY


func halt() -> void:
	_is_steering = false
	_is_giving_way = false
	_is_turned_aside = false
	_agent.avoidance_priority = 1.0
	_agent.velocity = Vector3.ZERO
	if _solid != null:
		_solid.velocity = Vector3.ZERO


## The story, which knows nothing of walls, has put them where they are.
func note_placing() -> void:
	_may_be_off_mesh = true


func step(delta: float) -> Progress:
	if not _has_route:
		_waited += delta
		if not _find_route():
			return Progress.GOING
	var next := _next_corner()
	if _agent.is_navigation_finished() or (_is_held_up(delta) and not _press_on()):
		return Progress.STOPPED
	_wanted = (next - _agent_position()).limit_length(_pace * delta) / delta
	_is_steering = _agent.avoidance_enabled and not _is_squeezing
	var bearing := KEEP_RIGHT if _is_giving_way and _is_steering else 0.0
	_agent.velocity = _wanted.rotated(Vector3.UP, bearing)
	if not _is_steering:
		_move(_wanted, delta)
	return Progress.GOING


## Waits while there is no mesh here, as there is not for a level's first few frames.
func _find_route() -> bool:
	var map := _agent.get_navigation_map()
	var here := _tag.global_position
	if NavigationServer3D.map_get_iteration_id(map) == 0:
		return false
	if not NavigationServer3D.map_get_closest_point_owner(map, here).is_valid():
		return false
	var on_mesh := NavigationServer3D.map_get_closest_point(map, here)
	var gap := Vector3(on_mesh.x - here.x, 0, on_mesh.z - here.z)
	var has_fallen := on_mesh.y - here.y > FALLEN
	if has_fallen or (_may_be_off_mesh and gap.length() > OFF_MESH):
		var is_in_place := _tag.client.state.is_inside(
			_tag.client.state.place_of(_tag.id()), on_mesh
		)
		if not is_in_place and _waited < MESH_SECONDS:
			return false
		if is_in_place:
			_tag.put_at(on_mesh if has_fallen else here + gap)
	_may_be_off_mesh = false
	# A baked mesh floats above the floor, and the agent measures its way in three dimensions.
	_agent.path_height_offset = on_mesh.y - _agent_position().y
	_begin_route()
	return true


func _begin_route() -> void:
	_agent.target_position = _goal
	_has_route = true
	_has_strayed = false
	_since_landmark = 0.0
	_left = INF


## One who cannot get to a corner of their route, since someone is on it, goes on to the next.
func _next_corner() -> Vector3:
	var last := _agent.get_current_navigation_path().size() - 1 if _is_turned_aside else 0
	if _agent.get_current_navigation_path_index() >= last:
		return _agent.get_next_path_position()
	var usual := _agent.path_desired_distance
	_agent.path_desired_distance += 2 * _agent.radius + OFF_MESH
	var next := _agent.get_next_path_position()
	_agent.path_desired_distance = usual
	return next


## It goes by the route and not by the ground covered, since one who is jostled covers plenty.
func _is_held_up(delta: float) -> bool:
	_since_landmark += delta
	if _left == INF:
		_left = _route_left()
	if _since_landmark < HEADWAY_SECONDS:
		return false
	var before := _left
	_left = _route_left()
	var is_held_up := absf(before - _left) < LEAST_HEADWAY * _pace * _since_landmark
	_since_landmark = 0.0
	_is_squeezing = _is_squeezing and (is_held_up or not _squeezing_past.is_empty())
	return is_held_up


func _route_left() -> float:
	var route := _agent.get_current_navigation_path()
	var from := _agent_position()
	var length := 0.0
	for index in range(_agent.get_current_navigation_path_index(), route.size()):
		length += Vector2(route[index].x - from.x, route[index].z - from.z).length()
		from = route[index]
	return length


## For one who is held up, stops giving way and colliding, and finds a new route. False if none
## of that will help.
func _press_on() -> bool:
	var to_goal := _goal - _tag.global_position
	if Vector2(to_goal.x, to_goal.z).length() <= _reach:
		return false
	var had_strayed := _has_strayed
	_is_squeezing = true
	_is_turned_aside = false
	if had_strayed:
		_begin_route()
	return _squeeze_past() or had_strayed


## Stops colliding with the walkers that it is up against. False if there are none.
func _squeeze_past() -> bool:
	var before := _squeezing_past.size()
	for slide in 0 if _solid == null else _solid.get_slide_collision_count():
		var collision := _solid.get_slide_collision(slide)
		for contact in collision.get_collision_count():
			var other := collision.get_collider(contact) as PhysicsBody3D
			if other != null and other.is_in_group(BODIES) and other not in _squeezing_past:
				_solid.add_collision_exception_with(other)
				_squeezing_past.append(other)
	return _squeezing_past.size() > before


func _on_velocity_computed(safe: Vector3) -> void:
	if not (_is_steering and _tag.is_inside_tree()):
		return
	_is_steering = false
	var level := Vector3(_wanted.x, 0, _wanted.z)
	var avoiding := Vector3(safe.x, 0, safe.z)
	var asked := Vector3(_agent.velocity.x, 0, _agent.velocity.z)
	_is_giving_way = avoiding.distance_to(asked) > 0.02 * _pace
	_is_turned_aside = _is_giving_way and avoiding.dot(level) < level.length_squared() / 2
	var delta := _tag.get_physics_process_delta_time()
	if not _is_giving_way:
		_move(_wanted, delta)
		return
	_has_strayed = true
	if _solid == null:
		avoiding = _kept_on_mesh(avoiding, delta)
	_move(avoiding + _wanted - level, delta)


## Avoidance knows nothing of the mesh, and no wall stops a body that is not solid.
func _kept_on_mesh(velocity: Vector3, delta: float) -> Vector3:
	var here := _agent_position()
	var raised := here + velocity * delta + Vector3.UP * _agent.path_height_offset
	var stride := (
		NavigationServer3D.map_get_closest_point(_agent.get_navigation_map(), raised) - here
	)
	return (Vector3(stride.x, 0, stride.z) / delta).limit_length(_pace)


func _move(velocity: Vector3, delta: float) -> void:
	_tag.turn_to(velocity, TURN_RADIANS_PER_SECOND * delta)
	if _solid == null:
		_tag.put_at(_tag.global_position + velocity * delta)
		return
	var fall := 0.0 if _solid.is_on_floor() else _solid.velocity.y + _solid.get_gravity().y * delta
	_solid.velocity = Vector3(velocity.x, fall, velocity.z)
	_solid.move_and_slide()
	if not _squeezing_past.is_empty():
		_squeezing_past = _squeezing_past.filter(_is_still_beside)


## Collides again with one who is not.
func _is_still_beside(other: Variant) -> bool:
	if not is_instance_valid(other):
		return false
	if (
		other.is_inside_tree()
		and other.global_position.distance_to(_solid.global_position) <= CLEAR_OF
	):
		return true
	_solid.remove_collision_exception_with(other)
	return false


func _agent_position() -> Vector3:
	return (_agent.get_parent() as Node3D).global_position
