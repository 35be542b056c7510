@abstract class_name GreenroomLink
extends RefCounted
## Carries the protocol's messages between a client and one story, wherever that is played.

## The story is ready for a `hello`.
@warning_ignore("unused_signal")
signal opened
@warning_ignore("unused_signal")
signal closed
@warning_ignore("unused_signal")
signal received(message: Dictionary)

## Emits whatever has happened since the last call. Call it once a frame.
@abstract func poll() -> void

## Keeps a message for the next [method flush].
@abstract func queue(bytes: PackedByteArray) -> void

@abstract func flush() -> void

## Ends the link for good.
@abstract func close() -> void
