extends Node
## Sends a traveller in by the west road now and then, and forgets each one who has left.

const PEOPLE := {"Edda": "she", "Tobias": "he", "Old Nan": "she", "Ilse": "she", "Rook": "they"}
const MILESTONE := Vector3(-21, 0, 0)
## Story seconds between one and the next.
const INTERVAL := 35.0

## How many have come. This is the game's own data, and goes in its saves.
var count := 0

@onready var _client := GreenroomClient.of(self)


func _ready() -> void:
	_client.ticked.connect(_on_ticked)


func _on_ticked(time: float) -> void:
	if _client.has_ended or _client.is_loading():
		return
	_forget_those_who_have_left()
	if time > count * INTERVAL:
		var label: String = PEOPLE.keys()[count % PEOPLE.size()]
		count += 1
		_client.spawn("traveller_%d" % count, "wayfarer", "road", label, PEOPLE[label], MILESTONE)


func _forget_those_who_have_left() -> void:
	for thing in _client.state.things():
		if thing.name.begins_with("traveller_") and thing.place == null:
			_client.remove(thing.name, true)
