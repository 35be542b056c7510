# Generated from bridge/src/protocol.rs, which says how. Do not edit.
@abstract class_name GreenroomMessages
extends Node
## A signal for each message from Greenroom, and a method for each message to it.
## [GreenroomClient] carries them.
##
## Each method returns the id that comes back in its ruling, answer, save or error, or 0 if there is
## no story to send it to. An optional argument that has its default is left unsaid. A name differs
## from the protocol's only where Godot has taken it.

## A character, prop, mark or door. As a message, it has just been spawned, or has come into the
## sight of a peer that plays.
signal thing_spawned(thing: Dictionary)
## The set and the cast as they stand. It answers `hello`, `load` and `restart`: drop all that was
## playing.
signal welcomed(welcome: Dictionary)
## Something to show.
signal cued(cue: GreenroomCue)
## Stop a cue, and do not answer it.
signal cancelled(cue: int, who: String)
## Where something now is. A held prop has no poses.
signal posed(pose: Dictionary)
## Whether an attempt goes ahead. One that needs a walk first can still fail on arrival.
signal ruled(id: int, act: String, allowed: bool, why: String, instead: String)
## The answer to `ask`: a `value`, or else `acts`, `choices` and `more`.
signal answered(id: int, answer: Dictionary)
## The value of an expression that has been subscribed to.
signal changed(id: int, change: Dictionary)
## A thing has been given another label.
signal relabelled(who: String, label: String)
## A character has become inert, and so stays on the set but does nothing, or has ceased to be.
signal inert_changed(who: String, inert: bool)
## The answer to `save`.
signal saved(id: int, save: String)
## An entry of the journal.
signal journaled(entry: Dictionary)
## All up to this story time has been sent. It comes under either clock.
signal ticked(t: float)
## What was wrong with a message.
signal errored(id: int, message: String, fatal: bool)

const PROTOCOL := 1
## The fields that hold whole numbers.
const WHOLE_FIELDS: Array[String] = ["cue", "id", "protocol", "seed", "ticks_per_second"]

## Sends any message, at the end of this frame.
@abstract func send(message: Dictionary) -> int


## The first message, within 10 seconds of connecting. Each one starts afresh.
## `engine`: A name, for `serve` to print.
## `can`: What the engine performs and reports on: `walk`, `face`, `animate`, `say`, `camera`, the
## names of the author's own cues, and `senses`.
## `origin`: Where the scenario's origin lies in the engine's world.
## `patience`: How long a cue may overrun before it fails.
## `token`: What `serve` was given by `--token` or `GREENROOM_TOKEN`.
## `watch`: This peer only watches, and may send only `ask` and `bye`.
## `takeover`: This engine replaces the one that is performing.
## `plays`: This peer acts only as these players, and is told only what they perceive.
static func _hello_message(
	protocol: int,
	engine := "",
	p_can := PackedStringArray(),
	clock := "",
	axes := "",
	origin: Variant = null,
	patience: Variant = null,
	token := "",
	watch: Variant = null,
	takeover: Variant = null,
	plays := PackedStringArray(),
) -> Dictionary:
	var message := {"type": "hello"}
	message["protocol"] = protocol
	if engine:
		message["engine"] = engine
	if p_can:
		message["can"] = p_can
	if clock:
		message["clock"] = clock
	if axes:
		message["axes"] = axes
	if origin != null:
		message["origin"] = GreenroomWire.from_vector(origin)
	if patience != null:
		message["patience"] = patience
	if token:
		message["token"] = token
	if watch != null:
		message["watch"] = watch
	if takeover != null:
		message["takeover"] = takeover
	if plays:
		message["plays"] = plays
	return message


## Play on, under the lockstep clock. All that follows from it comes before `ticked`.
## `dt`: How long for. Part of a story tick is carried over.
func tick(dt: float) -> int:
	var message := {"type": "tick"}
	message["dt"] = dt
	return send(message)


## Asks for the value of an expression, or without one for the acts that the player could start now.
## It is answered at once.
## `about`: Keeps the acts that have to do with this thing, goal, task or fact.
## `who`: The player whose acts they are, if not the first that this peer plays.
func ask(expression := "", about := "", who := "") -> int:
	var message := {"type": "ask"}
	if expression:
		message["expression"] = expression
	if about:
		message["about"] = about
	if who:
		message["who"] = who
	return send(message)


## Follows an expression under this message's `id`. `changed` comes at once, and whenever its value
## changes.
func subscribe(expression: String) -> int:
	var message := {"type": "subscribe"}
	message["expression"] = expression
	return send(message)


## Stops following an expression.
## `subscription`: The `id` of its `subscribe`, if that is not this message's own.
func unsubscribe(subscription := -1) -> int:
	var message := {"type": "unsubscribe"}
	if subscription >= 0:
		message["subscription"] = subscription
	return send(message)


## Asks for a save. It is answered at once, by `saved`.
func save() -> int:
	var message := {"type": "save"}
	return send(message)


## Go on from a save. A new `welcome` and the cues in flight follow.
## `save`: The text from `saved`.
func load_save(p_save: String) -> int:
	var message := {"type": "load"}
	message["save"] = p_save
	return send(message)


## Begin a new episode. A new `welcome` follows.
## `seed`: The same as before unless given.
func restart(p_seed := -1) -> int:
	var message := {"type": "restart"}
	if p_seed >= 0:
		message["seed"] = p_seed
	return send(message)


## Let no time pass until `resume`, whatever the clock.
func pause() -> int:
	var message := {"type": "pause"}
	return send(message)


## End a pause.
func resume() -> int:
	var message := {"type": "resume"}
	return send(message)


## The peer is leaving, and the story pauses.
## `stop`: The story ends instead, and `serve` exits.
static func _bye_message(stop: Variant = null) -> Dictionary:
	var message := {"type": "bye"}
	if stop != null:
		message["stop"] = stop
	return message


## The player tries an act, such as `take(player, diary)`. A `ruling` comes in the next tick.
## `act`: The act, as the scenario language writes it.
## `instant`: It is checked and done at once, with no walk and no cue, even while the story is
## paused.
func attempt(act: String, instant: Variant = null) -> int:
	var message := {"type": "attempt"}
	message["act"] = act
	if instant != null:
		message["instant"] = instant
	return send(message)


## Drops a player's attempts that are waiting their turn, and any act that they are on their way to.
## `who`: The player's character, if not the first.
func withdraw(who := "") -> int:
	var message := {"type": "withdraw"}
	if who:
		message["who"] = who
	return send(message)


## An act took place in the game. It is not judged or cued, but has its effect and is perceived.
func happened(act: String) -> int:
	var message := {"type": "happened"}
	message["act"] = act
	return send(message)


## The game changed a fact or a way, as in `door.closed = true` or `length(hall, yard) = 40`.
func set_fact(effect: String) -> int:
	var message := {"type": "set"}
	message["effect"] = effect
	return send(message)


## A new character or prop enters.
## `name`: Its name.
## `like`: The thing whose declaration it copies.
## `place`: The place that it enters.
## `label`: What it is called, if not as `like` is. This is plain text, in every language.
## `pronouns`: `he`, `she`, `they`, `it`, or others that someone in the scenario has.
## `at`: Where in that place it stands.
## `set`: Values of its own, as in `gold = 99; armed = true`.
func spawn(
	p_name: String,
	like: String,
	place: String,
	label := "",
	pronouns := "",
	at: Variant = null,
	p_set := "",
) -> int:
	var message := {"type": "spawn"}
	message["name"] = p_name
	message["like"] = like
	message["place"] = place
	if label:
		message["label"] = label
	if pronouns:
		message["pronouns"] = pronouns
	if at != null:
		message["at"] = GreenroomWire.from_vector(at)
	if p_set:
		message["set"] = p_set
	return send(message)


## Changes what a thing is called. Its name stays the same.
## `who`: The thing.
## `label`: Plain text, in every language. Without this, its label stays as it was.
## `pronouns`: As for `spawn`. Without this, they stay as they were.
func relabel(who: String, label := "", pronouns := "") -> int:
	var message := {"type": "relabel"}
	message["who"] = who
	if label:
		message["label"] = label
	if pronouns:
		message["pronouns"] = pronouns
	return send(message)


## A character or prop leaves play.
## `who`: The character or prop.
## `forget`: Frees one that was spawned for good: nothing is kept of it, and its name can be used
## again.
func remove(who: String, forget: Variant = null) -> int:
	var message := {"type": "remove"}
	message["who"] = who
	if forget != null:
		message["forget"] = forget
	return send(message)


## The game takes a character. Their act is cancelled, and whoever wants them waits.
func hold(who: String) -> int:
	var message := {"type": "hold"}
	message["who"] = who
	return send(message)


## The game gives back a character that it was holding.
func release(who: String) -> int:
	var message := {"type": "release"}
	message["who"] = who
	return send(message)


## Replaces abilities. The built-in stage finishes any cue that the engine no longer can.
## `can`: What the engine performs and reports on, as in `hello`.
## `who`: One character. Without it, everyone who has no abilities of their own.
func can(p_can: PackedStringArray, who := "") -> int:
	var message := {"type": "can"}
	message["can"] = p_can
	if who:
		message["who"] = who
	return send(message)


## A cue has ended.
## `cue`: The cue's id.
## `outputs`: Values for the output ports of a Groot2 leaf.
func done(cue: int, outputs := {}) -> int:
	var message := {"type": "done"}
	message["cue"] = cue
	if outputs:
		message["outputs"] = outputs
	return send(message)


## A cue could not be performed.
## `cue`: The cue's id.
## `why`: The reason, for the journal.
## `retry`: It may be possible later, so it is tried again after a pause. A walk always is.
func failed(cue: int, why := "", retry: Variant = null) -> int:
	var message := {"type": "failed"}
	message["cue"] = cue
	if why:
		message["why"] = why
	if retry != null:
		message["retry"] = retry
	return send(message)


## A cue has passed one of its signals.
## `cue`: The cue's id.
## `name`: The signal's name.
func signal_cue(cue: int, p_name: String) -> int:
	var message := {"type": "signal"}
	message["cue"] = cue
	message["name"] = p_name
	return send(message)


## Where a character or a loose prop really is. Give `at`, `place` or both.
## `who`: The character or prop.
## `at`: Its position.
## `facing`: The way that it faces, as a level unit vector.
## `place`: Its place. Without it, the place that holds the point, or else the one that it was in.
static func _pose_message(
	who: String,
	at: Variant = null,
	facing: Variant = null,
	place := "",
) -> Dictionary:
	var message := {"type": "pose"}
	message["who"] = who
	if at != null:
		message["at"] = GreenroomWire.from_vector(at)
	if facing != null:
		message["facing"] = GreenroomWire.from_vector(facing)
	if place:
		message["place"] = place
	return message


## Whether a character who has `senses` now sees, or hears, a thing.
## `who`: The character.
## `what`: The thing.
## `sees`: Whether they see it. Without this, that stays as it was.
## `hears`: Whether they hear it. Without this, that stays as it was.
func sense(who: String, what: String, sees: Variant = null, hears: Variant = null) -> int:
	var message := {"type": "sense"}
	message["who"] = who
	message["what"] = what
	if sees != null:
		message["sees"] = sees
	if hears != null:
		message["hears"] = hears
	return send(message)


## Emits a message's signal.
func _announce(data: Dictionary) -> void:
	match data.type:
		"thing":
			var thing: Dictionary = data
			thing_spawned.emit(thing)
		"welcome":
			var welcome: Dictionary = data
			welcomed.emit(welcome)
		"cue":
			var cue: GreenroomCue = GreenroomCue.new(data)
			cued.emit(cue)
		"cancel":
			var cue: int = int(GreenroomWire.number(data, "cue"))
			var who: String = GreenroomWire.text(data, "who")
			cancelled.emit(cue, who)
		"pose":
			var pose: Dictionary = data
			posed.emit(pose)
		"ruling":
			var id: int = int(GreenroomWire.number(data, "id"))
			var act: String = GreenroomWire.text(data, "act")
			var allowed: bool = data.get("allowed") == true
			var why: String = GreenroomWire.text(data, "why")
			var instead: String = GreenroomWire.text(data, "instead")
			ruled.emit(id, act, allowed, why, instead)
		"answer":
			var id: int = int(GreenroomWire.number(data, "id"))
			var answer: Dictionary = data
			answered.emit(id, answer)
		"changed":
			var id: int = int(GreenroomWire.number(data, "id"))
			var change: Dictionary = data
			changed.emit(id, change)
		"relabelled":
			var who: String = GreenroomWire.text(data, "who")
			var label: String = GreenroomWire.text(data, "label")
			relabelled.emit(who, label)
		"inert":
			var who: String = GreenroomWire.text(data, "who")
			var inert: bool = data.get("inert") == true
			inert_changed.emit(who, inert)
		"saved":
			var id: int = int(GreenroomWire.number(data, "id"))
			var save: String = GreenroomWire.text(data, "save")
			saved.emit(id, save)
		"journal":
			var entry: Dictionary = data["entry"]
			journaled.emit(entry)
		"ticked":
			var t: float = GreenroomWire.number(data, "t")
			ticked.emit(t)
		"error":
			var id: int = int(GreenroomWire.number(data, "id"))
			var message: String = GreenroomWire.text(data, "message")
			var fatal: bool = data.get("fatal") == true
			errored.emit(id, message, fatal)
