class_name GreenroomEngineLink
extends GreenroomLink
## Plays a story in this process, on a thread of its own.
##
## The thread works from [method flush] to the next [method poll], which waits for it. So the story
## is played while the frame is drawn, and its answers always come in the very next frame.

var _is_open := false
var _is_working := false
var _outbox := PackedByteArray()
var _thread := Thread.new()
var _work_given := Semaphore.new()
var _work_done := Semaphore.new()

# These are the thread's while it is working.
var _engine: RefCounted
var _unwritten := PackedByteArray()
var _lines := GreenroomLines.new()
var _inbox: Array[Dictionary] = []
## The batches of messages that the game has had. The thread made them, so it frees them much more
## cheaply. It keeps the last, whose points the game's state has until the next.
var _spent := []


func _init(pack: PackedByteArray, story_seed: int, language: String) -> void:
	_engine = GreenroomLibrary.make_engine()
	_engine.open(pack, story_seed, language)


func poll() -> void:
	if _engine == null:
		return
	if not _is_open:
		_is_open = true
		_thread.start(_work)
		opened.emit()
		return
	_wait()
	var messages := _inbox
	var has_stopped: bool = not _engine.is_open()
	_inbox = []
	if not messages.is_empty():
		_spent.append(messages)
	for message in messages:
		received.emit(message)
		if not _is_open:
			return
	if has_stopped:
		close()


func queue(bytes: PackedByteArray) -> void:
	if _is_open:
		_outbox.append_array(bytes)


## Even with nothing to say, since under the free clock the story plays on when it is read.
func flush() -> void:
	if not _is_open:
		return
	_wait()
	_unwritten.append_array(_outbox)
	_outbox.clear()
	_is_working = true
	_work_given.post()


func close() -> void:
	_wait()
	_engine = null
	if _is_open:
		_is_open = false
		_work_given.post()
		_thread.wait_to_finish()
		closed.emit()


func _wait() -> void:
	if _is_working:
		_work_done.wait()
		_is_working = false


func _work() -> void:
	_work_given.wait()
	while _engine != null:
		_trade()
		_work_done.post()
		_work_given.wait()


## The engine takes no more while much is unread, so this goes on until neither side has any left.
func _trade() -> void:
	_spent = _spent.slice(-1)
	while true:
		var taken: int = 0 if _unwritten.is_empty() else _engine.write(_unwritten)
		_unwritten = _unwritten.slice(taken)
		var said: PackedByteArray = _engine.read()
		for line in _lines.feed(said):
			_inbox.append(GreenroomWire.decode(line))
		if said.is_empty() and (taken == 0 or _unwritten.is_empty()):
			return
