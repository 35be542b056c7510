extends "res://tests/suite.gd"
## Does to the sample, at random and for a story day, all that a messy game does. Once it is left
## in peace, everyone who lives must be about their routine. CHAOS_SEED chooses another day.

const DAY := 720.0
## Time enough for a failure to lapse, and for the longest round of a routine.
const PEACE := 330.0
const SLOT := "user://chaos.save"
## The acts that each must be seen to do.
const ROUTINES := {
	"odo": ["hawk"],
	"maud": ["pour", "draw_water"],
	"wren": ["mend", "watch_tide"],
	"anselm": ["pray", "bless"],
	"garrick": ["guard", "drink"],
}
const GATES: Array[Vector3] = [
	Vector3(-10, 0, 0), Vector3(10, 0, 0), Vector3(24, 0, 0), Vector3(35, 0, -6)
]
const MISCHIEF: Array[StringName] = [
	&"_toggle_level",
	&"_toggle_level",
	&"_toggle_cart",
	&"_toggle_hold",
	&"_spawn",
	&"_remove",
	&"_save",
	&"_load",
]

var _dice := RandomNumberGenerator.new()
var _game: Node3D
var _client: GreenroomClient
var _levels: Node
var _carts: Dictionary[Vector3, Node] = {}
var _done: Dictionary[StringName, int] = {}
var _held := {}
var _strays := 0


func test_after_a_day_of_chaos_everyone_is_about_their_routine() -> void:
	var chaos_seed := OS.get_environment("CHAOS_SEED")
	_dice.seed = 1 if chaos_seed.is_empty() else chaos_seed.to_int()
	await _open()
	var errors := collect(_client.errored)
	var journal := collect(_client.journaled)
	await _save()
	var played := 0.0
	while played < DAY:
		var mischief := MISCHIEF[_dice.randi() % MISCHIEF.size()]
		_done[mischief] = _done.get(mischief, 0) + 1
		await call(mischief)
		# Often the next comes in the same frame, or the one after.
		var pause: float = [0.0, 0.01, 1.0, 4.0, 10.0][_dice.randi() % 5]
		played += pause
		await play(_client, pause)
	check(_done.values().min() > 10 and _done.size() == 7, "all was tried often: %s" % _done)
	check(journal.any(_is_hindrance), "walks were hindered")
	_make_peace()
	var travellers := _travellers()
	journal.clear()
	for _minute in PEACE / 30:
		await play(_client, 30)
	check_equal(_idle(journal, travellers), [], "those who are not about their routine")
	check_equal(await _misplaced(), [], "those whose bodies are not where the story has them")
	check_equal(errors, [], "the errors")


func test_the_check_finds_one_who_is_stuck() -> void:
	await _open()
	var journal := collect(_client.journaled)
	_client.hold("odo")
	_client.hold("traveller_1")
	await play(_client, 30)
	var idle := _idle(journal, ["traveller_1"])
	check("odo" in idle and "traveller_1" in idle and "maud" not in idle, "the idle: %s" % [idle])
	_game.get_node("Spawner").body_of("odo").position.x += 5
	check_equal(await _misplaced(), ["odo"], "the misplaced")


func _open() -> void:
	Engine.physics_ticks_per_second = 30
	_game = load("res://game.tscn").instantiate()
	_client = _game.get_node("Client")
	_levels = _game.get_node("Levels")
	_game.get_node("Hud").free()
	await begin(_game, _client, _client.scenario)
	_levels.set_process(false)
	_levels.load_level("village")
	await play(_client, 0.1)


func _toggle_level() -> void:
	var level: String = _pick(_levels.SPANS.keys())
	if _levels.loaded.has(level):
		_levels.unload_level(level)
	else:
		_levels.load_level(level)


func _toggle_cart() -> void:
	var gate: Vector3 = _pick(GATES)
	if _carts.has(gate):
		_carts[gate].queue_free()
		_carts.erase(gate)
		return
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(0.6, 6, 7) if gate.z == 0 else Vector3(7, 6, 0.6)
	_carts[gate] = StaticBody3D.new()
	_carts[gate].add_child(shape)
	_carts[gate].position = gate
	_game.add_child(_carts[gate])


func _toggle_hold() -> void:
	var who: String = _pick(ROUTINES.keys())
	if _held.erase(who):
		_client.release(who)
	else:
		_held[who] = true
		_client.hold(who)


## Names come round again, so that a new stray may have the name of one who was forgotten.
func _spawn() -> void:
	_strays += 1
	var who := "stray_%d" % (_strays % 6)
	if _client.state.thing(who).is_empty():
		_client.spawn(who, "wayfarer", _pick(["road", "green", "lane", "bank", "orchard"]))


func _remove() -> void:
	var travellers := _travellers()
	if not travellers.is_empty():
		_client.remove(_pick(travellers), _dice.randf() < 0.8)


func _save() -> void:
	var data := {"travellers": _game.get_node("Travellers").count}
	check_equal((await _client.save_game(SLOT, data)).problem, "", "saving")


func _load() -> void:
	var loaded := await _client.load_game(SLOT)
	check_equal([loaded.problem, loaded.warnings], ["", PackedStringArray()], "loading")
	_game.get_node("Travellers").count = loaded.data.travellers
	_held.clear()


func _make_peace() -> void:
	for cart: Node in _carts.values():
		cart.queue_free()
	_held.keys().map(_client.release)
	_levels.SPANS.keys().map(_levels.load_level)


func _travellers() -> Array:
	var is_traveller := func(thing: Dictionary) -> bool:
		return thing.kind == "traveller" and thing.get("place") != null
	var name_of := func(thing: Dictionary) -> String: return thing.name
	return _client.state.things().filter(is_traveller).map(name_of)


## Those who have not done each act of their routine, and the travellers who have not left.
func _idle(journal: Array, travellers: Array) -> Array:
	var done := {}
	for entry: Dictionary in journal:
		if entry.type == "done":
			done["%s %s" % [entry.get("who"), entry.act.get_slice("(", 0)]] = true
	var idle := []
	for who: String in ROUTINES.keys() + travellers:
		for act: String in ROUTINES.get(who, ["depart"]):
			if not (done.has("%s %s" % [who, act]) or who in idle):
				idle.append(who)
	return idle


func _misplaced() -> Array:
	var misplaced := []
	for who: String in ROUTINES:
		if not _client.is_loaded(_client.state.place_of(who)):
			continue
		var body: Node3D = _game.get_node("Spawner").body_of(who)
		var is_right := body != null and body.visible
		for mark: String in ["milestone", "russet"]:
			var told: float = await _client.value_of("distance(%s, %s)" % [who, mark])
			var spot := GreenroomWire.vector(_client.state.thing(mark).at)
			is_right = is_right and absf(body.position.distance_to(spot) - told) < 1
		if not is_right:
			misplaced.append(who)
	return misplaced


func _is_hindrance(entry: Dictionary) -> bool:
	return entry.type == "hindered"


func _pick(options: Array) -> Variant:
	return options[_dice.randi() % options.size()]
