extends Control
## Odo's stall. The game is paused meanwhile, and the story checks each purchase at once.

const Card := preload("res://hud/card.gd")
## For each act: its button, and what Odo says if it is done, and if it is refused.
const WARES := {
	"sell_apples(hero)": ["Sell apples, 2 coins each", "Lovely and crisp.", "What apples?"],
	"buy_pie(hero)":
	["A pie to heal you, 3 coins", "Mind, it's hot.", "For the hurt, who can pay."],
	"buy_cudgel(hero)":
	["A cudgel, 10 coins", "For walnuts, of course.", "One each, and no credit."],
}

var _card := Card.new(self, Vector2(0.5, 0.5))
var _patter: Label

@onready var _client := GreenroomClient.of(self)


func _input(event: InputEvent) -> void:
	if _card.visible and event.is_action_pressed("ui_cancel"):
		accept_event()
		_close()


func open() -> void:
	get_tree().paused = true
	_card.add_text("Odo's stall", Card.GOLD, 28)
	_patter = _card.add_text("What will it be?")
	for act: String in WARES:
		_card.add_button(WARES[act][0], _trade.bind(act))
	_card.add_button("Leave", _close)


func _trade(act: String) -> void:
	var ruling := await _client.reply(_client.attempt(act, true))
	if _card.visible:
		_patter.text = WARES[act][1 if ruling.get("allowed") == true else 2]


func _close() -> void:
	_card.clear()
	get_tree().paused = false
