extends "res://tests/suite.gd"
## The client against the real server: axes, each message, and launching.

const STORY := """<scenario format="1">
  <place name="yard" at="0 0" size="20 20"/>
  <mark name="post" in="yard" at="3 4" facing="90"/>
  <character name="ann" label="安 🎭" in="yard" at="0 0" facing="0" view="60"/>
  <character name="bo" in="yard" at="-5 0" plan="wave(bo)"/>
  <prop name="key" in="yard" at="1 1"/>
  <property name="luck" of="world" type="number"/>
  <behavior name="waving" roles="me:character">
    <parallel>
      <animate name="wave" for="5s"><signal name="midway"/></animate>
      <sequence><wait signal="midway"/><line by="me">Hello!</line></sequence>
    </parallel>
  </behavior>
  <action name="wave" roles="me:character" behavior="waving"/>
  <plan name="wave" roles="me:character"><do action="wave(me)"/></plan>
  <player may="take drop"/>
</scenario>"""

var _client: GreenroomClient


func test_a_point_and_a_quarter_turn_round_trip() -> void:
	var origin := Vector3(10, 1, 20)
	var welcome := await _serve(origin)
	var post := _thing(welcome, "post")
	check_near(GreenroomWire.vector(post.at), origin + Vector3(3, 0, -4), "north is -Z")
	check_near(GreenroomWire.vector(post.facing), Vector3.FORWARD, "90 degrees is north")
	check_near(GreenroomWire.vector(_thing(welcome, "ann").facing), Vector3.RIGHT, "0 is east")
	check_equal(_thing(welcome, "ann").label, "安 🎭", "the label")
	var at := origin + Vector3(3, 0, -3.45)
	_client.pose("ann", at, Vector3.RIGHT.rotated(Vector3.UP, PI / 2))
	await advance(_client, 0.1)
	var distance: float = await _client.value_of("distance(ann, post)")
	check(absf(distance - 0.55) < 0.002, "the story has her 0.55 from the post: %f" % distance)
	check_equal(await _client.value_of("sees(ann, post)"), true, "the post is ahead")
	check_equal(await _client.value_of("sees(ann, key)"), false, "the key is behind")
	var ann := _thing(await _save_and_load(), "ann")
	check_near(GreenroomWire.vector(ann.at), at, "the point comes back")
	check_near(GreenroomWire.vector(ann.facing), Vector3.FORWARD, "the turn comes back")


func test_messages_that_change_the_story() -> void:
	await _serve()
	var things := collect(_client.thing_spawned)
	var rulings := collect(_client.ruled)
	_client.set_fact("world.luck = 0.55")
	_client.spawn("cy", "ann", "yard")
	_client.happened("take(ann, key)")
	await advance(_client, 0.1)
	check(is_equal_approx(await _client.value_of("world.luck"), 0.55), "the fact is set")
	check_equal(things[0].name, "cy", "the newcomer")
	check_equal(await _client.value_of("key.holder"), "ann", "what happened")
	var id := _client.attempt("drop(player, key)")
	_client.remove("cy")
	await advance(_client, 0.1)
	check_equal([rulings[0][0], rulings[0][2]], [id, false], "the ruling")
	check_equal(await _client.value_of("cy.place"), null, "the newcomer has left")
	var welcomes := collect(_client.welcomed)
	_client.restart(12)
	await until_size(welcomes, 1, "the restart")
	check_equal(welcomes[0].seed, 12, "the new seed")


func test_messages_about_cues() -> void:
	await _serve()
	var cues := collect(_client.cued)
	var cancels := collect(_client.cancelled)
	var journal := collect(_client.journaled)
	_client.can(["animate", "senses"])
	_client.sense("ann", "bo", true, false)
	_client.pose_in("ann", "yard")
	await advance(_client, 0.5)
	check_equal(await _client.value_of("sees(ann, bo)"), true, "she sees what she is told of")
	_client.hold("bo")
	await advance(_client, 0.5)
	check_equal(cancels, [[cues[-1].id, "bo"]], "a hold cancels the cue")
	_client.release("bo")
	_client.pause()
	_client.resume()
	await advance(_client, 0.5)
	var wave: GreenroomCue = cues[-1]
	check_equal(wave.kind, "animate", "the last cue before the signal")
	_client.signal_cue(wave.id, "midway")
	await advance(_client, 0.5)
	check_equal(cues[-1].text("text"), "Hello!", "the signal lets the tree go on")
	_client.failed(wave.id, '袖 \u000b\u0001 \\v "🎭"')
	await advance(_client, 0.5)
	var failures := journal.filter(func(entry: Dictionary) -> bool: return entry.type == "failed")
	check('袖 \u000b\u0001 \\v "🎭"' in failures[0].why, "the reason is kept: " + failures[0].why)


func test_asking_what_the_player_can_do() -> void:
	await _serve()
	var answers := collect(_client.answered)
	var id := _client.ask_acts("key")
	await until_size(answers, 1, "an answer")
	check_equal([answers[0][0], answers[0][1].acts], [id, ["take(player, key)"]], "the acts")


func test_the_free_clock_and_a_token() -> void:
	_client = GreenroomClient.new()
	_client.token = "sesame"
	await launch(_client, _client, write_scratch("yard.xml", STORY))
	await until(func() -> bool: return _client.story_time > 0, "time passes with no tick")
	var stranger := GreenroomClient.new()
	stranger.port = _client.port
	stranger.token = "barley"
	stranger.watch = true
	var errors := collect(stranger.errored)
	root.add_child(stranger)
	await until_size(errors, 1, "the wrong token is refused")
	check(errors[0][2] and not stranger.is_live, "the refusal is fatal")
	stranger.token = "sesame"
	stranger.open()
	await until(func() -> bool: return stranger.is_live, "the right token may watch")


func test_with_no_engine_a_game_that_plays_keeps_the_clock() -> void:
	var guest := GreenroomClient.new()
	guest.clock = GreenroomClient.Clock.LOCKSTEP
	guest.plays = ["wren"]
	await launch(guest, guest, "mutiny")
	await until(func() -> bool: return guest.story_time > 0.2, "the story moves")


func test_a_scenario_that_does_not_load_is_reported() -> void:
	_client = GreenroomClient.new()
	_client.program = program
	_client.scenario = write_scratch("wrong.xml", '<scenario format="1"><plase/></scenario>')
	var errors := collect(_client.errored)
	root.add_child(_client)
	await until_size(errors, 1, "the failure is reported")
	check("plase" in errors[0][1], "it has the diagnostic: " + errors[0][1])


func test_the_server_saves_and_stops_when_the_game_is_killed() -> void:
	var project := ProjectSettings.globalize_path("res://")
	var engine := OS.get_environment("GODOT")
	OS.create_process(engine, ["--headless", "--path", project, "-s", "tests/doomed.gd"])
	var save := scratch.path_join("orphan.json")
	await until(func() -> bool: return FileAccess.file_exists(save), "the server saves")
	var rest := greenroom(["run", "dinner", "--load", save, "--format", "jsonl"])
	check('"ending":"date"' in rest and '"t":0.0' not in rest, "the save is of a story under way")


func _serve(origin := Vector3.ZERO) -> Dictionary:
	_client = GreenroomClient.new()
	_client.clock = GreenroomClient.Clock.MANUAL
	_client.origin = origin
	return await launch(_client, _client, write_scratch("yard.xml", STORY))


func _save_and_load() -> Dictionary:
	var saves := collect(_client.saved)
	var welcomes := collect(_client.welcomed)
	_client.save()
	await until_size(saves, 1, "a save")
	_client.load_save(saves[0][1])
	await until_size(welcomes, 1, "a new welcome")
	return welcomes[0]


func _thing(welcome: Dictionary, id: String) -> Dictionary:
	return welcome.things.filter(func(thing: Dictionary) -> bool: return thing.name == id)[0]
