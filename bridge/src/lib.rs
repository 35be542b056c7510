//! The stage protocol of `docs/protocol.md`. **Internal:** use `greenroom serve`.
//!
//! [`Hub`] is the whole protocol, as a state machine with no socket and no clock in it. It is given
//! bytes and the time, and plays a story through [`Host`]. `Server` joins it to sockets.

mod axes;
mod decode;
mod encode;
mod host;
mod hub;
mod json;
pub mod limits;
mod lines;
#[cfg(feature = "sockets")]
mod sockets;

pub use host::{AfterTick, Host, Page, Played, Spoken};
pub use hub::{Hub, PeerId, Rules};
#[cfg(feature = "sockets")]
pub use sockets::{Parent, Server, Stops};

/// The version that `hello` must give.
const PROTOCOL: u64 = 1;
