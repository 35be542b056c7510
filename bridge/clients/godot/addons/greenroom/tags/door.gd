@tool
class_name GreenroomDoor
extends GreenroomWay
## A way that can be closed. The game swings its own door on [signal swung].

## Also emitted on each welcome and on entering the tree, so that it starts as the story has it.
signal swung(closed: bool)

@export var closed := false


func element() -> String:
	return "door"


func attributes(places: Array[GreenroomPlace], problems: Array[String]) -> Dictionary:
	return super(places, problems).merged({"closed": GreenroomXml.flag(closed)})


func _follow(state: Dictionary) -> void:
	if state.get("closed") is bool:
		closed = state.closed
		swung.emit(closed)
