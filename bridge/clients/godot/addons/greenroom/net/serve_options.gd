class_name GreenroomServeOptions
extends RefCounted
## What a story that is played in this process makes of the arguments for `serve`.

## A longer number may not fit in an int.
const MOST_DIGITS := 18

var story_seed := 1
var language := ""
## The first argument that only the command understands, or "".
var other := ""


func _init(arguments: PackedStringArray) -> void:
	var rest := Array(arguments)
	while not rest.is_empty() and other.is_empty():
		var argument: String = rest.pop_front()
		var option := argument.get_slice("=", 0)
		var value := argument.substr(option.length() + 1)
		if argument in ["--seed", "--language"] and not rest.is_empty():
			value = rest.pop_front()
		if option == "--seed" and _is_seed(value):
			story_seed = value.to_int()
		elif option == "--language" and not value.is_empty():
			language = value
		elif argument != "--stay":
			other = ("%s %s" % [option, value]).strip_edges()


static func _is_seed(text: String) -> bool:
	return text.length() <= MOST_DIGITS and text.is_valid_int() and not text.begins_with("-")
