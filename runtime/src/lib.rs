//! Plays a compiled scenario. **Internal:** depend on `greenroom`.
//!
//! - [`compiled::Compiled`] is all that a scenario fixes, and a [`Scenario`] is a shared handle on one. A [`pack`] is one as bytes.
//! - A [`Story`] is one playing of it. It takes [`Input`]s, and fills [`Outputs`] with [`Entry`]s and [`Cue`]s.
//! - A [`Test`] plays one of the scenario's own tests.
//!
//! It links no reader of XML, tables or PDDL, and a tick reads no clock, file or socket. Start reading at `tick.rs`.

mod commit;
pub mod compiled;
mod cue;
mod entry;
mod error;
pub mod explain;
mod menu;
pub mod onlooker;
mod outputs;
pub mod pack;
mod scenario;
mod sources;
mod state;
pub mod stored;
mod story;
mod subscriptions;
mod testing;
pub mod threads;
mod tick;
pub mod traces;
mod vantage;
mod watchers;

pub use commit::SHOWING;
pub use cue::{Cue, Direction, Markup};
pub use entry::Entry;
pub use error::{Error, ErrorKind};
pub use menu::Choice;
pub use outputs::Outputs;
pub use scenario::Scenario;
pub use story::{Answer, Pose, Story};
pub use subscriptions::Subscriptions;
pub use testing::{Test, TestFailure, Verdict};
pub use tick::inputs::Input;
pub use vantage::Vantage;
