@tool
class_name GreenroomWay
extends GreenroomTag
## An opening between two places. Put it in the gap: the way's length is measured through it.
##
## For a way to another level, name the place there in [member beyond], and turn the node so that
## its Z runs along the way. Only one of the two levels has the tag.

@export var from: GreenroomPlace
@export var to: GreenroomPlace
## In place of [member to], the name of a place in another level.
@export var beyond := ""
## Each level's navigation mesh stops short of its edge, so a way to another level has a link of
## this length across the gap. With 0 it has none.
@export_range(0.0, 20.0, 0.1, "suffix:m") var link_length := 3.0
@export var see_through := false

var _link: NavigationLink3D


func element() -> String:
	return "way"


func attributes(_places: Array[GreenroomPlace], problems: Array[String]) -> Dictionary:
	var far := beyond if to == null else to.id()
	if from == null or far.is_empty() or from.is_named(far):
		problems.append("%s needs two different places, in From and in To or Beyond" % id())
		return {}
	if to != null and not beyond.is_empty():
		problems.append("%s has both To and Beyond: clear one" % id())
	return {
		"between": "%s %s" % [from.id(), far],
		"length": "" if to == null else GreenroomXml.number(_length()),
		"see-through": GreenroomXml.flag(see_through),
	}


func _join() -> void:
	if _link == null and not beyond.is_empty() and link_length > 0:
		_link = NavigationLink3D.new()
		_link.start_position = Vector3.BACK * link_length / 2
		_link.end_position = Vector3.FORWARD * link_length / 2
		add_child(_link, false, INTERNAL_MODE_BACK)


func _length() -> float:
	var gap := placement().origin
	return gap.distance_to(from.placement().origin) + gap.distance_to(to.placement().origin)
