@tool
@abstract class_name GreenroomPiece
extends GreenroomTag
## A tag that moves its parent about as the story says. Put it at the parent's base.

## The colliders that are off only because it is hidden.
var _shapes_put_away: Array[CollisionShape3D] = []
var _is_hidden := false
## One that was spawned is in no save from before that, and is hidden when such a save is loaded.
var _was_in_story := false


## A piece is usually named by the node that it tags.
func id() -> String:
	var use_parent := story_name.is_empty() and get_parent() != null
	return String(get_parent().name).to_snake_case() if use_parent else super()


func attributes(places: Array[GreenroomPlace], problems: Array[String]) -> Dictionary:
	if body() == null:
		problems.append("%s must be a child of the Node3D that it tags" % name)
	return _spot(places, problems)


func body() -> Node3D:
	return get_parent() as Node3D


## Moves the parent so that this tag is at [param point].
func put_at(point: Vector3) -> void:
	body().global_position += point - global_position


## Turns the parent towards [param direction], by no more than [param limit] radians.
func turn_to(direction: Vector3, limit := PI) -> void:
	var level := Vector3(direction.x, 0, direction.z)
	if level.is_zero_approx():
		return
	var pivot := global_position
	var angle := front().signed_angle_to(level, Vector3.UP)
	body().global_rotate(Vector3.UP, clampf(angle, -limit, limit))
	put_at(pivot)


func _begin_again() -> void:
	if client.state.thing(id()).is_empty() and not _was_in_story:
		push_warning("Greenroom: the story has no %s. Export the set again?" % id())
	else:
		super()


func _follow(pose: Dictionary) -> void:
	_was_in_story = true
	_show(pose.get("place") != null)
	if pose.get("at") != null:
		turn_to(GreenroomWire.vector(pose.get("facing")))
		put_at(GreenroomWire.vector(pose.at))


## What is hidden is in nobody's way.
func _show(is_shown: bool) -> void:
	body().visible = is_shown
	if is_shown != _is_hidden:
		return
	_is_hidden = not is_shown
	for shape: Variant in _shapes_put_away:
		if is_instance_valid(shape):
			shape.disabled = false
	_shapes_put_away.clear()
	for shape: CollisionShape3D in body().find_children("*", "CollisionShape3D", true, false):
		if _is_hidden and not shape.disabled:
			shape.disabled = true
			_shapes_put_away.append(shape)
