@tool
class_name GreenroomCharacter
extends GreenroomPiece
## One of the cast, walked by the built-in stage. [GreenroomWalker] uses navigation instead.

## Each cue for this character, for the game's own speech, animation and moods.
signal cued(cue: GreenroomCue)
signal cancelled(cue: int)
## They have stopped acting and perceiving, as the dead do, or begun again. It is also emitted when
## this enters the tree, or a save is loaded, if the story has it otherwise than [member is_inert].
signal inert_changed(inert: bool)

const GROUP := &"greenroom_character"
const DEFAULT_HAND := Vector3(0, 0.9, 0.4)

## What they pursue, such as `close_up(me)`.
@export var plan := ""
@export var pronouns := ""
@export_range(0.1, 10.0, 0.05, "suffix:m/s") var speed := 1.4
## Where they carry props. If unset, in front of them.
@export var hand: Node3D

var is_inert := false


func element() -> String:
	return "character"


func attributes(places: Array[GreenroomPlace], problems: Array[String]) -> Dictionary:
	var own := {"pronouns": pronouns, "speed": GreenroomXml.number(speed), "plan": plan}
	return super(places, problems).merged(own)


func hand_position() -> Vector3:
	return to_global(DEFAULT_HAND) if hand == null else hand.global_position


func _join() -> void:
	add_to_group(GROUP)


func _describe(thing: Dictionary) -> void:
	super(thing)
	if is_inert != (thing.get("inert") == true):
		is_inert = not is_inert
		inert_changed.emit(is_inert)


func _perform(cue: GreenroomCue) -> void:
	if cue.kind == "face":
		_face(cue)
	cued.emit(cue)


func _face(cue: GreenroomCue) -> void:
	turn_to(GreenroomWire.vector(cue.fields.get("facing")))


func _cancel(cue: int) -> void:
	cancelled.emit(cue)
