extends "res://tests/suite.gd"
## A game that is killed while its story is served. `serve_test.gd` runs it.


func test_it_is_killed() -> void:
	var client := GreenroomClient.new()
	client.clock = GreenroomClient.Clock.MANUAL
	await launch(client, client, "dinner", ["--save", scratch.path_join("orphan.json")])
	await advance(client, 3)
	OS.kill(OS.get_process_id())
