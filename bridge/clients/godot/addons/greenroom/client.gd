class_name GreenroomClient
extends GreenroomMessages
## Connects a scene to `greenroom serve`, in Godot's axes.
##
## [GreenroomMessages] has a signal for each message in, and a method for most messages out. After a
## fatal error the client stays closed until [method open].

## Follows the journal's last entry. [param ending] is "" if the story had none.
signal ended(ending: String)
signal disconnected

enum Clock {
	FREE,  ## The story plays in real time.
	LOCKSTEP,  ## It keeps to the game's time, so it follows the time scale and the tree's pause.
	MANUAL,  ## It moves only when you call [method tick].
}

const GROUP := &"greenroom_client"
## In lockstep, time beyond this is dropped. A cue that began early in a very long tick would be
## overdue before the game had seen it.
const LONGEST_TICK := 1.0

@export var auto_open := true
@export var clock := Clock.FREE
## The cues that this game performs and reports on, for everyone. See also [method claim].
@export var abilities := PackedStringArray()
## Story seconds that a cue may overrun before it fails.
@export var patience := 10.0

@export_group("Connection")
@export var host := "127.0.0.1"
@export_range(1, 65535) var port := 4733
## If empty, GREENROOM_TOKEN is used.
@export var token := ""
@export var watch := false
@export var takeover := false
## Where the scenario's origin lies in this world.
@export var origin := Vector3.ZERO

@export_group("Launch")
## With a [member scenario], this is started, and [member host] and [member port] are set to it.
@export var program := "greenroom"
## A stock scenario's name, or a file or folder.
@export var scenario := ""
## More for `serve`, such as `--seed` and `3`.
@export var serve_arguments := PackedStringArray()

## Whether a story has welcomed this client, and is still connected.
var is_live := false
var has_ended := false
var story_time := 0.0
## The set and the cast as they now stand.
var state := GreenroomState.new()
## The tags that follow the story. They enrol themselves.
var roll := GreenroomRoll.new()

var _link := GreenroomLink.new()
var _launcher := GreenroomLauncher.new()
var _claims: Dictionary[String, PackedStringArray] = {}
var _last_id := 0
var _unticked_seconds := 0.0
var _awaiting_tick := false


## The client in the same tree as [param node], or null.
static func of(node: Node) -> GreenroomClient:
	return node.get_tree().get_first_node_in_group(GROUP) as GreenroomClient


func _init() -> void:
	add_to_group(GROUP)
	# The socket is served while the game is paused, so that a pause menu can save and load.
	process_mode = PROCESS_MODE_ALWAYS
	cued.connect(func(cue: GreenroomCue) -> void: roll.tell(cue.who, &"_perform", cue))
	cancelled.connect(func(cue: int, who: String) -> void: roll.tell(who, &"_cancel", cue))
	_link.opened.connect(_say_hello)
	_link.closed.connect(_on_closed)
	_link.line_received.connect(_on_line)
	_launcher.listening.connect(_on_server_listening)
	_launcher.exited.connect(_on_server_exited)


func _ready() -> void:
	if auto_open:
		open.call_deferred()


func _process(delta: float) -> void:
	_link.poll()
	_launcher.poll()
	# Deferred, so that one write carries what every other node sends in this frame.
	_end_frame.call_deferred(delta)


func _exit_tree() -> void:
	close()


## Launches [member scenario] if there is one, and otherwise calls until a server answers.
func open() -> void:
	close()
	if scenario.is_empty():
		_link.open(host, port)
	else:
		_launcher.start(program, scenario, serve_arguments, _token())


## Says `bye` and hangs up. The story pauses, unless told to [param stop] or launched from here.
func close(stop := false) -> void:
	var said_bye := send(_bye_message(stop or _launcher.is_running())) != 0
	_link.flush()
	_launcher.stop(said_bye)
	_link.close()


## Performs [param cues] for one character, as well as [member abilities]. Unlike [method can],
## this outlasts a reconnection.
func claim(who: String, cues: PackedStringArray) -> void:
	_claims[who] = cues
	_say_claim(who)


## Leaves a character's claimed cues to the built-in stage again, even one that is in flight.
func unclaim(who: String) -> void:
	_claims.erase(who)
	_say_claim(who)


## Says where a character or a loose prop really is. A zero [param facing] and an empty
## [param place] are left unsaid.
func pose(who: String, at: Vector3, facing := Vector3.ZERO, place := "") -> int:
	var level := Vector3(facing.x, 0, facing.z)
	if level.is_zero_approx():
		return send(_pose_message(who, at, null, place))
	return send(_pose_message(who, at, level.normalized(), place))


## A `pose` that gives a place and no point.
func pose_in(who: String, place: String) -> int:
	return send(_pose_message(who, null, null, place))


## An `ask` for the acts that the player could start now.
func ask_acts(about := "") -> int:
	return ask("", about)


func send(message: Dictionary) -> int:
	if not is_live:
		return 0
	_last_id += 1
	state.overhear(message)
	_link.queue(GreenroomWire.encode(message.merged({"id": _last_id})))
	return _last_id


func _end_frame(delta: float) -> void:
	if clock == Clock.LOCKSTEP and is_live and not (has_ended or watch or get_tree().paused):
		_unticked_seconds += delta
		if not _awaiting_tick:
			tick(minf(_unticked_seconds, LONGEST_TICK))
			_unticked_seconds = 0.0
			_awaiting_tick = true
	_link.flush()


func _token() -> String:
	return OS.get_environment(GreenroomLauncher.TOKEN_VARIABLE) if token.is_empty() else token


func _say_hello() -> void:
	var engine: String = "Godot " + Engine.get_version_info().string
	var mode := "free" if clock == Clock.FREE else "lockstep"
	var all := _all_abilities()
	var hello := _hello_message(
		PROTOCOL, engine, all, mode, "godot", origin, patience, _token(), watch, takeover
	)
	_link.queue(GreenroomWire.encode(hello))


## `hello` cannot name characters, and cues may follow it at once. So it claims for everyone, and
## [method _narrow_claims] hands back the rest.
func _all_abilities() -> PackedStringArray:
	var all := abilities.duplicate()
	for who in _claims:
		for cue in _claims[who]:
			if cue not in all:
				all.append(cue)
	return all


func _narrow_claims() -> void:
	if _claims.is_empty() or watch:
		return
	for who in _claims:
		_say_claim(who)
	can(abilities)


## One who has yet to be spawned is claimed when they are.
func _say_claim(who: String) -> void:
	if not (watch or state.thing(who).is_empty()):
		can(abilities + _claims.get(who, PackedStringArray()), who)


func _on_line(line: String) -> void:
	var message := GreenroomWire.decode(line)
	if message.is_empty():
		_fail("the server sent what is not a message: " + line.left(80), false)
	else:
		_dispatch(message)


func _dispatch(message: Dictionary) -> void:
	state.hear(message)
	match message.type:
		"welcome":
			_on_welcome(message)
		"thing":
			_on_thing(message)
		"pose":
			roll.tell(message.who, &"_follow", message)
		"ticked":
			story_time = message.t
			_awaiting_tick = false
		"error":
			_heed_error(message.message, message.get("fatal") == true)
	_announce(message)
	if message.type == "journal" and message.entry.type == "end":
		has_ended = true
		ended.emit(GreenroomWire.text(message.entry, "ending"))


func _on_welcome(welcome: Dictionary) -> void:
	is_live = true
	has_ended = false
	story_time = GreenroomWire.number(welcome, "t")
	_unticked_seconds = 0.0
	_awaiting_tick = false
	_narrow_claims()
	for tag: Variant in roll.all():
		if is_instance_valid(tag):
			tag._begin_again()


func _on_thing(thing: Dictionary) -> void:
	for who in _claims:
		if who.nocasecmp_to(thing.name) == 0:
			_say_claim(who)
	roll.tell(thing.name, &"_reset", thing)


## An error of the client's own is told as the server's are.
func _fail(message: String, fatal: bool) -> void:
	_dispatch({"type": "error", "message": message, "fatal": fatal})


func _heed_error(message: String, fatal: bool) -> void:
	if fatal:
		# A wrong token stays wrong, and two engines that take over would trade places for ever.
		_link.close()
	if not errored.has_connections():
		push_error("Greenroom: " + message)


func _on_closed() -> void:
	is_live = false
	if not scenario.is_empty() and (has_ended or not _launcher.is_running()):
		_link.close()
	disconnected.emit()


func _on_server_listening(at_host: String, at_port: int) -> void:
	host = at_host
	port = at_port
	_link.open(host, port)


func _on_server_exited(code: int, output: String) -> void:
	if code != 0:
		_fail("%s stopped with code %d\n%s" % [program, code, output], true)
