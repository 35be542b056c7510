class_name GreenroomLauncher
extends RefCounted
## Runs `greenroom serve` as a child process, on a loopback port that the system picks.

signal listening(host: String, port: int)
## [param output] is the end of what it printed to standard error.
signal exited(code: int, output: String)

const ANNOUNCEMENT := "listening on "
const TOKEN_VARIABLE := "GREENROOM_TOKEN"
const NOT_STARTED := -1
const GRACE_MSEC := 1000
const KEPT_LINES := 40
const READ_SIZE := 65536

var _pid := 0
var _stdout: FileAccess
var _stderr: FileAccess
var _lines := GreenroomLines.new()
var _output := PackedStringArray()
## An exported story's pack, where the command can read it. The file goes when this does.
var _unpacked: FileAccess


func start(program: String, scenario: String, options: PackedStringArray, token: String) -> void:
	var exported := GreenroomStory.exported_pack(scenario)
	if not exported.is_empty():
		_unpacked = FileAccess.create_temp(FileAccess.WRITE, "greenroom", "pack")
		if _unpacked == null or not _unpacked.store_buffer(FileAccess.get_file_as_bytes(exported)):
			exited.emit(NOT_STARTED, "cannot write the story to a temporary file")
			return
		_unpacked.close()
		scenario = _unpacked.get_path_absolute()
	var arguments := PackedStringArray(["serve", _on_disk(scenario), "--listen", "127.0.0.1:0"])
	# It watches the pipe to its standard input, so it ends with the game, even one that is killed.
	arguments.append("--exit-with-parent")
	var child := _spawn(_on_disk(program), arguments + options, token)
	if child.is_empty():
		exited.emit(NOT_STARTED, "cannot start " + program)
		return
	_pid = child.pid
	_stdout = child.stdio
	_stderr = child.stderr
	_output.clear()


func is_running() -> bool:
	return _pid != 0


func poll() -> void:
	if not is_running():
		return
	var alive := OS.is_process_running(_pid)
	_drain()
	if not alive:
		var code := OS.get_process_exit_code(_pid)
		_pid = 0
		exited.emit(code, "\n".join(_output))


## With [param asked_to_stop], it has a moment to finish its recording before it is killed.
func stop(asked_to_stop: bool) -> void:
	if not is_running():
		return
	var deadline := Time.get_ticks_msec() + (GRACE_MSEC if asked_to_stop else 0)
	while OS.is_process_running(_pid) and Time.get_ticks_msec() < deadline:
		OS.delay_msec(5)
	if OS.is_process_running(_pid):
		OS.kill(_pid)
	_pid = 0


## Both pipes are read, because a child blocks on one that is full.
func _drain() -> void:
	while not _stdout.get_buffer(READ_SIZE).is_empty():
		pass
	for line in _lines.feed(_stderr.get_buffer(READ_SIZE)):
		_output.append(line)
		if line.begins_with(ANNOUNCEMENT):
			var address := line.trim_prefix(ANNOUNCEMENT).rsplit(":", true, 1)
			listening.emit(address[0], address[1].to_int())
	_output = _output.slice(-KEPT_LINES)


## The token goes by the environment, since other users can read a command line.
static func _spawn(program: String, arguments: PackedStringArray, token: String) -> Dictionary:
	var inherited := OS.get_environment(TOKEN_VARIABLE)
	_set_token(token)
	var child := OS.execute_with_pipe(program, arguments, false)
	_set_token(inherited)
	return child


static func _set_token(token: String) -> void:
	if token.is_empty():
		OS.unset_environment(TOKEN_VARIABLE)
	else:
		OS.set_environment(TOKEN_VARIABLE, token)


static func _on_disk(path: String) -> String:
	return ProjectSettings.globalize_path(path)
