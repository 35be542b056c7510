extends Control
## The title, where the hero is named; the pause menu, which saves and loads; and the ending.

const Card := preload("res://hud/card.gd")
const Game := preload("res://game.gd")
const LONGEST_NAME := 20

var _card := Card.new(self, Vector2(0.5, 0.5))
var _is_playing := false
var _notice: Label
var _last_line := ""

@onready var _game: Game = owner
@onready var _client := GreenroomClient.of(self)


func _ready() -> void:
	get_tree().paused = true
	_client.welcomed.connect(_show_title.unbind(1), CONNECT_ONE_SHOT)
	_client.journaled.connect(_on_journaled)
	_client.ended.connect(_show_ending.unbind(1))


func _unhandled_input(event: InputEvent) -> void:
	if _is_playing and event.is_action_pressed("ui_cancel"):
		if _card.visible:
			_play()
		else:
			_show_pause()


func _show_title() -> void:
	_open("The Last Oar", "You must cross the river, and the ferry has stopped.")
	var field := LineEdit.new()
	field.placeholder_text = "Your name"
	field.max_length = LONGEST_NAME
	field.alignment = HORIZONTAL_ALIGNMENT_CENTER
	field.add_theme_font_size_override("font_size", 22)
	field.text_submitted.connect(_begin)
	_card.add(field).grab_focus()
	_card.add_button("Begin", func() -> void: _begin(field.text))
	if _game.has_save():
		_card.add_button("Load", _load)
	_card.add_text("WASD walks.   E talks and takes.   Esc saves and loads.", Card.PAPER, 15)


func _show_pause() -> void:
	_open("Paused", "")
	_is_playing = true
	_card.add_button("Go on", _play)
	_card.add_button("Save", _save)
	_card.add_button("Load", _load)
	_card.add_button("Quit", get_tree().quit)


func _show_ending() -> void:
	_open("The End", _last_line)
	_card.add_button("Play again", _show_title)
	_card.add_button("Quit", get_tree().quit)


func _open(title: String, notice: String) -> void:
	get_tree().paused = true
	_is_playing = false
	_card.clear()
	_card.add_text(title, Card.GOLD, 40)
	_notice = _card.add_text(notice)


func _play() -> void:
	_card.clear()
	_is_playing = true
	get_tree().paused = false


func _begin(typed: String) -> void:
	await _game.begin("Stranger" if typed.strip_edges().is_empty() else typed.strip_edges())
	_play()


func _save() -> void:
	var problem := await _game.save_game()
	_tell("Saved." if problem.is_empty() else problem)


func _load() -> void:
	var problem := await _game.load_game()
	if problem.is_empty():
		_play()
	else:
		_tell(problem)


func _tell(notice: String) -> void:
	if is_instance_valid(_notice):
		_notice.text = notice


func _on_journaled(entry: Dictionary) -> void:
	if entry.type == "line":
		_last_line = entry.text
