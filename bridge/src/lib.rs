//! The stage protocol of `docs/protocol.md`. **Internal:** use `greenroom serve`.
//!
//! - [`Hub`] is the whole protocol, as a state machine with no socket and no clock in it. It is
//!   given bytes and the time, and plays a story.
//! - [`ServeHooks`] is how a command records what is played, or takes a hand in it.
//! - [`Channel`] joins a hub to a game in the same process.
//! - `Server` joins a hub to sockets. It needs the `sockets` feature.
//!
//! The messages are the types in `protocol.rs`, and `hub/messages.rs` says what each does.

mod axes;
mod channel;
#[cfg(test)]
mod codegen;
mod hooks;
mod hub;
pub mod limits;
mod lines;
mod protocol;
#[cfg(feature = "sockets")]
mod sockets;
mod view;

pub use channel::{Channel, guarded};
pub use hooks::{AfterTick, Page, ServeHooks};
pub use hub::{Hub, PeerId, Rules};
pub use protocol::Mention;
#[cfg(feature = "sockets")]
pub use sockets::{Parent, Server, Stops};
pub use view::mentions;
