//! Turns acts into cues. **Internal:** depend on `greenroom`.
//!
//! [`Performers`] settles who may do what, runs each act's trees, and hands the cues at their
//! leaves to the built-in stage. It moves bodies, but changes no fact: it [`Report`]s what has
//! come about, and the story commits that before anything else happens.
//!
//! A cue that was begun either ends or is cancelled, exactly once.
#![no_std]

extern crate alloc;

mod bids;
mod board;
mod course;
mod doings;
mod ensemble;
mod executor;
mod game;
mod holding;
mod lengths;
mod memory;
mod mistakes;
mod offers;
mod performers;
mod save;
mod stage;
mod walk;
mod warming;
mod wording;

pub use bids::Proposal;
pub use doings::Doing;
pub use performers::{Outcome, Performers, Report, Weighing};
pub use save::SavedPerformers;
pub use wording::{Mention, Phrasebook, Wording, word};

use greenroom_world::{Journal, Model, World};

/// What performing needs from the story.
pub struct Context<'a> {
    pub model: &'a Model,
    pub world: &'a mut World,
    pub journal: &'a mut Journal,
}
