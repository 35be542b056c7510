@tool
class_name GreenroomProp
extends GreenroomPiece
## Something that can be carried. It is hidden while its holder is not a tagged character.

## [param holder] is "" when it is put down.
signal changed_hands(holder: String)

var holder := ""


func _process(_delta: float) -> void:
	if holder.is_empty() or not is_instance_valid(client):
		return
	var carriers := client.roll.of(holder)
	var carrier: GreenroomCharacter = (
		null if carriers.is_empty() else carriers[-1] as GreenroomCharacter
	)
	_show(carrier != null and carrier.body().visible)
	if carrier != null:
		turn_to(carrier.front())
		put_at(carrier.hand_position())


func element() -> String:
	return "prop"


func attributes(places: Array[GreenroomPlace], problems: Array[String]) -> Dictionary:
	var spot := super(places, problems)
	spot.erase("facing")
	return spot


func _reset(thing: Dictionary) -> void:
	super(thing)
	_hand_to(GreenroomWire.text(thing, "holder"))


## One that is held is shown with its holder.
func _heed_levels() -> void:
	if holder.is_empty():
		super()


func _perform(cue: GreenroomCue) -> void:
	if cue.kind == "attach":
		_hand_to(cue.to)


func _hand_to(who: String) -> void:
	if who != holder:
		holder = who
		changed_hands.emit(holder)
