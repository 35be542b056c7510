extends Camera3D
## Follows the hero from above.

const OFFSET := Vector3(0, 14.5, 12.6)

@export var hero: Node3D


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _process(delta: float) -> void:
	var goal := hero.position + OFFSET
	position = goal if position.distance_to(goal) > 6 else position.lerp(goal, minf(6 * delta, 1))
