extends "res://tests/depot_suite.gd"
## Walkers in a messy game: crowds, things in the way, and levels that come and go.


func test_a_routine_goes_on_while_its_level_is_unloaded_and_is_walked_when_it_is_back() -> void:
	await start()
	client.hold("porter")
	await play(client, 1)
	depot.pit.queue_free()
	await play(client, 30)
	check(await client.value_of("digger.loads") >= 3, "the digger has worked meanwhile")
	depot.load_pit()
	var digger: GreenroomWalker = depot.pit.get_node("digger/Tag")
	check_near(digger.global_position, _story_point("digger"), "where she appears")
	await until(digger.is_walking, "she walks")
	await until_entry("done", "work(digger, seam)")
	check_near(digger.global_position, Vector3(-18, 0, -3), "she has got to the seam", 1.0)


func test_a_walker_who_is_tagged_in_mid_walk_goes_on_at_once_with_no_jump() -> void:
	await start()
	client.spawn("late", "runner", "yard", "", "", Vector3(-5, 0, 6), "errand = north")
	depot.spawner.scenes.clear()
	await play(client, 3)
	var body := Depot.person("late", GreenroomWalker.new())
	depot.add_child(body)
	var began := body.position
	check(began.z < 3, "the built-in stage has brought him so far")
	await play(client, 1)
	check(body.position.z < began.z - 1, "he has walked on")
	check_near(_story_point("late"), body.position, "where the story has him", 0.3)


func test_a_door_and_a_held_prop_that_load_late_are_as_the_story_has_them() -> void:
	await start()
	client.set_fact("hatch.closed = false; torch.holder = porter")
	await play(client, 0.5)
	var door := GreenroomDoor.new()
	door.name = "Hatch"
	door.closed = true
	var torch := Node3D.new()
	var tag := GreenroomProp.new()
	tag.story_name = "torch"
	torch.add_child(tag)
	[door, torch].map(depot.add_child)
	check_equal([door.closed, tag.holder], [false, "porter"], "the door, and the holder")
	await play(client, 0.5)
	check_near(torch.position, depot.porter.get_node("Tag").hand_position(), "the torch", 0.1)


func test_eight_come_and_go_by_one_doorway_and_round_a_fountain() -> void:
	await start()
	var goals := []
	client.cued.connect(
		func(cue: GreenroomCue) -> void:
			if cue.kind == "walk" and cue.to == "yard":
				goals.append(Vector2(cue.path()[-1].x, cue.path()[-1].z))
	)
	for index in 8:
		client.spawn("guest_%d" % index, "guest", "yard", "", "", Vector3(index - 4, 0, 5))
	for index in 8:
		var has_made_rounds := func() -> bool:
			return entries("done", "go(guest_%d" % index).size() >= 3
		await until(has_made_rounds, "guest %d has made three rounds" % index)
	check(goals.any(Depot.FOUNTAIN.grow(-0.5).has_point), "some were sent into the fountain")
	check_equal(entries("failed") + entries("stuck"), [], "the failures")


func test_two_who_meet_head_on_pass_without_touching() -> void:
	check(await _closest_pass(true) > 0.7, "with avoidance, they keep apart")
	depot.free()
	check(await _closest_pass(false) < 0.2, "without it, they walk through each other")


func test_a_walker_goes_round_the_player_who_stands_on_their_way() -> void:
	await start()
	depot.ida.collision_layer = 0
	depot.ida.position = Vector3(-5, 0, 0)
	client.spawn("one", "runner", "yard", "", "", Vector3(-5, 0, 6), "errand = north")
	check(await _least_gap(depot.ida, "one") > 0.7, "he leaves her room")
	check_equal(entries("hindered", "one"), [], "the hindrances")


func test_a_blocked_walk_fails_at_once_and_outlasts_all_its_tries() -> void:
	await start()
	var cart := Depot.block(depot, Depot.DOORWAY, Vector3(0.5, 4, 4))
	await until_entry("hindered", "porter")
	check("no way through" in entries("hindered")[0].why, "it was no time-out")
	await until_entry("failed", "porter")
	cart.free()
	await until_entry("done", "work(porter, urn)")


func test_one_who_is_pushed_through_the_floor_is_back_on_it_at_their_next_try() -> void:
	await start()
	await play(client, 1)
	depot.porter.position.y = -20
	await until_entry("done", "work(porter, urn)")
	check(depot.porter.position.y > -0.5, "he is on the floor: %s" % depot.porter.position)


func test_a_walker_crosses_from_one_levels_mesh_to_anothers() -> void:
	await start(true)
	await until_entry("done", "work(porter, heap)")
	check_near(depot.porter.position, Vector3(-12, 0, 3), "he is at the heap", 1.5)
	check_equal(entries("hindered"), [], "the hindrances")


func test_a_walker_goes_out_of_sight_into_a_level_that_is_not_loaded_and_comes_back() -> void:
	await start(true)
	depot.pit.free()
	var tag: GreenroomWalker = depot.porter.get_node("Tag")
	await until(func() -> bool: return not depot.porter.visible, "he is out of sight")
	check(absf(depot.porter.position.x + 8) < 0.5, "he vanished at the level's edge")
	await until_entry("done", "work(porter, heap)")
	await until(tag.is_walking, "he walks again")
	check(depot.porter.visible and depot.porter.position.x < -7, "he is back at the edge")
	await until_entry("done", "work(porter, urn)")
	check_equal(entries("hindered", "porter"), [], "the hindrances")


func test_a_level_may_be_unloaded_under_a_walker_and_loaded_round_him() -> void:
	await start(true)
	await until(func() -> bool: return depot.porter.position.x < -9.5, "he is in the pit")
	depot.pit.free()
	await until_entry("done", "work(porter, heap)")
	check(not depot.porter.visible and absf(depot.porter.position.y) < 0.1, "he has not fallen")
	depot.load_pit()
	await until(depot.porter.get_node("Tag").is_walking, "he walks again")
	check(depot.porter.visible and depot.porter.position.x < -9, "he is seen in the pit")
	await until_entry("done", "work(porter, urn)")


func test_a_way_to_another_level_is_exported_by_name() -> void:
	var game := Depot.new()
	var problems: Array[String] = []
	var home := game.get_child(1)
	check('<way between="yard pit"/>' in GreenroomExporter.to_xml(home, problems), "the way")
	check_equal(problems, [], "the problems")
	for node in home.get_children():
		if node is GreenroomWay:
			node.to = home.get_node("hall")
	GreenroomExporter.to_xml(home, problems)
	check("both To and Beyond" in "".join(problems), "it cannot lead to two places")
	game.free()


func test_one_who_is_removed_in_mid_walk_can_be_walked_through() -> void:
	await start()
	await play(client, 1)
	var beside := Transform3D(Basis(), depot.porter.position + Vector3(0, 0.05, -1))
	check(depot.ida.test_move(beside, Vector3.BACK * 2), "he is in the way at first")
	client.remove("porter")
	await play(client, 1)
	check(not depot.ida.test_move(beside, Vector3.BACK * 2), "he is not once he is removed")


func _closest_pass(avoids: bool) -> float:
	await start()
	depot.spawner.made.connect(
		func(body: CharacterBody3D, _thing: Dictionary) -> void:
			body.collision_mask = 1
			body.get_node("Tag").avoids = avoids
	)
	client.spawn("one", "runner", "yard", "", "", Vector3(-5, 0, 6), "errand = north")
	client.spawn("other", "runner", "yard", "", "", Vector3(-5, 0, -6), "errand = south")
	await play(client, 0.1)
	var gap := await _least_gap(depot.spawner.body_of("other"), "one")
	check_equal(entries("hindered"), [], "the hindrances")
	return gap


## How near a runner comes to a body on the way to their errand.
func _least_gap(body: Node3D, who: String) -> float:
	var gaps := []
	var has_arrived := func() -> bool:
		if depot.spawner.body_of(who) != null:
			gaps.append(body.position.distance_to(depot.spawner.body_of(who).position))
		return not entries("started", "work(" + who).is_empty()
	await until(has_arrived, who + " arrives")
	return gaps.min()


func _story_point(who: String) -> Vector3:
	return GreenroomWire.vector(client.state.thing(who).at)
