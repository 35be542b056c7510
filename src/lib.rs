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

mod input;
mod outputs;
mod replay;
mod scenario;
mod screenplay;
mod stock;
mod story;
mod subscriptions;
mod testing;

pub use greenroom_runtime::{
    Answer, Choice, Cue, Direction, Entry, Error, ErrorKind, Markup, Pose, TestFailure, Verdict,
};
pub use greenroom_screenplay::Style;
pub use input::{Input, Spawn};
pub use outputs::Outputs;
pub use replay::Replay;
pub use scenario::Scenario;
pub use screenplay::Screenplay;
pub use story::Story;
pub use subscriptions::Subscriptions;
pub use testing::Test;
