extends Node
## The fight with Garrick. The game takes him from the story, and tells it of each blow.

const Hero := preload("res://cast/hero.gd")
const ARMS_LENGTH := 1.7
const CHASE_SPEED := 2.6
## Seconds for which he shows a blow before it lands, and for which he is then off balance.
const WIND_UP := 0.7
const RECOVERY := 0.9
## He does not chase anyone further off than this.
const ESCAPE := 9.0

@export var hero: Hero
@export var spawner: GreenroomSpawner

var is_on := false
## Seconds until his blow lands, or 0.
var wind_up := 0.0

var _recovery := 0.0

@onready var _client := GreenroomClient.of(self)


func _ready() -> void:
	GreenroomFact.follow(self, "world.brawl", _on_brawl_changed)
	GreenroomFact.follow(self, "world.brawl and min(hero.health, garrick.health) at most 0", _end)
	_client.welcomed.connect(_on_welcomed)
	hero.swung.connect(_on_hero_swung)


func _physics_process(delta: float) -> void:
	var foe := spawner.body_of("garrick") as CharacterBody3D
	if not is_on or _client.is_loading():
		return
	if foe == null or foe.position.distance_to(hero.position) > ESCAPE:
		_end(true)
	elif wind_up > 0:
		wind_up = maxf(wind_up - delta, 0)
		if wind_up == 0:
			_land_blow(foe)
	elif _recovery > 0:
		_recovery -= delta
	else:
		_close_in(foe)


func _on_brawl_changed(is_brawling: bool) -> void:
	is_on = is_brawling
	hero.is_fighting = is_on
	wind_up = 0
	_recovery = RECOVERY
	if is_on:
		_client.hold("garrick")
	else:
		_client.release("garrick")


## A load lets go of everyone, and a fact that is as it was does not change.
func _on_welcomed(_welcome: Dictionary) -> void:
	_on_brawl_changed(await _client.value_of("world.brawl") == true)


func _end(is_over: bool) -> void:
	if is_over and is_on:
		is_on = false
		_client.set_fact("world.brawl = false")


func _on_hero_swung() -> void:
	var foe := spawner.body_of("garrick")
	if is_on and foe != null and foe.position.distance_to(hero.position) <= ARMS_LENGTH:
		hero.tag.turn_to(foe.position - hero.position)
		foe.get_node("Figure").flinch()
		_client.happened("strike(hero, garrick)")


func _close_in(foe: CharacterBody3D) -> void:
	var tag: GreenroomWalker = foe.get_node("Tag")
	var apart := hero.position - foe.position
	tag.turn_to(apart)
	if apart.length() < ARMS_LENGTH - 0.4:
		wind_up = WIND_UP
		foe.get_node("Figure").swing(WIND_UP)
	else:
		foe.velocity = apart.normalized() * CHASE_SPEED
		foe.move_and_slide()
	tag.report_pose()


func _land_blow(foe: Node3D) -> void:
	_recovery = RECOVERY
	if foe.position.distance_to(hero.position) <= ARMS_LENGTH:
		hero.get_node("Figure").flinch()
		_client.happened("strike(garrick, hero)")
