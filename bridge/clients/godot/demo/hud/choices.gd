extends VBoxContainer
## A menu of what the player's character can say and do: a group, then a topic, then an act.

const Palette := preload("res://demo/palette.gd")
const Style := preload("res://demo/hud/style.gd")

const LEVELS: Array[String] = ["group", "topic", "text"]
const BACK := "Back"
const MORE := "More"
## So many are shown at once.
const FEW := 8
## How often it asks, in story seconds.
const PERIOD := 0.5

@export var client: GreenroomClient

## What is on show, by its text.
var buttons: Dictionary[String, Button] = {}

var _choices: Array = []
var _path: Array[String] = []
var _first := 0
var _is_playing := false
var _question := 0
var _asked_at := -INF


func _ready() -> void:
	client.welcomed.connect(_on_welcomed)
	client.ticked.connect(_on_ticked)
	client.answered.connect(_on_answered)
	client.ended.connect(func(_ending: String) -> void: hide())


func _on_welcomed(welcome: Dictionary) -> void:
	_is_playing = welcome.player != null and welcome.player.body and not client.watch
	_asked_at = -INF
	_choices = []
	_open([])
	show()


func _on_ticked(time: float) -> void:
	if _is_playing and time >= _asked_at + PERIOD and not client.has_ended:
		_asked_at = time
		_question = client.ask_acts()


func _on_answered(id: int, answer: Dictionary) -> void:
	if id == _question and answer.choices != _choices:
		_choices = answer.choices
		_lay_out()


func _open(path: Array[String], first := 0) -> void:
	_path = path
	_first = first
	_lay_out()


func _attempt(act: String) -> void:
	client.attempt(act)
	_open([])


func _is_within(choice: Dictionary) -> bool:
	return range(_path.size()).all(func(at: int) -> bool: return choice[LEVELS[at]] == _path[at])


## What each entry of the open list does, by its text.
func _entries() -> Dictionary[String, Callable]:
	var entries: Dictionary[String, Callable] = {}
	var within := _choices.filter(_is_within)
	for choice: Dictionary in within:
		if within.size() <= FEW or _path.size() + 1 == LEVELS.size():
			entries[choice.text] = _attempt.bind(choice.act)
		else:
			var deeper: Array[String] = _path.duplicate()
			deeper.append(choice[LEVELS[_path.size()]])
			entries[deeper[-1]] = _open.bind(deeper)
	return entries


func _lay_out() -> void:
	for button: Button in buttons.values():
		remove_child(button)
		button.queue_free()
	buttons.clear()
	var entries := _entries()
	for text: String in entries.keys().slice(_first, _first + FEW):
		_add(text, entries[text])
	if entries.size() > _first + FEW:
		_add(MORE, _open.bind(_path, _first + FEW))
	if _first > 0 or not _path.is_empty():
		var above: Array[String] = _path.slice(0, _path.size() - int(_first == 0))
		_add(BACK, _open.bind(above))


func _add(text: String, action: Callable) -> void:
	var button := Button.new()
	button.text = text
	button.size_flags_horizontal = SIZE_SHRINK_BEGIN
	button.focus_mode = FOCUS_NONE
	button.add_theme_stylebox_override("normal", Style.plate(Palette.INK, Vector2(14, 6)))
	button.add_theme_stylebox_override(
		"hover", Style.plate(Palette.INK.lightened(0.2), Vector2(14, 6))
	)
	button.pressed.connect(action)
	buttons[text] = button
	add_child(button)
