extends "res://tests/suite.gd"
## The example level: what its tags export, and how its walkers get about.

const LEVEL := preload("res://example/level.tscn")
const CRATES := Rect2(-0.1, -1.8, 1.2, 3.6)

var _level: Node3D
var _client: GreenroomClient
var _odile: GreenroomWalker


## These tests run as fast as they can, so the level waits while the server works on a tick.
func _process(_delta: float) -> bool:
	paused = is_instance_valid(_client) and _client.is_live and _client._awaiting_tick
	return false


func test_an_export_comes_back_as_it_was_placed() -> void:
	var level: Node3D = LEVEL.instantiate()
	level.transform = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(100.55, 2, -7))
	var mark: GreenroomMark = level.get_node("JettyEnd")
	mark.label = '<Pim\'s> "end" & 終 🎭'
	level.get_node("Odile/Walker").plan = ""
	var path := scratch.path_join("turned.xml")
	check_equal(GreenroomExporter.write(level, path), [], "problems")
	var client := GreenroomClient.new()
	var welcome := await launch(client, client, path)
	var found: Dictionary = client.state.thing(mark.id())
	check_equal(found.label, mark.label, "the label")
	check_near(GreenroomWire.vector(found.at), Vector3(97.55, 2, -3.5), "the point")
	check_near(GreenroomWire.vector(found.facing), Vector3.LEFT, "the facing")
	check_near(GreenroomWire.vector(welcome.places[0].size), Vector3(8, 3, 10), "the size")
	level.free()


func test_a_wrong_level_is_not_written() -> void:
	var level: Node3D = LEVEL.instantiate()
	level.get_node("Bell").position.x = 50
	level.get_node("ShedDoor").to = null
	level.get_node("JettyEnd").story_name = "Pim"
	level.get_node("Shed").story_name = "the shed"
	var path := scratch.path_join("never.xml")
	var problems := "\n".join(GreenroomExporter.write(level, path))
	for expected: String in ["bell is not", "shed_door needs", "named pim", '"the shed" is not']:
		check(expected in problems, "%s is among: %s" % [expected, problems])
	check(not FileAccess.file_exists(path), "there is no file")
	level.free()


func test_an_export_replaces_only_an_export_and_keeps_its_permissions() -> void:
	var level: Node3D = LEVEL.instantiate()
	var path := scratch.path_join("mine.xml")
	FileAccess.open(path, FileAccess.WRITE).store_string("<scenario/>")
	check("left alone" in "".join(GreenroomExporter.write(level, path)), "it is refused")
	check_equal(FileAccess.get_file_as_string(path), "<scenario/>", "the writer's file")
	FileAccess.open(path, FileAccess.WRITE).store_string(GreenroomExporter.HEAD)
	var private := FileAccess.UNIX_READ_OWNER | FileAccess.UNIX_WRITE_OWNER
	FileAccess.set_unix_permissions(path, private)
	var folder := DirAccess.open(scratch)
	var link := scratch.path_join("link.xml")
	folder.create_link(path, link)
	check_equal(GreenroomExporter.write(level, link), [], "problems")
	check("<place" in FileAccess.get_file_as_string(path), "the export is in the file")
	check_equal(FileAccess.get_unix_permissions(path), private, "the permissions")
	check(folder.is_link(link), "the link is still one")
	level.free()


func test_navigation_goes_round_the_crates_to_an_ending() -> void:
	await _start(LEVEL.instantiate())
	var endings := collect(_client.ended)
	var cues := collect(_odile.cued)
	var trail := PackedVector2Array()
	var traced := func() -> bool:
		trail.append(Vector2(_odile.global_position.x, _odile.global_position.z))
		return _client.has_ended
	await until(traced, "the story ends")
	check_equal(endings, ["ferry_home"], "the ending")
	var walk: GreenroomCue = cues.filter(_is_walk)[0]
	check(walk.report, "the story waited for the walker")
	var is_on_axis := func(point: Vector3) -> bool: return absf(point.z) < 1
	check(Array(walk.path()).all(is_on_axis), "the story's own path goes through the crates")
	check(not Array(trail).any(CRATES.has_point), "she never stands in the crates")
	check(Array(trail).any(func(at: Vector2) -> bool: return at.x > 6), "she enters the shed")
	var pim: GreenroomWalker = _level.get_node("Pim/Walker")
	check_near(pim.global_position, _level.get_node("JettyEnd").position, "Pim's mark", 0.3)
	check_near(_level.get_node("Bell").position, pim.hand_position(), "the bell", 0.1)
	check(_level.get_node("Hinge").rotation.y < -1, "the door has swung")


func test_a_cancelled_walk_stops_where_the_story_is_told() -> void:
	await _start(LEVEL.instantiate())
	await until(func() -> bool: return _odile.global_position.x > -0.5, "she is under way")
	var cancels := collect(_odile.cancelled)
	_client.hold("odile")
	await until_size(cancels, 1, "the walk is cancelled")
	var stopped := _odile.global_position
	var later := _client.story_time + 1
	await until(func() -> bool: return _client.story_time > later, "the story goes on")
	check_near(_odile.global_position, stopped, "she stands still")
	var apart := stopped.distance_to(_level.get_node("JettyEnd").position)
	var told: float = await _client.value_of("distance(odile, jetty_end)")
	check(absf(told - apart) < 0.02, "the story has her %f away, and the level %f" % [told, apart])
	_client.release("odile")
	await until(func() -> bool: return _odile.global_position.x > 2, "she walks on")


func test_a_walk_with_no_way_through_fails() -> void:
	var level: Node3D = LEVEL.instantiate()
	var barrier := BoxShape3D.new()
	barrier.size = Vector3(1, 3, 12)
	level.get_node("Navigation/Crates/Shape").shape = barrier
	var journal := collect(level.get_node("Client").journaled)
	await _start(level)
	await until(func() -> bool: return _client.has_ended, "the story ends")
	check_equal(journal[-1].ending, "no_way", "the ending")
	check("there is no way through" in JSON.stringify(journal), "the walker's reason is journaled")


func test_a_walker_who_is_blocked_says_so_at_once_and_goes_on_when_the_way_is_clear() -> void:
	await _start(LEVEL.instantiate())
	var journal := collect(_client.journaled)
	var cart := StaticBody3D.new()
	cart.add_child(_wall())
	cart.position = Vector3(2.5, 1, 0)
	_level.add_child(cart)
	var is_hindrance := func(entry: Dictionary) -> bool: return entry.type == "hindered"
	await until(func() -> bool: return journal.any(is_hindrance), "she is hindered")
	check("no way through" in journal.filter(is_hindrance)[0].why, "it was no time-out")
	cart.queue_free()
	await until(func() -> bool: return _client.has_ended, "the story ends")
	check_equal(journal[-1].ending, "ferry_home", "the ending")


func test_a_walker_squeezes_past_another_who_fills_the_way() -> void:
	var level: Node3D = LEVEL.instantiate()
	var pim: Node3D = level.get_node("Pim")
	var stout := StaticBody3D.new()
	stout.add_child(_wall())
	pim.get_node("Walker").story_name = "pim"
	pim.get_node("Walker").owner = null
	pim.get_node("Walker").reparent(stout, false)
	level.add_child(stout)
	await _start(level)
	var journal := collect(_client.journaled)
	stout.position = Vector3(2.5, 1, 0)
	await until(func() -> bool: return _odile.global_position.x > 4.5, "she is past")
	check(not "hindered" in JSON.stringify(journal), "her walk did not fail")
	check_equal(_odile.body().get_collision_exceptions().size(), 0, "those whom she passes through")


func test_tags_may_leave_and_come_back_and_the_story_goes_on_meanwhile() -> void:
	await _start(LEVEL.instantiate())
	var journal := collect(_client.journaled)
	var errors := collect(_client.errored)
	await until(func() -> bool: return _odile.global_position.x > -0.5, "she is under way")
	var door: GreenroomDoor = _level.get_node("ShedDoor")
	var bell: Node3D = _level.get_node("Bell")
	var away: Array[Node] = [door, bell, _odile.body()]
	away.map(_level.remove_child)
	var is_carrying := func() -> bool:
		var is_held: bool = _client.state.thing("bell").get("holder") == "odile"
		return is_held and _client.state.thing("odile").get("moving") == true
	await until(is_carrying, "the built-in stage has her fetch the bell")
	var cues := collect(_odile.cued)
	away.map(_level.add_child)
	check(not door.closed and _odile.global_position.x > 5, "they come back as the story has them")
	await until(_odile.is_walking, "she takes over her walk")
	check_near(cues[0].path()[0], _odile.global_position, "where it goes on from", 0.5)
	check_near(bell.position, _odile.hand_position(), "the bell", 0.2)
	await until(func() -> bool: return _client.has_ended, "the story ends")
	check_equal([journal[-1].ending, errors], ["ferry_home", []], "the ending and the errors")


func test_one_who_is_removed_is_in_nobodys_way_until_they_are_back() -> void:
	await _start(LEVEL.instantiate())
	var errors := collect(_client.errored)
	await until(_odile.is_walking, "she is under way")
	var shape: CollisionShape3D = _odile.body().find_children("*", "CollisionShape3D")[0]
	_client.remove("odile")
	await until(func() -> bool: return not _odile.body().visible, "she is hidden")
	check(shape.disabled, "her collider is off")
	_client.set_fact("odile.place = shed")
	await until(func() -> bool: return _odile.body().visible, "she is back")
	check_equal([shape.disabled, errors], [false, []], "her collider and the errors")


func test_a_plain_character_is_walked_by_the_story() -> void:
	var level: Node3D = LEVEL.instantiate()
	var pim := level.get_node("Pim/Walker")
	pim.set_script(GreenroomCharacter)
	await _start(level)
	var cues := collect(pim.cued)
	await until(func() -> bool: return _client.has_ended, "the story ends")
	check(not cues.filter(_is_walk)[0].report, "Odile's claim does not cover him")
	check_near(pim.global_position, level.get_node("JettyEnd").position, "Pim's mark", 0.3)


func test_the_readmes_first_steps() -> void:
	var scene := Node3D.new()
	var client := GreenroomClient.new()
	client.clock = GreenroomClient.Clock.MANUAL
	var theo := MeshInstance3D.new()
	theo.name = "Theo"
	theo.add_child(GreenroomCharacter.new())
	scene.add_child(theo)
	scene.add_child(client)
	await launch(scene, client, "dinner")
	var before := theo.position
	await advance(client, 2)
	check(theo.position.distance_to(before) > 1, "Theo walks")


func _start(level: Node3D) -> void:
	_level = level
	_client = level.get_node("Client")
	_odile = level.get_node("Odile/Walker")
	await launch(level, _client, _client.scenario)


## A shape as wide as the level.
func _wall() -> CollisionShape3D:
	var wall := CollisionShape3D.new()
	wall.shape = BoxShape3D.new()
	wall.shape.size = Vector3(0.5, 3, 12)
	return wall


func _is_walk(cue: GreenroomCue) -> bool:
	return cue.kind == "walk"
