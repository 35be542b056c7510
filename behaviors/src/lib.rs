//! Turns acts into cues. **Internal:** depend on `greenroom`.
//!
//! - [`ActRunner`] takes [`Proposal`]s, settles who may do what, runs each act's behaviour trees,
//!   and hands the cues at their leaves to the stage. It moves bodies, but changes no fact.
//! - A [`Report`] is something that has come about, which the story commits before anything else happens.
//! - [`ActTable`] lists the acts in progress, and [`SavedRunner`] is the runner in a save.
//!
//! Inside, the runner is made of parts that each have one job:
//!
//! | part | its job |
//! | --- | --- |
//! | `BidQueue` | the order in which acts get to claim |
//! | `Holdings`, `EventCasts` | who holds whom, and who gives way |
//! | `Errands` | the acts that events and conversations ask for |
//! | `Bookmark` | where a conversation has got to |
//! | `Executor`, `TreeStates` | ticking a tree, and waking it |
//! | `LineCounts` | which choice of a line comes next |
//! | `Stage` | timing cues, walking, and waiting for an engine |
//!
//! A cue that was begun either ends or is cancelled, exactly once.
#![no_std]

extern crate alloc;

mod acts;
mod bids;
mod blackboard;
mod bookmark;
mod errands;
mod event_casts;
mod executor;
mod holdings;
mod lengths;
mod lines;
mod mistakes;
mod offers;
mod report;
mod runner;
mod stage;
mod tree_state;
mod walk;
mod walk_path;

pub use acts::ActTable;
pub use bids::Proposal;
pub use report::{AnswerCost, EndedAct, Outcome, Report, Weighing};
pub use runner::{ActRunner, Doing, SavedRunner};

use greenroom_talk::{Rulebook, SocialView};
use greenroom_world::{Journal, Model, World};

/// The parts of a story that performing an act reads and writes. Only the runner can get at the world through it.
pub struct Context<'a> {
    model: &'a Model,
    rules: &'a Rulebook,
    /// The runner changes only bodies, and what walkers believe.
    world: &'a mut World,
    journal: &'a mut Journal,
}

impl<'a> Context<'a> {
    /// Lends the runner a world, and a journal for its entries and cues.
    #[inline]
    pub fn new(
        model: &'a Model,
        rules: &'a Rulebook,
        world: &'a mut World,
        journal: &'a mut Journal,
    ) -> Self {
        Self { model, rules, world, journal }
    }

    fn social(&self) -> SocialView<'_> {
        SocialView { model: self.model, rules: self.rules, world: self.world }
    }
}
