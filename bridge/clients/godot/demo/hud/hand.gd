extends VBoxContainer
## The player's hand: a click on a prop tries to take it, and a button puts it back.

const Camera := preload("res://demo/camera.gd")
const Palette := preload("res://demo/palette.gd")
const Prop := preload("res://demo/cast/prop.gd")
const Stage := preload("res://demo/stage.gd")
const Style := preload("res://demo/hud/style.gd")

const CLICK_RADIUS := 36.0
const REFUSAL_SECONDS := 4.0

@export var client: GreenroomClient
@export var stage: Stage
@export var camera: Camera

## A button for each prop that the player holds.
var buttons: Dictionary[String, Button] = {}

var _player := ""
var _hint := Style.label("", 15)


func _ready() -> void:
	add_child(Style.card([_hint], Vector2(14, 6)))
	client.welcomed.connect(_on_welcomed)
	client.cued.connect(_on_cued)
	client.ruled.connect(_on_ruled)
	hide()


func _unhandled_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if mouse == null or _player.is_empty():
		return
	var prop := _prop_at(mouse.position)
	Input.set_default_cursor_shape(Input.CURSOR_POINTING_HAND if prop else Input.CURSOR_ARROW)
	var click := mouse as InputEventMouseButton
	if prop and click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_attempt("drop" if prop.holder == _player else "take", prop.id)


func _prop_at(point: Vector2) -> Prop:
	var nearest: Prop = null
	var least := CLICK_RADIUS
	for prop: Prop in stage.props.values():
		if prop.visible and not camera.is_position_behind(prop.middle()):
			var distance := camera.unproject_position(prop.middle()).distance_to(point)
			if distance < least:
				nearest = prop
				least = distance
	return nearest


func _attempt(action: String, prop: String) -> void:
	client.attempt("%s(%s, %s)" % [action, _player, prop])


func _on_welcomed(welcome: Dictionary) -> void:
	var may_take: bool = welcome.player != null and "take" in welcome.player.may
	_player = welcome.player.who if may_take and not client.watch else ""
	_hint.text = "Tab: the whole set"
	if not _player.is_empty():
		_hint.text = "Click a prop to take it  ·  " + _hint.text
	for prop: String in buttons.keys():
		_note_holder(prop, "")
	for prop in stage.props:
		_note_holder(prop, stage.props[prop].holder)
	show()


func _on_cued(cue: GreenroomCue) -> void:
	if cue.kind == "attach":
		_note_holder(cue.who, cue.to)


func _note_holder(prop: String, holder: String) -> void:
	if buttons.has(prop):
		buttons[prop].queue_free()
		buttons.erase(prop)
	if holder == _player and not holder.is_empty():
		buttons[prop] = _make_button(prop)
		add_child(buttons[prop])


func _make_button(prop: String) -> Button:
	var button := Button.new()
	button.text = "Put back " + stage.labels.get(prop, prop)
	button.size_flags_horizontal = SIZE_SHRINK_END
	var colour := Palette.colour(prop)
	button.add_theme_stylebox_override("normal", Style.plate(colour.darkened(0.4), Vector2(14, 7)))
	button.add_theme_stylebox_override("hover", Style.plate(colour.darkened(0.25), Vector2(14, 7)))
	button.pressed.connect(_attempt.bind("drop", prop))
	return button


func _on_ruled(_id: int, _act: String, allowed: bool, why: String, instead: String) -> void:
	# The player is not meant to notice a failure mode.
	if not allowed and instead.is_empty():
		var refusal := Style.card([Style.paragraph(why, 15, Palette.GOLD, 360)], Vector2(14, 6))
		refusal.size_flags_horizontal = SIZE_SHRINK_END
		add_child(refusal)
		get_tree().create_timer(REFUSAL_SECONDS).timeout.connect(refusal.queue_free)
