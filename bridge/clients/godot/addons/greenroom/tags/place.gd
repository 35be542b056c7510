@tool
class_name GreenroomPlace
extends GreenroomTag
## A room or an area. The node sits in the middle of its floor.

## How far below a floor something may be, and still be standing on it.
const SLACK := 0.25

## Width, height and depth. A place that is turned exports as the upright box around it.
@export var size := Vector3(6, 3, 6):
	set(value):
		size = value
		_fit_outline()
@export var outdoors := false

var _outline: MeshInstance3D


## The smallest of [param places] that holds [param point], or null.
static func holding(point: Vector3, places: Array[GreenroomPlace]) -> GreenroomPlace:
	var best: GreenroomPlace = null
	for place in places:
		var box := place.bounds()
		var holds := box.merge(AABB(box.position + Vector3.DOWN * SLACK, box.size)).has_point(point)
		if holds and (best == null or box.get_volume() < best.bounds().get_volume()):
			best = place
	return best


func _enter_tree() -> void:
	if Engine.is_editor_hint() and _outline == null:
		_add_outline()
	super()


func element() -> String:
	return "place"


func attributes(_places: Array[GreenroomPlace], _problems: Array[String]) -> Dictionary:
	return {
		"at": GreenroomXml.point(placement().origin),
		"size": GreenroomXml.size(bounds().size),
		"outdoors": GreenroomXml.flag(outdoors),
	}


func bounds() -> AABB:
	return placement() * AABB(Vector3(-size.x / 2, 0, -size.z / 2), size)


func _join() -> void:
	client.roll.count_place(id(), 1)


func _leave() -> void:
	client.roll.count_place(_enrolled_as, -1)


func _add_outline() -> void:
	var glass := StandardMaterial3D.new()
	glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	glass.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glass.albedo_color = Color(0.3, 0.9, 0.5, 0.1)
	_outline = MeshInstance3D.new()
	_outline.mesh = BoxMesh.new()
	_outline.material_override = glass
	add_child(_outline, false, INTERNAL_MODE_BACK)
	_fit_outline()


func _fit_outline() -> void:
	if _outline != null:
		(_outline.mesh as BoxMesh).size = size
		_outline.position.y = size.y / 2
