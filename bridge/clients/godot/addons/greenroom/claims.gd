class_name GreenroomClaims
extends RefCounted
## The cues that the game performs for each character, and what the story has been told of that.

var _client: GreenroomClient
var _wanted: Dictionary[String, PackedStringArray] = {}
var _told: Dictionary[String, PackedStringArray] = {}
## Whether the `hello` has claimed more for everyone than the client's own abilities.
var _is_too_wide := false


func _init(client: GreenroomClient) -> void:
	_client = client


## The abilities for a `hello`. That cannot name characters, and cues may follow it at once. So it
## claims for everyone, and [method tell_all] hands back the rest.
func begin() -> PackedStringArray:
	_told.clear()
	var all := _client.abilities.duplicate()
	for who in _wanted:
		for cue in _wanted[who]:
			if cue not in all:
				all.append(cue)
	_is_too_wide = all != _client.abilities
	return all


func want(who: String, cues: PackedStringArray) -> void:
	_put(_wanted, who.to_lower(), cues)
	_tell(who.to_lower())


func tell_all() -> void:
	for who: String in _wanted.merged(_told):
		_tell(who)
	if _is_too_wide and _client.is_performer():
		_client.can(_client.abilities)
	_is_too_wide = false


## For a thing that has just entered the story.
func tell_anew(who: String) -> void:
	if _wanted.has(who.to_lower()):
		forget(who)
	_tell(who.to_lower())


func forget(who: String) -> void:
	_told.erase(who.to_lower())


## The story keeps a claim across a load, even for one who is not in that save. So what cannot be
## said now is said when they are next in the story.
func _tell(who: String) -> void:
	var cues: PackedStringArray = _wanted.get(who, PackedStringArray())
	if cues == _told.get(who, PackedStringArray()) or _client.state.thing(who).is_empty():
		return
	if _client.is_live and _client.is_performer() and not _client.is_loading():
		_client.can(_client.abilities + cues, who)
		_put(_told, who, cues)


static func _put(table: Dictionary, who: String, cues: PackedStringArray) -> void:
	if cues.is_empty():
		table.erase(who)
	else:
		table[who] = cues
