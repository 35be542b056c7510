class_name GreenroomClient
extends GreenroomMessages
## Plays a story for a scene, in Godot's axes: in this process, or by way of `greenroom serve`.
##
## [GreenroomMessages] has a signal for each message in, and a method for most messages out. After a
## fatal error the client stays closed until [method open].

## Follows the journal's last entry. [param ending] is "" if the story had none.
signal ended(ending: String)
signal disconnected
## A call of [method save_game] is over, whether or not it wrote the file.
signal save_finished

enum Clock {
	FREE,  ## The story plays in real time.
	LOCKSTEP,  ## It keeps to the game's time, so it follows the time scale and the tree's pause.
	MANUAL,  ## It moves only when you call [method tick].
}

const GROUP := &"greenroom_client"
const COMMAND := "greenroom"
## The messages that change what the story's facts are.
const NEWS: Array[String] = ["set", "happened", "spawn", "remove", "relabel"]
## In lockstep, time beyond this is dropped. A cue that began early in a very long tick would be
## overdue before the game had seen it.
const LONGEST_TICK := 1.0

@export var auto_open := true
@export var clock := Clock.FREE
## The cues that this game performs and reports on, for everyone. See also [method claim].
@export var abilities := PackedStringArray()
## Story seconds that a cue may overrun before it fails.
@export var patience := 10.0
## Whether the game loads its levels one by one. A place is then loaded only while its
## [GreenroomPlace] is in the tree, and whoever is elsewhere is hidden, and walked by the story.
@export var streams_levels := false

@export_group("Connection")
@export var host := "127.0.0.1"
@export_range(1, 65535) var port := 4733
## If empty, GREENROOM_TOKEN is used.
@export var token := ""
@export var watch := false
@export var takeover := false
## Joins a story that another game performs, to act as these of its players.
@export var plays := PackedStringArray()
## Where the scenario's origin lies in this world.
@export var origin := Vector3.ZERO

@export_group("Launch")
## A stock scenario's name, a file, a folder or a pack. If empty, a server is called.
@export var scenario := ""
## As for `serve`, such as `--seed` and `3`. Any but `--seed`, `--language` and `--stay` need it.
@export var serve_arguments := PackedStringArray()
## Turn this off to have `serve` play [member scenario], so that others can join.
@export var in_process := true
## The command that serves. To name another is to ask for it. It sets [member host] and
## [member port].
@export var program := COMMAND

## Whether a story has welcomed this client, and is still connected.
var is_live := false
var has_ended := false
var story_time := 0.0
## The set and the cast as they now stand.
var state := GreenroomState.new()
## The tags that follow the story. They enrol themselves.
var roll := GreenroomRoll.new()
## Those who wait for a message with a certain id.
var replies := GreenroomReplies.new()

var _link: GreenroomLink = GreenroomSocketLink.new()
var _launcher := GreenroomLauncher.new()
var _claims := GreenroomClaims.new(self)
## The id of each `load` and `restart` that has not been answered.
var _loads: Array[int] = []
var _saves_unwritten := 0
## Whether one of NEWS has been sent since the last frame, and the ids of the asks that follow such.
var _has_news := false
var _own_asks: Array[int] = []
var _last_id := 0
var _unticked_seconds := 0.0
var _awaiting_tick := false


## The client in the same tree as [param node], or null.
static func of(node: Node) -> GreenroomClient:
	return node.get_tree().get_first_node_in_group(GROUP) as GreenroomClient


func _init() -> void:
	add_to_group(GROUP)
	# The story is heard while the game is paused, so that a pause menu can save and load.
	process_mode = PROCESS_MODE_ALWAYS
	cued.connect(func(cue: GreenroomCue) -> void: roll.tell(cue.who, &"_perform", cue))
	cancelled.connect(func(cue: int, who: String) -> void: roll.tell(who, &"_cancel", cue))
	state.forgot.connect(_on_forgot)
	state.recalled.connect(_on_thing)
	roll.places_changed.connect(_on_places_changed, CONNECT_DEFERRED)
	_launcher.listening.connect(_on_server_listening)
	_launcher.exited.connect(_on_server_exited)


func _ready() -> void:
	if auto_open:
		open.call_deferred()


func _process(delta: float) -> void:
	# A listener may open another link, and this one must outlast its call.
	var link := _link
	link.poll()
	_launcher.poll()
	# Deferred, so that one write carries what every other node sends in this frame.
	_end_frame.call_deferred(delta)


func _exit_tree() -> void:
	close()


## Begins [member scenario] if there is one, and otherwise calls until a server answers.
func open() -> void:
	close()
	var options := GreenroomServeOptions.new(serve_arguments)
	if scenario.is_empty():
		_use(GreenroomSocketLink.new(host, port))
	elif not _why_served(options).is_empty():
		_launcher.start(program, scenario, serve_arguments, _token())
	else:
		var story := GreenroomStory.find(scenario)
		if story.pack.is_empty():
			_dispatch(GreenroomWire.error("\n".join(story.errors), true))
		else:
			_use(GreenroomEngineLink.new(story.pack, options.story_seed, options.language))


## Says `bye` and hangs up. The story pauses, unless told to [param stop] or begun from here.
func close(stop := false) -> void:
	var said_bye := send(_bye_message(stop or _launcher.is_running())) != 0
	_link.flush()
	_launcher.stop(said_bye)
	_link.close()


func is_in_process() -> bool:
	return is_live and _link is GreenroomEngineLink


## Whether this game walks the story's cast, as a watcher or a guest does not.
func is_performer() -> bool:
	return not watch and plays.is_empty()


## Whether a `load` or a `restart` is on its way. What is on show is then of the old story.
func is_loading() -> bool:
	return not _loads.is_empty()


## Whether a place's level is loaded. Every place is, unless the client [member streams_levels].
func is_loaded(place: String) -> bool:
	return not streams_levels or roll.has_place(state.outermost(place))


## Performs [param cues] for one character, as well as [member abilities]. Unlike [method can],
## this outlasts a reconnection.
func claim(who: String, cues: PackedStringArray) -> void:
	_claims.want(who, cues)


## Leaves a character's claimed cues to the built-in stage again, even one that is in flight.
func unclaim(who: String) -> void:
	_claims.want(who, [])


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


## Waits for the ruling, answer, save or welcome that follows a message, as in
## `await client.reply(client.attempt("buy(hero, bread)", true))`. If there can be none, it gives
## an `error`, whose `message` says why.
func reply(id: int) -> Dictionary:
	return await replies.wait(id)


## The value of an expression. If it has none, that is an error, and gives null.
func value_of(expression: String) -> Variant:
	var answer := await reply(ask(expression))
	if answer.type == "error":
		push_error("Greenroom: cannot ask %s: %s" % [expression, answer.message])
	return answer.get("value")


## Writes the story and the game's own [param data], both as they are at this call, to a file such
## as `user://slot_1.save`. If the result has a [member GreenroomSave.problem], the last save
## stands.
func save_game(path: String, data := {}) -> GreenroomSave:
	var game := GreenroomSave.new()
	game.data = data.duplicate(true)
	game.story_time = story_time
	roll.tell_all(&"_before_save")
	# Otherwise the game that loads this would not know of a thing that is about to be forgotten.
	_catch_up()
	_saves_unwritten += 1
	var answer := await reply(save())
	if answer.type == "error":
		game.problem = answer.message
	else:
		game.story = answer.save
		game.write(path)
	_saves_unwritten -= 1
	save_finished.emit()
	return game


## Goes on from a file that [method save_game] wrote, and gives back the game's own data once the
## tags have taken up the story. If the result has a [member GreenroomSave.problem], nothing has
## changed. The story must have begun: see [signal welcomed].
func load_game(path: String) -> GreenroomSave:
	while _saves_unwritten > 0:
		await save_finished
	var game := GreenroomSave.read(path)
	if not game.problem.is_empty():
		return game
	var answer := await reply(load_save(game.story))
	if answer.type == "error":
		game.problem = answer.message
	else:
		game.warnings.append_array(answer.get("warnings", []))
		await reply(_catch_up())
	return game


func send(message: Dictionary) -> int:
	if not is_live:
		return 0
	var type: Variant = message.get("type")
	if type == "attempt" and message.get("instant") != true:
		for who in state.players:
			roll.tell(who, &"_before_attempt", message.get("act", ""))
	_has_news = _has_news or type in NEWS
	_last_id += 1
	var numbered := message.merged({"id": _last_id})
	var id := _last_id
	if type == "load" or type == "restart":
		_loads.append(id)
	_link.queue(GreenroomWire.encode(numbered))
	state.overhear(numbered)
	return id


## Has the story take in what is waiting for a tick, as it does before it answers any question.
func _catch_up() -> int:
	var id := ask("true")
	_own_asks.append(id)
	return id


## Why the story cannot be played in this process, or "".
func _why_served(options: GreenroomServeOptions) -> String:
	if not GreenroomLibrary.is_present():
		return "the add-on has no library for this platform in its bin folder"
	if not options.other.is_empty():
		return "serve_arguments has " + options.other
	if program != COMMAND:
		return "program names it"
	if not (in_process and token.is_empty() and is_performer()):
		return "the client is set up for a server"
	return ""


func _use(link: GreenroomLink) -> void:
	_link = link
	link.opened.connect(_say_hello)
	link.closed.connect(_on_closed)
	link.received.connect(_dispatch)


func _end_frame(delta: float) -> void:
	if _has_news and get_tree().paused and is_performer():
		_catch_up()
	_has_news = false
	var keeps_time := clock == Clock.LOCKSTEP and is_live and not watch
	if keeps_time and not (has_ended or is_loading() or get_tree().paused):
		_unticked_seconds += delta
		if not _awaiting_tick:
			tick(minf(_unticked_seconds, LONGEST_TICK))
			_unticked_seconds = 0.0
			# A guest's tick has no answer unless that guest keeps the clock.
			_awaiting_tick = is_performer()
	_link.flush()


func _token() -> String:
	return OS.get_environment(GreenroomLauncher.TOKEN_VARIABLE) if token.is_empty() else token


func _say_hello() -> void:
	var engine: String = "Godot " + Engine.get_version_info().string
	var mode := "free" if clock == Clock.FREE else "lockstep"
	var all := _claims.begin()
	var hello := _hello_message(
		PROTOCOL, engine, all, mode, "godot", origin, patience, _token(), watch, takeover, plays
	)
	_link.queue(GreenroomWire.encode(hello))


func _dispatch(message: Dictionary) -> void:
	var type: String = message.type
	# Nearly every message is a pose.
	if type == "pose":
		state.hear_pose(message)
		roll.tell(message.who, &"_follow", message)
		posed.emit(message)
		return
	state.hear(message)
	var load_id := 0
	match type:
		"welcome":
			load_id = 0 if _loads.is_empty() else _loads.pop_front()
			_on_welcome(message)
		"thing":
			_on_thing(message)
		"relabelled", "inert":
			roll.tell(message.who, &"_describe", state.thing(message.who))
		"ticked":
			story_time = message.t
			_awaiting_tick = false
		"error":
			_heed_error(message)
	if type == "answer" and message.get("id") is int and message.id in _own_asks:
		_own_asks.erase(message.id)
	else:
		_announce(message)
	replies.hear(message, load_id)
	if type == "journal" and message.entry.type == "end":
		has_ended = true
		ended.emit(GreenroomWire.text(message.entry, "ending"))


func _on_welcome(welcome: Dictionary) -> void:
	is_live = true
	has_ended = false
	story_time = GreenroomWire.number(welcome, "t")
	_unticked_seconds = 0.0
	_awaiting_tick = false
	roll.tell_all(&"_begin_again")
	_claims.tell_all()


func _on_thing(thing: Dictionary) -> void:
	roll.tell(thing.name, &"_reset", thing)
	_claims.tell_anew(thing.name)


func _on_forgot(who: String) -> void:
	_claims.forget(who)
	roll.tell(who, &"_reset", {})


func _on_places_changed() -> void:
	if streams_levels and is_live:
		roll.tell_all(&"_heed_levels")


func _heed_error(error: Dictionary) -> void:
	if error.get("id") is int and error.id in _loads:
		_loads.erase(error.id)
		_claims.tell_all()
	if not (errored.has_connections() or replies.is_awaited(error.get("id"))):
		push_error("Greenroom: " + error.message)
	if error.get("fatal") == true:
		# A wrong token stays wrong, and two engines that take over would trade places for ever.
		_link.close()


func _on_closed() -> void:
	is_live = false
	_loads.clear()
	if not scenario.is_empty() and (has_ended or not _launcher.is_running()):
		_link.close()
	disconnected.emit()
	replies.give_up("the story was closed")


func _on_server_listening(at_host: String, at_port: int) -> void:
	host = at_host
	port = at_port
	_use(GreenroomSocketLink.new(host, port))


func _on_server_exited(code: int, output: String) -> void:
	if code == 0:
		return
	var message := "%s stopped with code %d\n%s" % [program, code, output]
	var why := _why_served(GreenroomServeOptions.new(serve_arguments))
	message += "\nThe command is needed because %s." % why
	_dispatch(GreenroomWire.error(message, true))
