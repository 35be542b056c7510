//! Greenroom plays living stories. A writer scripts characters in XML, and they plan, fail and
//! improvise around the player: differently for each seed, and the same for the same seed.
//!
//! Load a [`Scenario`] once, start a [`Story`] from it, and advance that from your game loop.
//! What happened comes back in [`Outputs`], as journal entries and as cues for your engine.
//!
//! ```
//! use greenroom::{Input, Outputs, Scenario, Story};
//!
//! let scenario = Scenario::stock("dinner")?;
//! let mut story = Story::new(&scenario, 1);
//! let mut out = Outputs::new();
//!
//! story.step(&[Input::attempt("take(player, diary)")], &mut out)?;
//! story.advance(600.0, &[], &mut out)?;
//!
//! let failed = out.entries(&story).find(|entry| entry.kind() == "failed").unwrap();
//! assert_eq!(failed.act(), Some("read(theo, diary)"));
//! assert_eq!(story.ending(), Some("turned_down"));
//! # Ok::<(), greenroom::Error>(())
//! ```
#![warn(missing_docs)]

mod cue;
mod entry;
mod error;
mod explain;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod lab;
mod onlooker;
mod outputs;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod planning;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod playing;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod probes;
mod recording;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod rehearsal;
mod scenario;
mod screenplay;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod serving;
mod sources;
mod stored;
mod story;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod strings;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod studio;
mod testing;
#[cfg(not(feature = "internals"))]
mod threads;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod threads;
mod traces;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod why;

pub use cue::{Cue, Direction};
pub use entry::Entry;
pub use error::{Error, ErrorKind};
pub use outputs::Outputs;
pub use recording::Replay;
pub use scenario::Scenario;
pub use screenplay::{Screenplay, Style};
pub use story::{Answer, Choice, Input, Pose, Story};
pub use testing::{Test, TestFailure, Verdict};
