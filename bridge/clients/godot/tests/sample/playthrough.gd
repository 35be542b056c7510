class_name Playthrough
extends "res://tests/suite.gd"
## Plays the sample to an ending with the keys and buttons that a player has. As the main loop of
## the exported game, it is given the main scene. On a display, it leaves frames in SCRATCH.

const NAME := "Zoë [b]{x|y}"
const BORDER := 24.0
const MOVES: Array[StringName] = [&"left", &"right", &"up", &"down"]

var _game: Node3D
var _client: GreenroomClient
var _hero: Node3D
var _spawner: GreenroomSpawner
var _journal: Array
var _errors: Array


func test_the_game_is_played_to_its_end() -> void:
	RenderingServer.render_loop_enabled = false
	if current_scene == null:
		change_scene_to_file("res://game.tscn")
		await scene_changed
	_game = current_scene
	_client = _game.get_node("Client")
	_hero = _game.get_node("Hero")
	_spawner = _game.get_node("Spawner")
	_journal = collect(_client.journaled)
	_errors = collect(_client.errored)
	await _name_the_hero()
	await _talk_and_find_no_credit()
	await _pick_apples_and_buy_a_cudgel()
	await _save_in_mid_brawl_and_lose_and_load()
	await _kill_and_see_that_a_load_leaves_him_dead()
	await _cross()


func _name_the_hero() -> void:
	await until(func() -> bool: return _button("Begin") != null, "the title is shown")
	check(_client.is_in_process(), "the story is played in process")
	_game.find_children("*", "LineEdit", true, false)[0].text = NAME
	await _shoot("title")
	await _press("Begin")
	await _until_shown("Coins  4")
	await until(func() -> bool: return _hero.tag.story_label == NAME, "the hero has a name")
	check_equal(_game.get_node("Levels").loaded.keys(), ["village"], "the levels at the start")


func _talk_and_find_no_credit() -> void:
	await _use("ask_maud(hero)", "maud")
	await _until_shown("You'll be for the ferry, %s." % NAME)
	await _press("What is wrong")
	await until(func() -> bool: return _button("Where do I") != null, "a topic has opened")
	await _until_shown("he wants twenty coins")
	await _shoot("village")
	await _save()
	await _load()
	await _press("Where do I")
	await _until_shown("You have 4?")
	await _press("Good day")
	await _until_done("ask_maud(hero)")
	await _use("shop", "odo")
	await _press("A cudgel")
	await _until_shown("no credit")
	check_equal(await _client.value_of("hero.coins"), 4.0, "the coins after a refusal")
	await _press("Leave")


func _pick_apples_and_buy_a_cudgel() -> void:
	await _walk_to(Vector3(21, 0, 0))
	for tree: String in ["pippin", "russet"]:
		await _use("pick(hero, %s)" % tree, tree)
		await _until_done("pick(hero, %s)" % tree)
	await _shoot("orchard")
	await _walk_to(Vector3(27, 0, 0))
	await _use("shop", "odo")
	var opened_at := _client.story_time
	await _press("Sell apples")
	await _until_shown("Coins  12")
	await _press("A cudgel")
	await _until_shown("Coins  2")
	await _shoot("shop")
	check(_client.story_time - opened_at < 0.1, "the story stood still in the shop")
	await _press("Leave")


func _save_in_mid_brawl_and_lose_and_load() -> void:
	await _walk_to(Vector3(30, 0, 0))
	await _use("parley(hero)", "garrick")
	await until(func() -> bool: return _button("Put up") != null, "Garrick names his price")
	check(_button("Pay") == null, "one who is poor cannot pay")
	await _shoot("choice")
	await _press("Put up")
	await _until_shown("Garrick  8 of 8")
	var saved_at := _hero.position
	await _save()
	await _until_done("rout")
	await _until_shown("Coins  0")
	await _walk_to(Vector3(21, 0, 0))
	await _walk_to(Vector3(0, 0, 2))
	check(not _game.get_node("Levels").loaded.has("river"), "the river is unloaded")
	await _load()
	check_near(_hero.position, saved_at, "the hero is back", 0.1)
	for text: String in ["Coins  2", "Health  5 of 5", "Garrick  8 of 8"]:
		await _until_shown(text)


func _kill_and_see_that_a_load_leaves_him_dead() -> void:
	Input.action_press("strike")
	await _until_shown("Garrick  4 of 8")
	await _shoot("brawl")
	await _press("Finish him")
	Input.action_release("strike")
	await until(func() -> bool: return _tag_of("garrick").is_inert, "Garrick is dead")
	var grave := _tag_of("garrick").global_position
	await _save()
	await _walk_to(Vector3(21, 0, 0))
	await _walk_to(Vector3(0, 0, 2))
	check(_spawner.body_of("garrick") == null, "his body has gone with its level")
	await _load()
	_journal.clear()
	await _walk_to(Vector3(43, 0, 4))
	await until(func() -> bool: return _has("started", "mourn("), "Anselm comes to mourn")
	await _shoot("death")
	check(_tag_of("garrick").is_inert, "he is dead after the load")
	check_near(_tag_of("garrick").global_position, grave, "where he lies", 0.15)
	check_near(_tag_of("anselm").global_position, grave, "where Anselm stands", 3.0)
	await _until_done("depart(")
	var gone: String = _journal.filter(_is_entry.bind("done", "depart("))[0].who
	check(_client.state.thing(gone).is_empty(), "a traveller who has left is forgotten")


func _cross() -> void:
	await _use("cross(hero)", "wren")
	await _until_shown("Wren rows %s over without a word" % NAME)
	await _until_shown("The End")
	check_equal([_journal[-1].ending, _errors], ["blood", []], "the ending and the errors")


func _tag_of(who: String) -> GreenroomWalker:
	return _spawner.body_of(who).get_node("Tag")


func _save() -> void:
	_tap("ui_cancel")
	await _press("Save")
	await _until_shown("Saved.")
	await _press("Go on")


func _load() -> void:
	_tap("ui_cancel")
	await _press("Load")
	await until(func() -> bool: return not paused, "the game is loaded")


## Goes up to something until the Use key would do [param act], and presses it.
func _use(act: String, thing: String) -> void:
	var is_offered := func() -> bool:
		_steer(GreenroomWire.vector(_client.state.thing(thing).at))
		return _game.get_node("Hud/Talk").act == act
	await until(is_offered, "the hero can " + act)
	MOVES.map(Input.action_release)
	_tap("use")


func _walk_to(point: Vector3) -> void:
	await until(func() -> bool: return _steer(point) < 0.5, "the hero is at %s" % point)
	MOVES.map(Input.action_release)


## Holds the keys that lead to a point, and returns how far off it is.
func _steer(point: Vector3) -> float:
	var map := _hero.get_world_3d().navigation_map
	var way := Vector3.ZERO
	if NavigationServer3D.map_get_iteration_id(map) > 0:
		for corner in NavigationServer3D.map_get_path(map, _hero.position, point, true):
			way = (corner - _hero.position) * Vector3(1, 0, 1)
			if way.length() > 0.4:
				break
	# Between the levels' meshes, a new path would lead back to the start of their link.
	if absf(_hero.position.x - BORDER) < 2 and absf(point.x - BORDER) > 2:
		way = Vector3(signf(point.x - BORDER), 0, 0)
	# The swerve takes the hero round anyone who stands in the way.
	way = way.normalized().rotated(Vector3.UP, 0.6 if _hero.is_on_wall() else 0.0)
	var strengths: Array[float] = [-way.x, way.x, -way.z, way.z]
	for index in MOVES.size():
		Input.action_press(MOVES[index], maxf(strengths[index], 0))
	return _hero.position.distance_to(point)


func _tap(action: StringName) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		root.push_input(event)


func _press(text: String) -> void:
	await until(func() -> bool: return _button(text) != null, "there is a button: " + text)
	_button(text).pressed.emit()


func _button(text: String) -> Button:
	return _showing("Button", text)


func _until_shown(text: String) -> void:
	await until(func() -> bool: return _showing("Label", text) != null, "this is shown: " + text)


func _showing(type: String, text: String) -> Control:
	for control in _game.get_node("Hud").find_children("*", type, true, false):
		if control.is_visible_in_tree() and text in control.text:
			return control
	return null


func _until_done(act: String) -> void:
	await until(_has.bind("done", act), act + " is done")


func _has(type: String, act: String) -> bool:
	return _journal.any(_is_entry.bind(type, act))


func _is_entry(entry: Dictionary, type: String, act: String) -> bool:
	return entry.type == type and entry.act.begins_with(act)


func _shoot(frame_name: String) -> void:
	if DisplayServer.get_name() != "headless":
		await process_frame
		RenderingServer.force_draw()
		root.get_texture().get_image().save_png(scratch.path_join("sample_%s.png" % frame_name))
