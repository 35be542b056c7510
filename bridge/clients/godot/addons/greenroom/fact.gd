class_name GreenroomFact
extends Node
## Follows the value of an expression, such as `hero.gold`, for as long as it is in the tree.
##
## It may be there before the story begins, and goes on across loads and reconnections.

## Emitted with the first value, and with each that differs: a bool, a float, a name or null.
signal changed(value: Variant)

@export var expression := "":
	set(text):
		expression = text
		_unsubscribe()
		_subscribe()

## The latest value. It is null until the first has come.
var value: Variant

var _client: GreenroomClient
var _subscription := 0
var _has_value := false


## Calls [param on_changed] with each value, for as long as [param parent] is in the tree.
static func follow(parent: Node, text: String, on_changed: Callable) -> GreenroomFact:
	var fact := GreenroomFact.new()
	fact.expression = text
	fact.changed.connect(on_changed)
	parent.add_child(fact)
	return fact


func _ready() -> void:
	_client = GreenroomClient.of(self)
	if _client == null:
		push_warning("Greenroom: %s has no GreenroomClient to ask" % get_path())
		return
	_client.welcomed.connect(_on_welcomed)
	_client.disconnected.connect(_drop)
	_subscribe()


func _exit_tree() -> void:
	if is_instance_valid(_client):
		_unsubscribe()
		_client.welcomed.disconnect(_on_welcomed)
		_client.disconnected.disconnect(_drop)
	_client = null
	request_ready()


func _subscribe() -> void:
	if _subscription == 0 and is_instance_valid(_client) and not expression.is_empty():
		_subscription = _client.subscribe(expression)
		if _subscription != 0:
			_client.replies.subscribe(_subscription, _hear)


func _unsubscribe() -> void:
	if _subscription != 0 and is_instance_valid(_client):
		_client.unsubscribe(_subscription)
		_drop()
	_has_value = false


func _drop() -> void:
	_client.replies.unsubscribe(_subscription)
	_subscription = 0


## One that has ended, as it does if it names a thing that is gone, is tried again in a new story.
func _on_welcomed(_welcome: Dictionary) -> void:
	_subscribe()


func _hear(message: Dictionary) -> void:
	if message.type == "error":
		_drop()
	elif not (_has_value and is_same(value, message.get("value"))):
		_has_value = true
		value = message.get("value")
		changed.emit(value)
