extends CharacterBody3D
## The player's body. Its tag tells the story where it is, so nothing here does.

signal swung

const SPEED := 4.5
const SWING_SECONDS := 0.55

var is_fighting := false

var _until_swing := 0.0

@onready var tag: GreenroomPlayer = $Tag


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("left", "right", "up", "down")
	velocity = Vector3(stick.x, 0, stick.y) * SPEED
	tag.turn_to(velocity, 14 * delta)
	move_and_slide()
	position.y = 0
	_until_swing -= delta
	if is_fighting and _until_swing <= 0 and Input.is_action_pressed("strike"):
		_until_swing = SWING_SECONDS
		$Figure.swing(0.08)
		swung.emit()
