extends "res://tests/depot_suite.gd"
## The player's tag, the spawner, and the dead.

const SLOT := "user://cast.save"


func test_an_act_waits_for_the_player_and_never_moves_them() -> void:
	await start()
	var summons := collect(depot.ida.get_node("Tag").summoned)
	var before := depot.ida.transform
	client.attempt("greet(ida, cook)")
	await play(client, 20)
	check(depot.ida.transform.is_equal_approx(before), "she has not been moved or turned")
	check(not summons.is_empty() and entries("started", "greet").is_empty(), "the act waits")
	check_equal(await client.value_of("ida.place"), "yard", "where the story has her")
	depot.ida.position = Vector3(11.5, 0, 2)
	await until_entry("done", "greet(ida, cook)")
	check_near(depot.ida.position, Vector3(11.5, 0, 2), "she is where the game put her")
	check(absf(await client.value_of("distance(ida, cook)") - 2.5) < 0.01, "so says the story")


func test_the_players_next_attempt_drops_one_that_is_waiting_for_them() -> void:
	await start()
	client.hold("porter")
	client.spawn("near", "cook", "yard", "", "", Vector3(5, 0, 7))
	client.attempt("greet(ida, cook)")
	await until(depot.ida.get_node("Tag").is_summoned, "she is summoned")
	client.attempt("greet(ida, near)")
	await play(client, 3)
	check_equal(entries("done", "greet").size(), 1, "the greetings that are done")
	check_equal(entries("cancelled", "greet(ida, cook)").size(), 1, "those that are dropped")


func test_the_player_is_put_back_out_of_a_shut_room_and_moved_by_an_effect() -> void:
	await start()
	depot.ida.position = Vector3(12, 0, -3)
	await until_entry("done", "go(ida, hall)")
	depot.ida.position = Vector3(12, 0, -6)
	await play(client, 1)
	check(client.state.is_inside("hall", depot.ida.position), "the hatch is shut")
	client.set_fact("ida.place = pit")
	await play(client, 1)
	check(client.state.is_inside("pit", depot.ida.position), "she is in the pit")


func test_each_who_is_spawned_has_a_body_and_a_name_until_they_leave() -> void:
	await start()
	var labels := ["Mary-Ann O'Brien", "José [me] {a|b}"]
	for index in 2:
		client.spawn(
			"guest_%d" % index, "guest", "yard", labels[index], "she", Vector3(index, 0, 5)
		)
	await until(func() -> bool: return depot.spawner.get_child_count() == 2, "both have bodies")
	for index in 2:
		var body := depot.spawner.body_of("guest_%d" % index)
		check_equal(body.get_node("Tag").story_label, labels[index], "the label")
		check_near(body.position, Vector3(index, 0, 5), "where they enter", 0.1)
	var renamings := collect(depot.spawner.body_of("guest_0").get_node("Tag").relabelled)
	client.relabel("guest_0", "Molly")
	await until(func() -> bool: return renamings == ["Molly"], "she has another name")
	client.remove("guest_0")
	client.remove("guest_1", true)
	await play(client, 1)
	check_equal(depot.spawner.get_child_count(), 0, "the bodies that are left")
	client.spawn("guest_1", "guest", "hall")
	await until_entry("done", "go(guest_1, yard)")
	check(depot.spawner.body_of("guest_1").position.x < 8, "one of the same name walks")


func test_one_who_cannot_be_forgotten_goes_on() -> void:
	await start()
	await play(client, 1)
	client.remove("porter", true)
	await until_size(errors, 1, "the story refuses")
	errors.clear()
	await until_entry("done", "work(porter, urn)")
	check(depot.porter.visible and depot.porter.position.x > 11, "he is seen at the urn")


func test_the_spawner_stands_in_only_while_a_level_has_no_tag() -> void:
	await start(true)
	depot.spawner.scenes["Porter"] = Depot.scene_of(Depot.person("Spare", GreenroomWalker.new()))
	await play(client, 1)
	check(depot.spawner.body_of("porter") == null, "he has a tag already")
	depot.remove_child(depot.porter)
	depot.pit.free()
	await until_entry("done", "work(porter, urn)")
	check(depot.spawner.body_of("porter").position.x > 11, "his stand-in is at the urn")
	await until_entry("done", "work(porter, heap)")
	check(depot.spawner.body_of("porter") == null, "he has no body where there is no level")
	await until(func() -> bool: return depot.spawner.body_of("porter") != null, "he is back")
	depot.add_child(depot.porter)
	await until_entry("done", "work(porter, urn)")
	check(depot.spawner.body_of("porter") == null and depot.porter.position.x > 11, "his own")


func test_bodies_come_and_go_with_saves_from_before_and_after_a_spawn() -> void:
	await start()
	await client.save_game(SLOT + "1")
	client.spawn("late", "guest", "yard")
	await play(client, 2)
	var was_at := depot.spawner.body_of("late").position
	await client.save_game(SLOT + "2")
	await play(client, 2)
	await client.load_game(SLOT + "1")
	check(depot.spawner.body_of("late") == null, "he is not in the earlier save")
	await play(client, 1)
	await client.load_game(SLOT + "2")
	check_near(depot.spawner.body_of("late").position, was_at, "where he is in the later", 0.2)
	await client.load_game(SLOT + "1")
	depot.spawner.scenes.clear()
	await client.load_game(SLOT + "2")
	await until_entry("done", "work(late, urn)")
	check_equal(entries("hindered", "late"), [], "with no body, the built-in stage walks him")


func test_the_dead_stay_down_after_a_load_and_rise_in_an_earlier_save() -> void:
	await start()
	var tag: GreenroomWalker = depot.porter.get_node("Tag")
	var changes := collect(tag.inert_changed)
	await play(client, 1)
	await client.save_game(SLOT + "1")
	client.set_fact("porter.inert = true")
	await play(client, 1)
	var grave := depot.porter.position
	await client.save_game(SLOT + "2")
	await client.load_game(SLOT + "1")
	await until(tag.is_walking, "he lives in the earlier save")
	await client.load_game(SLOT + "2")
	await play(client, 15)
	check_equal(changes, [true, false, true], "what his tag has said")
	check(depot.porter.visible, "he can be seen")
	check_near(depot.porter.position, grave, "where he lies", 0.1)
	var late := Depot.person("porter", GreenroomCharacter.new())
	late.get_node("Tag").story_name = "porter"
	depot.add_child(late)
	check(late.get_node("Tag").is_inert, "a tag that loads late knows")
