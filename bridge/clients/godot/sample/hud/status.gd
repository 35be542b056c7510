extends Control
## The hero's purse and health, and what to do next.

const Card := preload("res://hud/card.gd")

var _purse := Card.new(self, Vector2(0, 0))
var _quest := Card.new(self, Vector2(1, 0))


func _ready() -> void:
	_show_fact(_purse, "hero.coins", "Coins  %d")
	_show_fact(_purse, "hero.apples", "Apples  %d")
	_show_fact(_purse, "max(0, hero.health)", "Health  %d of 5")
	var aim := _quest.add_text("", Card.GOLD)
	var fight := _quest.add_text("Space strikes. Step away when he draws back.")
	var foe := _show_fact(_quest, "max(0, garrick.health)", "Garrick  %d of 8")
	GreenroomFact.follow(self, "world.brawl", fight.set_visible)
	GreenroomFact.follow(self, "world.brawl", foe.set_visible)
	GreenroomFact.follow(self, "oar.holder", _on_oar_moved.bind(aim))


func _show_fact(card: Card, expression: String, format: String) -> Label:
	var label := card.add_text("")
	GreenroomFact.follow(self, expression, func(value: float) -> void: label.text = format % value)
	return label


func _on_oar_moved(holder: Variant, aim: Label) -> void:
	aim.text = "Get the ferry's oar from Garrick" if holder == "garrick" else "Take the oar to Wren"
