extends SceneTree
## Runs each `test_` method of a script that extends it, and exits with 1 if any check fails.
## With ONLY set, it runs just those whose names have that in them.

## Only a guard against hanging: no test depends on how long anything takes.
const GIVE_UP_MSEC := 60000

var program := OS.get_environment("GREENROOM")
var scratch := OS.get_environment("SCRATCH")

var _failures := 0
var _checks := 0


func _initialize() -> void:
	_run.call_deferred()


func check(holds: bool, claim: String) -> bool:
	_checks += 1
	if not holds:
		_failures += 1
		printerr("FAILED: " + claim)
	return holds


func check_equal(actual: Variant, expected: Variant, claim: String) -> void:
	var same: bool = typeof(actual) == typeof(expected) and actual == expected
	check(same, "%s: %s is not %s" % [claim, str(actual).left(300), str(expected).left(300)])


func check_near(actual: Vector3, expected: Vector3, claim: String, within := 0.002) -> void:
	check(actual.distance_to(expected) <= within, "%s: %s is not %s" % [claim, actual, expected])


## Lets frames pass until [param condition] holds. If it never does, the whole suite stops.
func until(condition: Callable, claim: String) -> void:
	var deadline := Time.get_ticks_msec() + GIVE_UP_MSEC
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			check(false, "gave up waiting until " + claim)
			quit(1)
		await process_frame
	_checks += 1


## A list that gains the arguments of each emission: the argument itself, if there is one alone.
func collect(source: Signal) -> Array:
	var seen := []
	source.connect(
		func(...arguments: Array) -> void:
			seen.append(arguments[0] if arguments.size() == 1 else arguments)
	)
	return seen


func until_size(list: Array, size: int, claim: String) -> void:
	await until(func() -> bool: return list.size() >= size, claim)


## Adds [param scene] to the tree, and waits until its [param client] has launched a server.
func launch(scene: Node, client: GreenroomClient, scenario: String, options := []) -> Dictionary:
	client.program = program
	return await begin(scene, client, scenario, options)


## Adds [param scene] to the tree, and waits until its [param client] has begun a story.
func begin(scene: Node, client: GreenroomClient, scenario: String, options := []) -> Dictionary:
	client.scenario = scenario
	client.serve_arguments = options
	var welcomes := collect(client.welcomed)
	root.add_child(scene)
	await until_size(welcomes, 1, scenario + " welcomes the client")
	return welcomes[0]


## Plays on under the manual clock.
func advance(client: GreenroomClient, seconds: float) -> void:
	var before := client.story_time
	client.tick(seconds)
	await until(func() -> bool: return client.story_time > before or client.has_ended, "a tick")


## Lets so many seconds of the story go by, under the lockstep clock.
func play(client: GreenroomClient, seconds: float) -> void:
	var later := client.story_time + seconds
	await until(func() -> bool: return client.story_time >= later, "the story plays on")


## Runs the command, checks that it succeeds, and returns its standard output.
func greenroom(arguments: PackedStringArray) -> String:
	var output := []
	check_equal(OS.execute(program, arguments, output), 0, "greenroom %s exits" % arguments)
	return "".join(output)


func write_scratch(file_name: String, text: String) -> String:
	var path := scratch.path_join(file_name)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


## Checks what must hold at the end of every test.
func after_each() -> void:
	pass


func _run() -> void:
	var only := OS.get_environment("ONLY")
	if check(not scratch.is_empty(), "SCRATCH is set"):
		for method: Dictionary in get_script().get_script_method_list():
			if method.name.begins_with("test_") and (only.is_empty() or only in method.name):
				await _run_one(method.name)
	quit(1 if _failures > 0 or _checks < 2 else 0)


func _run_one(test: String) -> void:
	var before := _failures
	await call(test)
	after_each()
	for child in root.get_children():
		child.queue_free()
	await until(func() -> bool: return root.get_child_count() == 0, "the scene is cleared")
	print("%s %s" % ["ok  " if _failures == before else "FAIL", test])
