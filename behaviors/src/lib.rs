//! Turns acts into cues. **Internal:** depend on `greenroom`.
//!
//! [`ActRunner`] settles who may do what, runs each act's trees, and hands the cues at their
//! leaves to the built-in stage. It moves bodies, but changes no fact: it [`Report`]s what has
//! come about, and the story commits that before anything else happens.
//!
//! A cue that was begun either ends or is cancelled, exactly once.
#![no_std]

extern crate alloc;

mod bids;
mod blackboard;
mod engine_input;
mod event_casts;
mod executor;
mod holding;
mod inspect;
mod lengths;
mod mistakes;
mod offers;
mod prefetch;
mod runner;
mod save;
mod stage;
mod tree_state;
mod walk;
mod walk_path;

pub use bids::Proposal;
pub use inspect::Doing;
pub use runner::{ActRunner, Outcome, Report, Weighing};
pub use save::SavedRunner;

use greenroom_world::{Journal, Model, World};

/// What performing needs from the story.
pub struct Context<'a> {
    pub model: &'a Model,
    pub world: &'a mut World,
    pub journal: &'a mut Journal,
}
