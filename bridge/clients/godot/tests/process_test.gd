extends "res://tests/depot_suite.gd"
## A story in process: how it is found, what is awaited and followed, and saved games.

const SLOT := "user://slots/process.save"


func test_it_tells_the_story_that_the_command_does() -> void:
	var own := await _manual("sitcom", ["--seed", "8", "--stay"])
	var told := collect(own.journaled)
	check(own.is_in_process(), "it is in process")
	await advance(own, 600)
	await until(func() -> bool: return own.has_ended, "the story ends")
	var printed := greenroom(["run", "sitcom", "--seed", "8", "--format", "jsonl"])
	check_equal(told, Array(printed.split("\n", false)).map(JSON.parse_string), "the journal")


func test_a_game_outlasts_ten_minutes_and_can_start_again_after_an_ending() -> void:
	var endless := await _manual(Depot.STORY)
	await advance(endless, 700)
	check(endless.story_time > 699 and not endless.has_ended, "it plays on")
	var short := await _manual("dinner")
	await advance(short, 700)
	check(short.has_ended and short.is_live, "the story has ended, and is still there")
	check_equal((await short.reply(short.restart(5))).get("seed"), 5, "the next episode")


func test_a_folder_a_relative_path_and_a_pack_are_stories() -> void:
	DirAccess.make_dir_absolute(scratch.path_join("tale"))
	write_scratch("tale/scenario.xml", '<scenario format="1" title="Tale"/>')
	greenroom(["pack", "dinner", "--output", scratch.path_join("dinner.pack")])
	var titles := {
		scratch.path_join("tale"): "Tale",
		"tests/depot.xml": "Depot",
		scratch.path_join("dinner.pack"): "Dinner for Two",
	}
	for scenario: String in titles:
		var own := GreenroomClient.new()
		check_equal((await begin(own, own, scenario)).title, titles[scenario], scenario)
		await until(func() -> bool: return own.story_time > 0, "the free clock runs")


func test_what_cannot_be_played_is_a_fatal_error_that_says_why() -> void:
	var wrong := write_scratch("misspelt.xml", '<scenario format="1">\n  <plase/></scenario>')
	var cases := [
		[wrong, [], "misspelt.xml:2:"],
		["res://nowhere.xml", [], "no story at res://nowhere.xml"],
		["diner", [], "diner"],
		[write_scratch("torn.pack", "not a pack"), [], "pack"],
		["dinner", ["--language=xx"], "xx"],
	]
	for case: Array in cases:
		var own := GreenroomClient.new()
		own.scenario = case[0]
		own.serve_arguments = case[1]
		var said := collect(own.errored)
		root.add_child(own)
		await until_size(said, 1, "%s is refused" % case[0])
		check(said[0][2] and case[2] in said[0][1] and not own.is_live, "it says: " + said[0][1])


func test_an_argument_that_only_the_command_has_launches_it() -> void:
	var path := OS.get_environment("PATH")
	OS.set_environment("PATH", program.get_base_dir())
	var own := await _manual("dinner", ["--record", scratch.path_join("asked.recording")])
	check(not own.is_in_process(), "it is served")
	OS.set_environment("PATH", scratch)
	var said := collect(own.errored)
	own.open()
	await until_size(said, 1, "the command is missed")
	check("because serve_arguments has --record" in said[0][1], "it says: " + said[0][1])
	OS.set_environment("PATH", path)


func test_a_paused_shop_checks_each_purchase_and_reads_what_it_wrote() -> void:
	await start()
	paused = true
	var rulings := []
	for _purchase in 3:
		rulings.append((await client.reply(client.attempt("buy(ida)", true))).allowed)
	check_equal(rulings, [true, true, false], "the rulings")
	check_equal(await client.value_of("cook.loaves"), 1.0, "the stock")
	client.set_fact("ida.coins += 50")
	check_equal(await client.value_of("ida.coins"), 52.0, "the purse")
	check(client.story_time < 0.1, "no time has passed")
	paused = false


func test_a_wait_for_a_reply_always_ends() -> void:
	await start()
	check("nobody" in (await client.reply(client.ask("nobody.coins"))).message, "a wrong question")
	errors.clear()
	paused = true
	var attempt := client.attempt("buy(ida)")
	client.restart()
	check("loaded" in (await client.reply(attempt)).message, "an attempt that a load overtakes")
	attempt = client.attempt("buy(ida)")
	client.close.call_deferred()
	check("closed" in (await client.reply(attempt)).message, "one that the end does")
	check("no story" in (await client.save_game(SLOT)).problem, "a save with no story")
	paused = false


func test_a_fact_is_followed_across_loads_and_stories_while_it_is_in_the_tree() -> void:
	await start()
	client.close()
	var values := []
	var fact := GreenroomFact.follow(depot, "ida.coins", func(it: float) -> void: values.append(it))
	client.open()
	await until_size(values, 1, "the first value")
	await client.save_game(SLOT)
	client.set_fact("ida.coins = 1")
	await play(client, 0.2)
	await client.load_game(SLOT)
	await play(client, 0.2)
	var changes := collect(client.changed)
	depot.remove_child(fact)
	client.set_fact("ida.coins = 2")
	await play(client, 0.2)
	check_equal(changes, [], "what the story sends while it is out of the tree")
	depot.add_child(fact)
	await play(client, 0.2)
	client.open()
	await until_size(values, 5, "the value in a new story")
	fact.expression = "cook.loaves"
	await until_size(values, 6, "the value of another expression")
	check_equal(values, [12.0, 1.0, 12.0, 2.0, 12.0, 3.0], "the values")


func test_a_save_has_the_story_and_the_games_data_as_they_were_at_the_call() -> void:
	await start()
	await play(client, 2)
	var data := {"slot": 3, "camera": Vector3(1, 2, 3), "bag": ["绳"]}
	var expected := data.duplicate(true)
	depot.ida.position = Vector3(-3, 0, 6)
	client.set_fact("ida.coins = 40")
	data.bag.append.call_deferred("late")
	check_equal((await client.save_game(SLOT, data)).problem, "", "saving")
	depot.ida.position = Vector3(6, 0, 6)
	client.set_fact("ida.coins = 0")
	await play(client, 2)
	var loaded := await client.load_game(SLOT)
	check_equal([loaded.problem, loaded.data], ["", expected], "what is loaded")
	await play(client, 0.2)
	check_near(depot.ida.position, Vector3(-3, 0, 6), "the player")
	check_equal(await client.value_of("ida.coins"), 40.0, "the purse")


func test_a_paused_game_shows_what_it_has_changed_and_what_it_has_loaded() -> void:
	await start()
	await play(client, 1)
	var purse := []
	GreenroomFact.follow(depot, "ida.coins", purse.append)
	await until_size(purse, 1, "the purse is known")
	var answers := collect(client.answered)
	paused = true
	client.set_fact("ida.coins = 40")
	await until_size(purse, 2, "the purse is followed")
	client.set_fact("ida.coins = 55")
	client.relabel("ida", "Edda")
	depot.ida.position = Vector3(-3, 0, 6)
	client.save_game(SLOT, {"turn": 7})
	check_equal((await client.load_game(SLOT)).data, {"turn": 7}, "a load waits for a save")
	check_equal([purse[-1], client.state.thing("ida").label], [55.0, "Edda"], "what is on show")
	check_near(depot.ida.position, Vector3(-3, 0, 6), "the player")
	check_equal(answers, [], "the answers that the game is given")
	paused = false


func test_a_crash_at_any_step_of_saving_leaves_a_whole_save() -> void:
	await start()
	GreenroomSave.erase(SLOT)
	await client.save_game(SLOT, {"turn": 1})
	await client.save_game(SLOT, {"turn": 2})
	var whole := FileAccess.get_file_as_bytes(SLOT)
	_overwrite(SLOT + GreenroomSave.DRAFT, whole.slice(0, 100))
	check_equal(GreenroomSave.read(SLOT).data, {"turn": 2}, "with half a draft")
	for torn: PackedByteArray in [PackedByteArray(), whole.slice(0, -1), whole.slice(0, 20)]:
		_overwrite(SLOT, torn)
		var loaded := await client.load_game(SLOT)
		check_equal([loaded.data, loaded.warnings.size()], [{"turn": 1}, 1], "with a torn file")
	await client.save_game(SLOT, {"turn": 3})
	DirAccess.remove_absolute(SLOT)
	check_equal(GreenroomSave.read(SLOT).data, {"turn": 1}, "a torn file is never the backup")
	GreenroomSave.erase(SLOT)
	check("there is no" in GreenroomSave.read(SLOT).problem, "once it is erased")


func test_a_save_that_cannot_be_made_or_loaded_changes_nothing() -> void:
	await start()
	await client.save_game(SLOT, {"turn": 1})
	check("object" in (await client.save_game(SLOT, {"all": [depot]})).problem, "a node")
	check_equal(GreenroomSave.read(SLOT).data, {"turn": 1}, "the last save")
	DirAccess.make_dir_absolute(SLOT + GreenroomSave.DRAFT)
	check("cannot write" in (await client.save_game(SLOT)).problem, "a draft that cannot be made")
	DirAccess.remove_absolute(SLOT + GreenroomSave.DRAFT)
	var text := write_scratch("notes.txt", "not a save")
	check("no save" in (await client.load_game(text)).problem, "another file")
	await play(client, 1)
	var foreign := GreenroomSave.new()
	foreign.story = "{}"
	foreign.write(SLOT)
	check(not (await client.load_game(SLOT)).problem.is_empty(), "the story refuses it")
	errors.clear()
	await until_entry("done", "work(porter, urn)")
	check_equal(entries("hindered"), [], "a walk that was under way goes on")


func _manual(scenario: String, options := []) -> GreenroomClient:
	var own := GreenroomClient.new()
	own.clock = GreenroomClient.Clock.MANUAL
	await begin(own, own, scenario, options)
	return own


func _overwrite(path: String, bytes: PackedByteArray) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
