extends SceneTree
## What a moving crowd costs Godot's main thread, with tags and without. It needs Linux, and the
## library in the add-on's bin folder. From the project's folder:
##
##     godot --headless --fixed-fps 60 -s bench/crowd.gd -- [KIND...] [SIZE...]
##
## Each figure is the main thread's processor time for a second of play, in milliseconds: the median
## of ROUNDS rounds, in each of which every case is played in turn. Nothing is drawn.

enum Case {
	STILL,  ## The story plays. The bodies have no tags, and stand still.
	BY_HAND,  ## The story plays. They have no tags, and the game's own script moves them.
	TAGGED,  ## The story plays, and their tags move them.
	NO_STORY,  ## There is no Greenroom. The game's own script moves them to and fro.
}

const Mover := preload("res://bench/mover.gd")
const KINDS: Array[String] = ["character", "walker"]
const SIZES: Array[int] = [50, 200, 500, 1000]
const ROUNDS := 5
const FRAMES_A_SECOND := 60
const WARM_UP_SECONDS := 2
const SECONDS := 4
## Each has a lane of their own, so that every case does the same walking.
const LANE_WIDTH := 2.0
const LANE_LENGTH := 40.0


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var arguments := Array(OS.get_cmdline_user_args())
	var kinds := arguments.filter(func(text: String) -> bool: return text in KINDS)
	var sizes := arguments.filter(func(text: String) -> bool: return text.is_valid_int())
	if not GreenroomLibrary.is_present() or kinds.size() + sizes.size() < arguments.size():
		printerr("this needs the library, and takes only sizes and these kinds: %s" % [KINDS])
		quit(2)
		return
	print("| tag | size | still | by hand | tagged | no story | tagged / each of the others |")
	for kind: String in KINDS if kinds.is_empty() else kinds:
		for size: Variant in SIZES if sizes.is_empty() else sizes:
			await _compare(kind, int(size))
	quit()


func _compare(kind: String, size: int) -> void:
	var times := [[], [], [], []]
	for _round in ROUNDS:
		for case: Case in Case.values():
			times[case].append(await _measure(kind, size, case))
	var medians := times.map(_median)
	var others := medians.duplicate()
	others.remove_at(Case.TAGGED)
	var ratios := others.map(func(time: float) -> float: return medians[Case.TAGGED] / time)
	print(
		(
			"| %s | %d | %.1f | %.1f | %.1f | %.1f | %.2f, %.2f, %.2f |"
			% ([kind, size] + medians + ratios)
		)
	)


func _measure(kind: String, size: int, case: Case) -> float:
	var game := Node3D.new()
	if case != Case.NO_STORY:
		var client := GreenroomClient.new()
		client.clock = GreenroomClient.Clock.LOCKSTEP
		client.scenario = _write_story(size)
		game.add_child(client)
	game.add_child(_ground(size))
	var bodies: Dictionary[String, Node3D] = {}
	for index in size:
		var body := _body(kind, index, case)
		bodies[String(body.name)] = body
		game.add_child(body)
	if kind == "character" and case != Case.TAGGED and case != Case.STILL:
		game.add_child(Mover.Crowd.new(bodies))
	root.add_child(game)
	await _play(WARM_UP_SECONDS)
	var points := bodies.values().map(func(body: Node3D) -> Vector3: return body.position)
	var before := _main_thread_msec()
	await _play(SECONDS)
	var spent := _main_thread_msec() - before
	for index in size:
		var has_walked: bool = bodies.values()[index].position.distance_to(points[index]) > SECONDS
		if has_walked == (case == Case.STILL):
			push_error("%s %d in case %s: the figure is void" % [kind, index, Case.find_key(case)])
			break
	game.free()
	return spent / SECONDS


## Every body is the same: a solid capsule with a mesh.
func _body(kind: String, index: int, case: Case) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	body.name = "x_%d" % index
	body.position = Vector3(index * LANE_WIDTH, 0, 0)
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.position.y = 1
	body.add_child(shape)
	var look := MeshInstance3D.new()
	look.mesh = BoxMesh.new()
	body.add_child(look)
	if case == Case.TAGGED:
		var tag := GreenroomWalker.new() if kind == "walker" else GreenroomCharacter.new()
		tag.story_name = body.name
		body.add_child(tag)
	elif kind == "walker" and case != Case.STILL:
		body.add_child(Mover.Navigator.new(body.position + Vector3.FORWARD * LANE_LENGTH))
	return body


func _ground(size: int) -> Node3D:
	var east := size * LANE_WIDTH + 5
	var ground := NavigationRegion3D.new()
	ground.navigation_mesh = NavigationMesh.new()
	ground.navigation_mesh.vertices = [
		Vector3(-5, 0, 5), Vector3(-5, 0, -50), Vector3(east, 0, -50), Vector3(east, 0, 5)
	]
	ground.navigation_mesh.add_polygon([0, 1, 2, 3])
	var solid := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = WorldBoundaryShape3D.new()
	solid.add_child(shape)
	ground.add_child(solid)
	return ground


func _write_story(size: int) -> String:
	var text := '<scenario format="1"><action name="visit" roles="me:character it:mark" at="it"/>'
	text += '<plan name="cross" roles="me:character it:mark"><do action="visit(me, it)"/></plan>'
	text += '<place name="field" at="0 0" size="%d 100"/>' % (2 * size * LANE_WIDTH + 10)
	for index in size:
		var lane := {"n": index, "x": index * LANE_WIDTH, "y": LANE_LENGTH}
		text += '<mark name="end_{n}" in="field" at="{x} {y}"/>'.format(lane)
		text += '<character name="x_{n}" in="field" at="{x} 0"'.format(lane)
		text += ' plan="cross(me, end_{n})"/>'.format(lane)
	var path := "user://crowd.xml"
	FileAccess.open(path, FileAccess.WRITE).store_string(text + "</scenario>")
	return path


func _play(seconds: int) -> void:
	for _frame in seconds * FRAMES_A_SECOND:
		await process_frame


func _main_thread_msec() -> float:
	var stats := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return stats.get_line().get_slice(" ", 0).to_float() / 1e6


func _median(values: Array) -> float:
	values.sort()
	return values[floori(values.size() / 2.0)]
