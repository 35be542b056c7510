@tool
class_name GreenroomWalker
extends GreenroomCharacter
## A character who claims `walk`, and finds the way with Godot's navigation and avoidance.
##
## A [CharacterBody3D] parent slides and falls. Any other is moved along the navigation mesh. Where
## no level is loaded, the built-in stage walks them.

const Legs := preload("legs.gd")
const POSE_INTERVAL := 0.1
## How far beyond a point of a path its place is looked for, since a way's mouth is on an edge.
const STEP_IN := 0.05

## If unset, one is made.
@export var agent: NavigationAgent3D
## Whether they steer round other agents, the player, and any [NavigationObstacle3D].
@export var avoids := true
## The room that others leave them, if [member agent] is unset.
@export_range(0.05, 5.0, 0.05, "suffix:m") var radius := 0.4
## How near the goal counts as arriving, when the mesh stops short of it, as it does at a table.
@export_range(0.1, 5.0, 0.05, "suffix:m") var reach := 1.0

var _legs: Legs
var _walk: GreenroomCue
var _since_pose := 0.0
## The end of the walk, or the point at which it leaves the levels that are loaded.
var _goal := Vector3.ZERO
var _leads_out := false
## Whether the built-in stage has them for now, and whether it has yet to take them out of sight.
var _is_lent := false
var _is_on_way_out := false


func _physics_process(delta: float) -> void:
	if _walk == null or client.is_loading():
		return
	if _legs.step(delta) == Legs.Progress.STOPPED:
		_finish()
		return
	_since_pose += delta
	if _since_pose >= POSE_INTERVAL:
		report_pose()


func is_walking() -> bool:
	return _walk != null


## Tells the story where they are. Call it after the game moves them by other means.
func report_pose() -> void:
	_since_pose = 0.0
	if is_inside_tree() and client.state.is_on_set(_enrolled_as) and not client.is_loading():
		client.pose(_enrolled_as, global_position, front())


func _join() -> void:
	super()
	if agent == null:
		agent = NavigationAgent3D.new()
		agent.path_desired_distance = 0.3
		agent.target_desired_distance = 0.1
		agent.simplify_path = true
		agent.simplify_epsilon = 0.05
		agent.radius = radius
		agent.neighbor_distance = 10 * radius
		add_child(agent)
	_legs = Legs.new(self, agent)
	_is_lent = false
	_fit_avoidance()
	client.claim(_enrolled_as, ["walk"])
	client.disconnected.connect(_halt)


## The built-in stage walks on from here, until a tag for them is back.
func _leave() -> void:
	client.disconnected.disconnect(_halt)
	if is_walking() and not client.is_loading():
		report_pose()
		client.failed(_walk.id, "their level was unloaded")
	_halt()
	if client.roll.of(_enrolled_as).is_empty():
		client.unclaim(_enrolled_as)


func _reset(thing: Dictionary) -> void:
	_halt()
	_is_on_way_out = false
	super(thing)


func _describe(thing: Dictionary) -> void:
	super(thing)
	_fit_avoidance()


func _follow(pose: Dictionary) -> void:
	super(pose)
	_legs.note_placing()
	_is_on_way_out = _is_on_way_out and not _is_hidden and pose.get("moving") == true
	_lend(_is_on_way_out or (_is_hidden and pose.get("place") != null))


func _heed_levels() -> void:
	if not client.state.is_on_set(_enrolled_as):
		return
	if is_walking():
		report_pose()
	super()
	_is_on_way_out = false
	_lend(_is_hidden)
	if is_walking():
		_set_out()


func _before_save() -> void:
	if is_walking():
		report_pose()


func _perform(cue: GreenroomCue) -> void:
	if cue.kind == "walk" and cue.report and not _is_lent:
		_walk = cue
		_set_out()
	super(cue)


func _cancel(cue: int) -> void:
	if is_walking() and _walk.id == cue:
		_halt()
		# The story may be about to say that they have left the set.
		report_pose.call_deferred()
	super(cue)


func _show(is_shown: bool) -> void:
	super(is_shown)
	_fit_avoidance()


func _fit_avoidance() -> void:
	agent.avoidance_enabled = avoids and not (_is_hidden or is_inert)


func _set_out() -> void:
	var path := _walk.path()
	_goal = path[-1]
	_leads_out = false
	if client.streams_levels:
		_stop_at_the_edge(path)
	_legs.set_out(_goal, GreenroomWire.number(_walk.fields, "speed", speed), reach)


## Cuts the walk short at the last point before it next enters a place that is not loaded.
func _stop_at_the_edge(path: PackedVector3Array) -> void:
	for index in range(_leg_of(path) + 1, path.size()):
		var onward := path[index].move_toward(path[mini(index + 1, path.size() - 1)], STEP_IN)
		var place := client.state.place_at(onward)
		if not (place.is_empty() or client.is_loaded(place)):
			_goal = path[index]
			_leads_out = true
			return


## The index of the point from which the nearest stretch of a path begins.
func _leg_of(path: PackedVector3Array) -> int:
	var leg := 0
	var least := INF
	for index in path.size() - 1:
		var nearest := Geometry3D.get_closest_point_to_segment(
			global_position, path[index], path[index + 1]
		)
		if nearest.distance_to(global_position) < least:
			least = nearest.distance_to(global_position)
			leg = index
	return leg


func _lend(is_lent: bool) -> void:
	if is_lent == _is_lent:
		return
	_is_lent = is_lent
	if is_lent:
		_halt()
		client.unclaim(_enrolled_as)
	else:
		client.claim(_enrolled_as, ["walk"])


func _finish() -> void:
	var walk := _walk
	_halt()
	report_pose()
	# The goal may be a prop on a shelf, so height counts only beyond a character's own.
	var left := _goal - global_position
	var is_near := (
		Vector2(left.x, left.z).length() <= reach and absf(left.y) <= agent.height + reach
	)
	var is_anywhere: bool = walk.fields.get("anywhere") == true
	if _leads_out and (is_near or agent.is_navigation_finished()):
		_is_on_way_out = true
		_lend(true)
	elif is_near or (is_anywhere and client.state.is_inside(walk.to, global_position)):
		client.done(walk.id)
	else:
		client.failed(walk.id, "there is no way through")


func _halt() -> void:
	_walk = null
	_legs.halt()
