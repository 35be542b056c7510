extends DirectionalLight3D
## The sun, the moon and the lanterns, by the story's clock.

const DAY := Color(1, 0.95, 0.84)
const NIGHT := Color(0.45, 0.55, 1)
const SECONDS_A_DAY := 86400.0


func _ready() -> void:
	GreenroomFact.follow(self, "clock", _on_clock_changed)


func _on_clock_changed(seconds: float) -> void:
	var day := smoothstep(-0.35, 0.25, -cos(TAU * seconds / SECONDS_A_DAY))
	light_color = NIGHT.lerp(DAY, day)
	light_energy = lerpf(0.16, 0.42, day)
	get_world_3d().environment.ambient_light_energy = lerpf(0.14, 0.36, day)
	get_tree().set_group(&"lanterns", "light_energy", 1.6 * (1 - day))
