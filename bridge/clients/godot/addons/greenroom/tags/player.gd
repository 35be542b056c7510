@tool
class_name GreenroomPlayer
extends GreenroomCharacter
## The player's character. The game moves the body, and this tells the story where it is.
##
## The story never walks or turns it. It moves it only by putting it somewhere: at the start, on a
## load, by an effect, or back out of a place that it may not enter.

## An act needs the player at [param point], and waits until they are within [member reach] of it.
## Their next attempt drops the act.
signal summoned(point: Vector3, cue: GreenroomCue)

const POSE_INTERVAL := 0.1
## A smaller move, or a turn by fewer radians, is not worth telling.
const LEAST_CHANGE := 0.02

## How near an act's spot the player must be, for the act to go ahead.
@export_range(0.1, 20.0, 0.05, "suffix:m") var reach := 2.0
## The room that walkers leave the player. With 0 they leave none.
@export_range(0.0, 5.0, 0.05, "suffix:m") var radius := 0.45

var _walk: GreenroomCue
var _obstacle: NavigationObstacle3D
var _since_pose := 0.0
var _told_at := Vector3.ZERO
var _told_front := Vector3.ZERO


func _physics_process(delta: float) -> void:
	if not _is_in_play():
		return
	_since_pose += delta
	if _since_pose >= POSE_INTERVAL:
		_report_change()
	if _walk != null:
		_arrive_if_near()


## Whether an act is waiting for the player to come.
func is_summoned() -> bool:
	return _walk != null


## Tells the story where they are. That is done ten times a second while they move.
func report_pose() -> void:
	if _is_in_play():
		_note_pose()
		client.pose(_enrolled_as, _told_at, _told_front)


func _join() -> void:
	super()
	if _obstacle == null and radius > 0:
		_obstacle = NavigationObstacle3D.new()
		_obstacle.radius = radius
		_obstacle.height = 2.0
		add_child(_obstacle, false, INTERNAL_MODE_BACK)
	client.claim(_enrolled_as, ["walk", "face"])


func _leave() -> void:
	_report_change()
	_give_up_walk()
	if client.roll.of(_enrolled_as).is_empty():
		client.unclaim(_enrolled_as)


func _reset(thing: Dictionary) -> void:
	_walk = null
	super(thing)


func _follow(pose: Dictionary) -> void:
	super(pose)
	_note_pose()


## The game must be able to see and move the player while it loads the level round them.
func _is_on_show(place: Variant) -> bool:
	return place != null


func _show(is_shown: bool) -> void:
	super(is_shown)
	if _obstacle != null:
		_obstacle.avoidance_enabled = is_shown


func _perform(cue: GreenroomCue) -> void:
	super(cue)
	if cue.kind == "walk" and cue.report:
		_walk = cue
		if not _arrive_if_near():
			# Until it has a pose, the story takes a walker to be on their way.
			report_pose()
			summoned.emit(cue.path()[-1], cue)


func _face(cue: GreenroomCue) -> void:
	if cue.report and "face" not in client.abilities:
		client.done(cue.id)


func _cancel(cue: int) -> void:
	if _walk != null and _walk.id == cue:
		_walk = null
	super(cue)


func _before_save() -> void:
	_report_change()


func _before_attempt(act: String) -> void:
	var doer := act.get_slice("(", 1).get_slice(",", 0).get_slice(")", 0).strip_edges()
	if is_named(doer):
		_report_change()
		_give_up_walk()


func _is_in_play() -> bool:
	if not (is_inside_tree() and is_instance_valid(client) and client.is_live):
		return false
	return client.state.is_on_set(_enrolled_as) and not (client.watch or client.is_loading())


func _report_change() -> void:
	var has_moved := global_position.distance_to(_told_at) > LEAST_CHANGE
	if has_moved or front().angle_to(_told_front) > LEAST_CHANGE:
		report_pose()


func _note_pose() -> void:
	_since_pose = 0.0
	_told_at = global_position
	_told_front = front()


func _arrive_if_near() -> bool:
	var is_there := global_position.distance_to(_walk.path()[-1]) <= reach
	if _walk.fields.get("anywhere") == true:
		is_there = client.state.is_inside(_walk.to, global_position)
	if is_there:
		report_pose()
		client.done(_walk.id)
		_walk = null
	return is_there


## An act whose walk has failed gives way to the player's next attempt.
func _give_up_walk() -> void:
	if _walk != null and not client.is_loading():
		client.failed(_walk.id, "the player did not come")
	_walk = null
