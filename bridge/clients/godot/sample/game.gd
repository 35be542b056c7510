extends Node3D
## The game's top: it begins, saves and loads a game.

const Travellers := preload("res://travellers.gd")
const SLOT := "user://last_oar.save"

@onready var client: GreenroomClient = $Client
@onready var _travellers: Travellers = $Travellers


func begin(hero_name: String) -> void:
	await client.reply(client.restart())
	_travellers.count = 0
	client.relabel("hero", hero_name)


## Returns what went wrong, or "".
func save_game() -> String:
	var saved := await client.save_game(SLOT, {"travellers": _travellers.count})
	return saved.problem


## Returns what went wrong, or "".
func load_game() -> String:
	var loaded := await client.load_game(SLOT)
	if loaded.problem.is_empty():
		_travellers.count = loaded.data.travellers
	return loaded.problem


func has_save() -> bool:
	return GreenroomSave.read(SLOT).problem.is_empty()
