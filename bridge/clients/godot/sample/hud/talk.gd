extends Control
## What the hero can do with whatever is nearest, what is said within earshot, and the answers.

const Card := preload("res://hud/card.gd")
const NEAR := 2.4
const EARSHOT := 9.0
const TREES: Array[String] = ["pippin", "russet", "codlin"]
const SHOP := "shop"

## What the Use key would do: an act, [constant SHOP], or "".
var act := ""

var _subtitle := Card.new(self, Vector2(0.5, 1))
var _prompt := Card.new(self, Vector2(0.5, 0.72))
var _answers := Card.new(self, Vector2(0.5, 0.8))
var _prompt_text := _prompt.add_text("", Card.GOLD, 18)
var _line: GreenroomCue
var _offer: GreenroomCue

@onready var _client := GreenroomClient.of(self)
@onready var _hero: Node3D = owner.get_node("Hero")


func _ready() -> void:
	_client.cued.connect(_on_cued)
	_client.cancelled.connect(_on_cancelled)
	_client.welcomed.connect(_on_welcomed)


func _process(_delta: float) -> void:
	# A question stays up for as long as its answers do.
	if _line != null and _offer == null and _client.story_time > _line.time + _reading_time(_line):
		_line = null
		_subtitle.clear()
	var is_timed: bool = _offer != null and _offer.fields.get("seconds") != null
	if is_timed and _client.story_time > _offer.time + _offer.seconds:
		_close_offer()
	var is_free: bool = _offer == null and not (get_tree().paused or _hero.is_fighting)
	_offer_use(_nearest() if is_free else {})


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed("use") or act.is_empty():
		return
	if act == SHOP:
		get_node("../Shop").open()
	else:
		_client.attempt(act)


func _nearest() -> Dictionary:
	var nearest := {}
	var least := NEAR
	for thing in _client.state.things():
		var can_talk: bool = thing["is"] == "character" and thing.get("inert") != true
		if thing.name != "hero" and (can_talk or thing.name in TREES) and _distance(thing) < least:
			least = _distance(thing)
			nearest = thing
	return nearest


func _offer_use(thing: Dictionary) -> void:
	_prompt.visible = not thing.is_empty()
	act = ""
	if thing.is_empty():
		return
	var holder: Variant = _client.state.thing("oar").get("holder")
	var use: Array[String] = ["talk(hero, %s)" % thing.name, "Talk to " + thing.label]
	match thing.name:
		"odo":
			use = [SHOP, "Trade with Odo"]
		"maud" when _client.state.thing("garrick").get("inert") != true:
			use[0] = "ask_maud(hero)"
		"garrick" when holder == "garrick":
			use[0] = "parley(hero)"
		"wren" when holder == "hero":
			use = ["cross(hero)", "Give Wren her oar"]
		_ when thing.name in TREES:
			use = ["pick(hero, %s)" % thing.name, "Pick apples"]
	act = use[0]
	_prompt_text.text = "E    " + use[1]


func _distance(thing: Dictionary) -> float:
	if thing.get("place") == null:
		return INF
	return _hero.position.distance_to(GreenroomWire.vector(thing.at))


func _on_cued(cue: GreenroomCue) -> void:
	if cue.kind == "say":
		_show_line(cue)
	elif cue.kind == "offer":
		_close_offer()
		_offer = cue
		for choice: Dictionary in cue.fields.choices:
			_answers.add_button(choice.text, _answer.bind(choice.act))


## What is said to the hero is not cut off by what they only overhear.
func _show_line(cue: GreenroomCue) -> void:
	var speaker := _client.state.thing(cue.who)
	if not _is_for_hero(cue) and (_line != null or _distance(speaker) > EARSHOT):
		return
	_line = cue
	_subtitle.clear()
	if not cue.is_narration():
		_subtitle.add_text(speaker.label, Card.GOLD, 16)
	_subtitle.add_text(cue.text("text"))


func _is_for_hero(cue: GreenroomCue) -> bool:
	return cue.to == "hero" or cue.who == "hero" or cue.is_narration()


func _reading_time(line: GreenroomCue) -> float:
	return maxf(line.seconds, 1 + line.text("text").length() / 16.0)


func _answer(answer: String) -> void:
	_client.attempt(answer)
	_close_offer()


func _on_cancelled(cue: int, _who: String) -> void:
	if _offer != null and _offer.id == cue:
		_close_offer()


func _on_welcomed(_welcome: Dictionary) -> void:
	_line = null
	_subtitle.clear()
	_close_offer()


func _close_offer() -> void:
	_offer = null
	_answers.clear()
