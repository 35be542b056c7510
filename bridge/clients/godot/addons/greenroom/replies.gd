class_name GreenroomReplies
extends RefCounted
## Hands a message that has an id to whoever is waiting for that id.


class Wait:
	extends RefCounted
	signal over(message: Dictionary)


var _waits: Dictionary[int, Wait] = {}
var _subscribers: Dictionary[int, Callable] = {}


## The next message with this id. An id of 0 is of a message that was never sent.
func wait(id: int) -> Dictionary:
	if id == 0:
		return GreenroomWire.error("there is no story: it has not begun, or has been closed")
	if not _waits.has(id):
		_waits[id] = Wait.new()
	return await _waits[id].over


## Calls [param subscriber] with every message that has this id, until [method unsubscribe].
func subscribe(id: int, subscriber: Callable) -> void:
	_subscribers[id] = subscriber


func unsubscribe(id: int) -> void:
	_subscribers.erase(id)


func is_awaited(id: Variant) -> bool:
	return id is int and _waits.has(id)


## A welcome has no id, so [param load_id] says which `load` or `restart` it answers.
func hear(message: Dictionary, load_id: int) -> void:
	var id: Variant = message.get("id")
	if load_id != 0:
		give_up("another story was loaded", load_id)
		_end_wait(load_id, message)
	elif id is int:
		if _subscribers.has(id):
			_subscribers[id].call(message)
		_end_wait(id, message)


## Ends with an error the wait for each message that was sent [param before] an id, or for all.
func give_up(why: String, before := 0) -> void:
	for id: int in _waits.keys():
		if before == 0 or id < before:
			_end_wait(id, GreenroomWire.error(why))


func _end_wait(id: int, message: Dictionary) -> void:
	var waiting: Wait = _waits.get(id)
	if waiting != null:
		_waits.erase(id)
		waiting.over.emit(message)
