extends "res://tests/suite.gd"
## The client against a mock server: framing, numbers, clocks and reconnecting.

const MockServer := preload("res://tests/mock_server.gd")

const WELCOME := '{"type":"welcome","protocol":1,"t":0.0,"places":[],"things":[{"name":"ann"}]}'
const TEXT := "你好, Zoë 🎭"
const SAY := '{"type":"cue","cue":7.0,"who":"ann","do":"say","text":"%s"}'

var _server: MockServer
var _client: GreenroomClient


func test_a_message_split_at_any_byte() -> void:
	var bytes := (SAY % TEXT + "\r\n").to_utf8_buffer()
	for cut in bytes.size():
		var reader := GreenroomLines.new()
		var lines := reader.feed(bytes.slice(0, cut)) + reader.feed(bytes.slice(cut))
		check_equal(lines, PackedStringArray([SAY % TEXT]), "cut at %d" % cut)
	await _connect()
	var cues := collect(_client.cued)
	for byte in bytes:
		check(cues.is_empty(), "half a message is not delivered")
		_server.write([byte])
		await until(_server.is_flushed, "the byte is written")
	await until_size(cues, 1, "the cue arrives")
	check_equal(cues[0].text("text"), TEXT, "the text")
	check_equal(cues[0].fields.cue, 7, "the id is an int")


func test_messages_run_together_among_strangers() -> void:
	await _connect()
	var cues := collect(_client.cued)
	var errors := collect(_client.errored)
	var escaped := SAY % "\\u4f60\\ud83c\\udfad"
	_server.say("\n".join([SAY % "a", "", '{"type":"new"}', "[1", escaped]))
	await until_size(cues, 2, "both cues arrive")
	check_equal([cues[0].text("text"), cues[1].text("text")], ["a", "你🎭"], "the texts")
	check_equal(errors.size(), 1, "only the broken line is an error")


func test_long_messages_both_ways() -> void:
	await _connect()
	var saves := collect(_client.saved)
	var long := TEXT.repeat(20000)
	_server.say('{"type":"saved","id":3.0,"save":"%s"}' % long)
	await until_size(saves, 1, "the save arrives")
	check_equal(saves[0], [3, long], "the save")
	# More than the system's buffers hold, so that a write that waited would never return.
	var huge := long.repeat(24)
	_server.is_reading = false
	_client.load_save(huge)
	_client.pause()
	for _frame in 3:
		await process_frame
	_server.is_reading = true
	await until_size(_server.messages, 3, "both messages arrive")
	check_equal(_server.messages[1].save, huge, "the load")
	check_equal(_server.messages[2].type, "pause", "the next message")


func test_numbers_under_a_german_locale() -> void:
	var printed := []
	OS.execute("locale", ["decimal_point"], printed)
	check_equal(printed[0].strip_edges(), ",", "this process's locale has a decimal comma")
	check_equal(TranslationServer.get_locale(), "de_DE", "Godot's locale")
	await _connect()
	_client.tick(0.55)
	_client.pose("ann", Vector3(0.55, 0, -1.5))
	_client.done(7)
	_server.say('{"type":"ticked","t":0.55}')
	await until_size(_server.lines, 4, "the messages arrive")
	check('"dt":0.55,' in _server.lines[1], _server.lines[1])
	check('"at":[0.55,0.0,-1.5]' in _server.lines[2], _server.lines[2])
	check('"cue":7,' in _server.lines[3], _server.lines[3])
	await until(func() -> bool: return _client.story_time == 0.55, "0.55 is read")
	check_equal(GreenroomXml.point(Vector3(0.55, 0, 1234.5)), "0.55 -1234.5 0", "in XML")


func test_reconnecting() -> void:
	await _connect()
	_client.claim("ann", ["walk"])
	var cues := collect(_client.cued)
	_server.write((SAY % "lost").left(20).to_utf8_buffer())
	await until_size(_server.messages, 2, "the claim arrives")
	_server.shut_down()
	await until(func() -> bool: return not _client.is_live, "the loss is noticed")
	check_equal(_client.attempt("stale(player)"), 0, "nothing is sent to no story")
	_server.messages.clear()
	check_equal(_server.listen(), OK, "the mock listens again")
	await _greet()
	_server.say(SAY % "found")
	await until_size(cues, 1, "the new server is heard")
	check_equal(cues[0].text("text"), "found", "the half line is forgotten")
	await until_size(_server.messages, 3, "the claim is made again")
	check_equal(_server.messages[0].token, "sesame", "the token")
	check_equal([_server.messages[1].who, _server.messages[1].can], ["ann", ["walk"]], "the claim")
	check_equal(_server.messages[2].can, [], "everyone else's abilities")


func test_lockstep_waits_for_each_tick() -> void:
	await _connect(GreenroomClient.Clock.LOCKSTEP)
	check_equal(_server.messages[0].clock, "lockstep", "the clock")
	await until_size(_server.messages, 2, "a tick")
	for _frame in 5:
		await process_frame
	_client._process(60.0)
	_client.save()
	await until_size(_server.messages, 3, "the next message")
	check_equal(_server.messages[2].type, "save", "no second tick comes first")
	_server.say('{"type":"ticked","t":0.1}')
	await until_size(_server.messages, 4, "another tick")
	check_equal(_server.messages[3].type, "tick", "what follows ticked")
	check_equal(_server.messages[3].dt, GreenroomClient.LONGEST_TICK, "a stall is not made up")


func test_a_frame_is_written_at_its_end() -> void:
	await _connect()
	_client.pause()
	_client.resume()
	_server._process(0.0)
	check_equal(_server.messages.size(), 1, "nothing is written in mid-frame")
	await until_size(_server.messages, 2, "the first arrives")
	check_equal(_server.messages.size(), 3, "the second came with it")


func _connect(clock := GreenroomClient.Clock.MANUAL) -> void:
	_server = MockServer.new()
	check_equal(_server.listen(), OK, "the mock listens")
	_client = GreenroomClient.new()
	_client.port = _server.port
	_client.clock = clock
	_client.token = "sesame"
	root.add_child(_server)
	root.add_child(_client)
	await _greet()


func _greet() -> void:
	await until_size(_server.messages, 1, "the client speaks")
	check_equal(_server.messages[0].type, "hello", "its first message")
	_server.say(WELCOME)
	await until(func() -> bool: return _client.is_live, "the client is welcomed")
