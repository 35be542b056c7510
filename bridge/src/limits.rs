//! The bounds on what peers can make `serve` keep or wait for. `docs/limits.md` lists them.

/// Peers connected at once.
pub const PEERS: usize = 64;
/// Bytes in one message.
pub const MESSAGE_BYTES: usize = 65_536;
/// Bytes of an engine's line that are held before it has shown a save, and in one WebSocket frame.
pub const LOAD_BYTES: usize = 67_108_864;
/// Bytes in a `load` that has a save in it. That is room for any that can be written, quoted.
pub const QUOTED_SAVE_BYTES: usize = 2 * greenroom_world::limits::SAVE_BYTES as usize;
/// Bytes of messages that are waiting for the next tick.
pub const WAITING_BYTES: usize = 16_777_216;
/// Bytes not yet sent to a peer, past which it is not listened to, and the story waits for an engine.
pub const UNSENT_BYTES: usize = 1_048_576;
/// Bytes not yet sent to a watcher, past which it is dropped.
pub const WATCHER_BYTES: usize = 16_777_216;
/// Seconds to wait for a `hello`.
pub const HELLO_SECONDS: u64 = 10;
