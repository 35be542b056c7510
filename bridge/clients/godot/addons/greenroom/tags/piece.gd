@tool
@abstract class_name GreenroomPiece
extends GreenroomTag
## A tag that moves its parent about as the story says. Put it at the parent's base.

## What the story calls it has changed. It is also emitted when this first takes up the story.
signal relabelled(label: String)

## The cosine of a turn that is too small to be made.
const SAME_WAY := 0.999999

## What the story now calls it.
var story_label := ""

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
	var pivot := global_position
	if _turn(direction, limit):
		put_at(pivot)


func _begin_again() -> void:
	if client.state.thing(id()).is_empty() and not _was_in_story:
		push_warning("Greenroom: the story has no %s. Export the set again?" % id())
	else:
		super()


func _reset(thing: Dictionary) -> void:
	_was_in_story = _was_in_story or not thing.is_empty()
	super(thing)
	body().visible = not _is_hidden


func _describe(thing: Dictionary) -> void:
	if thing.get("label", story_label) != story_label:
		story_label = thing.label
		relabelled.emit(story_label)


func _heed_levels() -> void:
	if _was_in_story:
		_show(_is_on_show(client.state.thing(_enrolled_as).get("place")))


## A crowd calls this thousands of times a second, so it does no more than it must.
func _follow(pose: Dictionary) -> void:
	if _is_on_show(pose.get("place")) == _is_hidden:
		_show(_is_hidden)
	var at: Variant = pose.get("at")
	if at == null:
		return
	var facing: Variant = pose.get("facing")
	if facing != null:
		_turn(Vector3(facing[0], 0, facing[2]), PI)
	put_at(Vector3(at[0], at[1], at[2]))


func _is_on_show(place: Variant) -> bool:
	return place != null and (not client.streams_levels or client.is_loaded(place))


## Turns the parent about its own origin. False if there was no need.
func _turn(direction: Vector3, limit: float) -> bool:
	var wanted := Vector2(direction.z, direction.x).normalized()
	var forward := global_basis.z
	var now := Vector2(forward.z, forward.x).normalized()
	if now.dot(wanted) > SAME_WAY or wanted.is_zero_approx():
		return false
	body().global_rotate(Vector3.UP, clampf(now.angle_to(wanted), -limit, limit))
	return true


## What is hidden is in nobody's way.
func _show(is_shown: bool) -> void:
	if is_shown != _is_hidden:
		return
	_is_hidden = not is_shown
	body().visible = is_shown
	for shape: Variant in _shapes_put_away:
		if is_instance_valid(shape):
			shape.disabled = false
	_shapes_put_away.clear()
	for shape: CollisionShape3D in body().find_children("*", "CollisionShape3D", true, false):
		if _is_hidden and not shape.disabled:
			shape.disabled = true
			_shapes_put_away.append(shape)
