//! The stage protocol of `docs/protocol.md`. **Internal:** use `greenroom serve`.
//!
//! [`Hub`] is the whole protocol, as a state machine with no socket and no clock in it. It is given
//! bytes and the time, and plays a story through [`Host`]. `Door` joins it to sockets.

mod axes;
mod host;
mod hub;
mod json;
pub mod limits;
mod lines;
mod reading;
#[cfg(feature = "sockets")]
mod sockets;
mod telling;

pub use host::{Host, Page, Played, Sequel, Spoken};
pub use hub::{Hub, PeerId, Rules};
#[cfg(feature = "sockets")]
pub use sockets::{Door, Parent, Stops};

/// The version that `hello` must give.
const PROTOCOL: u64 = 1;
