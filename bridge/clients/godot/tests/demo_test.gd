extends "res://tests/demo_suite.gd"
## The demo in a window, against the real server.

## An episode in which Wilf, left alone, reads the diary.
const SEED := "8"
const MARKUP := "[b]not bold[/b] 你好"
const ODD_STORY := """<scenario format="1" title="Odd">
  <place name="tower" at="0 0" size="4 4"/>
  <place name="moat" at="9 3" outdoors="true"/>
  <door name="gate" between="tower moat" closed="true"/>
  <mood name="smug" fades="10s" icon="no_such_icon"/>
  <character name="ulf" in="tower" plan="boast(ulf)" set="smug = 1"/>
  <character name="eel" in="moat"/>
  <behavior name="look_out" roles="me:character">
    <line by="me" for="2s">\\[b\\]not bold\\[/b\\] 你好</line>
    <cue name="camera" to="eel" for="4s"/>
  </behavior>
  <action name="boast" roles="me:character" behavior="look_out" effect="gate.closed = false"/>
  <plan name="boast" roles="me:character"><do action="boast(me)"/></plan>
</scenario>"""


func test_a_theft_changes_the_sitcom_and_replays() -> void:
	await start("sitcom", ["--seed", SEED])
	await play_to_end()
	var undisturbed := journal
	check(_has("done", "read_diary(wilf"), "left alone, Wilf reads the diary")
	check(not _has("started", "ask_bex(wilf") and not _has("started", "ask_gideon(wilf"), "no help")
	check_equal(undisturbed, _parse(["run", "sitcom", "--seed", SEED]), "the journal of `run`")

	var recording := scratch.path_join("theft.recording")
	await start("sitcom", ["--seed", SEED, "--record", recording])
	await advance(client, 5)
	await _steal_the_diary()
	await _watch_wilf_replan()
	await _put_the_diary_back()
	await play_to_end()
	check(journal[-1].ending is String, "the story has a named ending")
	check(str(journal[-1].ending).capitalize() in text_of("Hud/Captions"), "the ending is shown")
	check(journal[-2].text in text_of("Hud/Captions"), "the epilogue is shown")
	await save_frame("ending")

	var replayed := _parse(["replay", recording])
	check_equal(replayed, journal, "the replay is the journal that Godot received")
	check(replayed != undisturbed, "that comparison tells episodes apart")


func test_the_dinner_is_shown_to_its_end() -> void:
	await start("dinner", ["--seed", "3"])
	await play_until(func() -> bool: return stage.figures.nina.is_playing("say"), 0.5)
	await save_frame("dinner")
	check("Nina" in text_of("Hud/Subtitles"), "the speaker is named")
	var gap := (stage.figures.nina.position - stage.figures.theo.position).dot(camera.basis.x)
	check(absf(gap) > 0.6, "Theo does not hide her: he is %f to one side" % gap)
	await play_to_end()
	check("The End: Date" in text_of("Hud/Captions"), "the ending is shown")


func test_customs_is_played_from_the_menu() -> void:
	await start("customs", ["--seed", "2"])
	var menu := demo.get_node("Hud/Choices")
	var is_served := false
	while not client.has_ended:
		await advance(client, 3)
		if client.has_ended:
			break
		# The menu's own question is answered before this one.
		await client.value_of("now")
		await settle()
		for prefix: String in ["Search", "Fine", "Do"]:
			var found: Array = menu.buttons.keys().filter(
				func(text: String) -> bool: return text.begins_with(prefix)
			)
			if not found.is_empty():
				if prefix == "Fine" and not is_served:
					is_served = true
					await save_frame("customs")
				click(menu.buttons[found[0]].get_global_rect().get_center())
				break
	check(_has("started", "search(okoro") and _has("done", "fine(okoro"), "clicks are acts")
	check(journal[-1].ending in ["nose", "complaint"], "everyone has been fined")


func test_a_set_that_it_has_never_seen() -> void:
	await start(write_scratch("odd.xml", ODD_STORY))
	await advance(client, 1)
	await until(
		func() -> bool: return MARKUP in text_of("Hud/Subtitles"), "markup is shown as text"
	)
	check_equal(camera.subject, "ulf", "the camera is on the speaker")
	check(stage.doors.gate.closed and stage.figures.ulf.is_playing("say"), "the opening")
	await save_frame("odd")
	await advance(client, 4)
	check_equal(camera.subject, "eel", "the camera obeys its cue")
	var level := stage.figures.ulf.mood_level("smug", client.story_time)
	check(absf(level - await client.value_of("ulf.smug")) < 0.01, "the icon fades with the mood")
	await advance(client, 2)
	check(not stage.doors.gate.closed, "the gate opens")
	check_equal(text_of("Hud/Subtitles"), "", "the subtitle has gone")


func _steal_the_diary() -> void:
	press_tab()
	await save_frame("set")
	click(camera.unproject_position(stage.props.diary.middle()))
	press_tab()
	await advance(client, 1)
	check(_has("done", "take(player, diary)"), "a click takes the diary")
	await until(func() -> bool: return not stage.props.diary.visible, "the diary vanishes")


func _watch_wilf_replan() -> void:
	await play_until(_has.bind("failed", "read_diary(wilf"))
	check(_has("failed", "read_diary(wilf"), "Wilf misses the diary")
	check_equal(stage.figures.wilf.place, "bedroom", "where his figure is")
	var asks := func() -> bool:
		return _has("started", "ask_bex(wilf") or _has("started", "ask_gideon(wilf")
	await play_until(asks)
	check(asks.call() and not _has("done", "read_diary(wilf"), "he asks a friend instead")
	await save_frame("replan")


func _put_the_diary_back() -> void:
	click(hand.buttons.diary.get_global_rect().get_center())
	await advance(client, 1)
	check(stage.props.diary.is_loose() and stage.props.diary.visible, "the diary is back")
	check(hand.buttons.is_empty(), "its button has gone")


func _has(type: String, act: String) -> bool:
	return journal.any(
		func(entry: Dictionary) -> bool: return entry.type == type and entry.act.begins_with(act)
	)


func _parse(arguments: Array) -> Array:
	var lines := greenroom(arguments + ["--format", "jsonl"]).split("\n", false)
	return Array(lines).map(JSON.parse_string)
