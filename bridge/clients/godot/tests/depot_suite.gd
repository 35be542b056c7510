extends "res://tests/suite.gd"
## Ways to play the depot in process. No test of it may meet an error that it does not take away.

const Depot := preload("res://tests/depot.gd")

var depot: Depot
var client: GreenroomClient
var journal: Array
var errors: Array


func start(streams_levels := false) -> void:
	depot = Depot.new()
	client = depot.client
	client.streams_levels = streams_levels
	journal = collect(client.journaled)
	errors = collect(client.errored)
	await begin(depot, client, Depot.STORY)
	check(client.is_in_process(), "the story is played in process")


## The journal's entries of one type, whose act or doer has [param text] in it.
func entries(type: String, text := "") -> Array:
	var is_match := func(entry: Dictionary) -> bool:
		var subject := "%s %s" % [entry.get("act"), entry.get("who")]
		return entry.type == type and (text.is_empty() or text in subject)
	return journal.filter(is_match)


## Waits for one more such entry.
func until_entry(type: String, text: String) -> void:
	var before := entries(type, text).size()
	await until(func() -> bool: return entries(type, text).size() > before, type + " " + text)


func after_each() -> void:
	check_equal(errors, [], "the errors")
	errors = []
