extends Node3D
## A level. It is small enough to bake its navigation mesh as it loads.


func _ready() -> void:
	($Navigation as NavigationRegion3D).bake_navigation_mesh(false)
