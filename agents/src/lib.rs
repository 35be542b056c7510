//! The minds of characters. **Internal:** depend on `greenroom`.
//!
//! A [`Library`] holds the plans and reactions that every mind shares. [`Minds`] read a frozen
//! world and return [`Intent`]s, and sleep until something that they read changes. [`Senses`]
//! keep beliefs in step with what each character perceives.
#![no_std]

extern crate alloc;

mod alternatives;
mod course;
mod instances;
mod interest;
mod leftover;
mod library;
mod mind;
mod minds;
mod outline;
mod pace;
mod reaction;
mod save;
mod search;
mod senses;
mod shift;
mod thinker;
mod thoughts;
mod weigh;

pub use interest::{Interests, Subject, WrongPerformer};
pub use library::{Library, Node, NodeId, NodeOp, Plan, Pursuit, Retry};
pub use mind::Outbox;
pub use mind::{Ending, Intent};
pub use minds::Minds;
pub use outline::{Footing, Outline, Prospect, Sprig};
pub use reaction::{Impulse, Reaction, Stimulus};
pub use save::SavedMinds;
pub use senses::{Scene, Senses};
pub use shift::{Shift, View};
pub use thoughts::{Projection, Thought, Thoughts, Verdict};
