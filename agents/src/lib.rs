//! The minds of characters. **Internal:** depend on `greenroom`.
//!
//! A [`PlanLibrary`] holds the plans and reactions that every mind shares. [`Minds`] read a frozen
//! world and return [`Intent`]s, and sleep until something that they read changes. [`Senses`]
//! keep beliefs in step with what each character perceives.
#![no_std]

extern crate alloc;

mod alternatives;
mod batch;
mod context;
mod cursor;
mod instances;
mod leftover;
mod library;
mod mind;
mod minds;
mod outline;
mod pace;
mod reaction;
mod relevance;
mod save;
mod search;
mod senses;
mod trace;
mod weigh;

pub use batch::{MindView, ThinkBatch};
pub use library::{Node, NodeId, NodeOp, Plan, PlanLibrary, Pursuit, Retry};
pub use mind::Outbox;
pub use mind::{ActOutcome, Intent};
pub use minds::Minds;
pub use outline::{Outline, OutlineNode, PlanStatus, Prospect};
pub use reaction::{Impulse, Reaction, Stimulus};
pub use relevance::{BeliefRelevance, Subject, WrongPerformer};
pub use save::SavedMinds;
pub use senses::{ActContext, Senses};
pub use trace::{DecisionTrace, Projection, TracedOption, Verdict};
