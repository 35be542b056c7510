@tool
class_name GreenroomLibrary
extends RefCounted
## The native library in the add-on's `bin` folder. A source checkout has none, so its class is
## reached by name.

const ENGINE := &"GreenroomEngine"


static func is_present() -> bool:
	return ClassDB.class_exists(ENGINE)


## Changes whenever packs must be made again.
static func version() -> String:
	return ClassDB.class_call_static(ENGINE, &"version")


## Gives `pack`, `problems` and `files`, for a path of the system's or `stock:` and a name.
static func compile(source: String) -> Dictionary:
	return ClassDB.class_call_static(ENGINE, &"compile", source)


static func make_engine() -> RefCounted:
	return ClassDB.instantiate(ENGINE)
