class_name GreenroomWire
extends RefCounted
## Converts between Godot's values and the protocol's JSON.

static var _control_character := RegEx.create_from_string("[\\x01-\\x1f]")


static func encode(message: Dictionary) -> PackedByteArray:
	var text := JSON.stringify(message, "", false)
	return (_mend_escapes(text) + "\n").to_utf8_buffer()


## The message on a line, or else an `error` that says that there is none.
static func decode(line: String) -> Dictionary:
	var json := JSON.new()
	var is_object := json.parse(line) == OK and json.data is Dictionary
	if not is_object or json.data.get("type") is not String:
		return error("the server sent what is not a message: " + line.left(80))
	var message: Dictionary = json.data
	# Godot reads every JSON number as a float, and 7.0 is not the same dictionary key as 7.
	for field in GreenroomMessages.WHOLE_FIELDS:
		var value: Variant = message.get(field)
		if value is float and value == floorf(value):
			message[field] = int(value)
	return message


## An error of the add-on's own, in the form that the story gives its own.
static func error(message: String, fatal := false) -> Dictionary:
	return {"type": "error", "message": message, "fatal": fatal}


## Rounds to a tenth of a millimetre, so that a 32-bit 0.55 is not sent as 0.550000011920929.
static func from_vector(vector: Vector3) -> Array[float]:
	return [snappedf(vector.x, 0.0001), snappedf(vector.y, 0.0001), snappedf(vector.z, 0.0001)]


## A point, size or direction of a message. Null gives zero.
static func vector(value: Variant) -> Vector3:
	return Vector3(value[0], value[1], value[2]) if value is Array else Vector3.ZERO


## A field that holds text. Null or no field gives "".
static func text(message: Dictionary, field: String) -> String:
	var value: Variant = message.get(field)
	return value if value is String else ""


## A field that holds a number. Null or no field gives [param otherwise].
static func number(message: Dictionary, field: String, otherwise := 0.0) -> float:
	var value: Variant = message.get(field)
	return value if value is float or value is int else otherwise


## Godot writes a vertical tab as \v, and leaves most control characters raw. JSON allows neither.
static func _mend_escapes(json: String) -> String:
	if json.contains("\\v"):
		json = json.replace("\\\\", "\\u005c").replace("\\v", "\\u000b")
	for found in _control_character.search_all(json):
		var raw := found.get_string()
		json = json.replace(raw, "\\u%04x" % raw.unicode_at(0))
	return json
