class_name GreenroomCue
extends RefCounted
## Something that the story wants shown.

var id: int
## The story time at which it began.
var time: float
var who: String
## The protocol's `do`: walk, face, animate, say, offer, attach, mood, camera, or a custom name.
var kind: String
## Whom or what it is aimed at, or "".
var to: String
## Whether the story waits for [method GreenroomMessages.done] or [method GreenroomMessages.failed].
var report: bool
## How long the built-in stage would take, or 0.
var seconds: float
## The whole message, for the fields that only some kinds have.
var fields: Dictionary


func _init(message: Dictionary) -> void:
	id = int(GreenroomWire.number(message, "cue"))
	time = GreenroomWire.number(message, "t")
	who = GreenroomWire.text(message, "who")
	kind = GreenroomWire.text(message, "do")
	to = GreenroomWire.text(message, "to")
	report = message.get("report") == true
	seconds = GreenroomWire.number(message, "seconds")
	fields = message


func text(field: String) -> String:
	return GreenroomWire.text(fields, field)


func is_narration() -> bool:
	return fields.get("narration") == true


## The points of a walk, from where it starts.
func path() -> PackedVector3Array:
	var points := PackedVector3Array()
	for point: Variant in fields.get("path", []):
		points.append(GreenroomWire.vector(point))
	return points
