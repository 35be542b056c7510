extends "res://tests/suite.gd"
## Has Godot compile every script, including those that no other suite loads.


func test_every_script_compiles() -> void:
	var paths := _scripts_under("res://")
	check("res://addons/greenroom/plugin.gd" in paths, "the search reaches the add-on")
	for path in paths:
		var script: GDScript = load(path)
		check(script != null and (script.can_instantiate() or script.is_abstract()), path)


func _scripts_under(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return paths
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if not FileAccess.file_exists(folder.path_join(inner).path_join("project.godot")):
			paths.append_array(_scripts_under(folder.path_join(inner)))
	return paths
