extends Node3D
## How a character looks and moves: their colours, their name, their gait and their fall.

const COATS := {
	"hero": Color("3f78c9"),
	"odo": Color("d99a2b"),
	"maud": Color("b8527a"),
	"wren": Color("2f9c94"),
	"garrick": Color("8c2f2a"),
	"anselm": Color("7a6650"),
}

@export var tag: GreenroomCharacter

var _cloth := StandardMaterial3D.new()
var _colour: Color
var _was_at := Vector3.ZERO
var _stride := 0.0

@onready var _pose: Node3D = $Pose
@onready var _arm: Node3D = $Pose/Arm
@onready var _name: Label3D = $Name


func _ready() -> void:
	_colour = COATS.get(tag.id(), Color.from_hsv(tag.id().hash() % 7 / 7.0, 0.3, 0.75))
	_cloth.albedo_color = _colour
	for part: String in ["Coat", "Hat", "Sleeve", "Arm/Sleeve"]:
		_pose.get_node(part).material_override = _cloth
	if tag.id() == "garrick":
		scale *= 1.25
	tag.relabelled.connect(_name.set_text)
	tag.inert_changed.connect(_on_inert_changed)
	tag.cued.connect(_on_cued)


func _physics_process(_delta: float) -> void:
	var step := global_position.distance_to(_was_at)
	_was_at = global_position
	if not tag.is_inert:
		_stride = _stride + step * 5 if step > 0.002 else 0.0
		_pose.position.y = absf(sin(_stride)) * 0.08
		_pose.rotation.z = sin(_stride) * 0.07


## Draws the arm back for so long, and then strikes.
func swing(wind_up: float) -> void:
	var tween := create_tween()
	tween.tween_property(_arm, "rotation:x", -3.3, wind_up)
	tween.tween_property(_arm, "rotation:x", -1.0, 0.08)
	tween.tween_property(_arm, "rotation:x", 0.0, 0.3)


func flinch() -> void:
	create_tween().tween_property(_cloth, "albedo_color", _colour, 0.3).from(Color.WHITE)


func _on_inert_changed(is_inert: bool) -> void:
	_pose.rotation = Vector3(-PI / 2 if is_inert else 0.0, 0, 0)
	_pose.position.y = 0.3 if is_inert else 0.0
	_name.visible = not is_inert
	(tag.body() as CharacterBody3D).collision_layer = 0 if is_inert else 2


func _on_cued(cue: GreenroomCue) -> void:
	if cue.kind == "animate":
		var tween := create_tween().set_loops(clampi(int(cue.seconds), 1, 3))
		tween.tween_property(_arm, "rotation:x", -1.2, 0.4)
		tween.tween_property(_arm, "rotation:x", 0.0, 0.4)
