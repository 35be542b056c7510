//! The minds of characters. **Internal:** depend on `greenroom`.
//!
//! - A [`PlanLibrary`] holds what every mind shares: [`Plan`]s as one AND/OR graph of [`Node`]s (a
//!   hierarchical task network), and [`Reaction`]s.
//! - [`Minds`] read a frozen [`MindView`] and return [`Intent`]s, on several [`Threads`] if there are
//!   many. Each sleeps until something that it read changes. They take turns if their [`Allowance`] runs out.
//! - [`Sensing`] says who perceives an act, and keeps beliefs in step with what characters see.
//!   [`BeliefRelevance`] says which beliefs are worth keeping.
//! - A [`DecisionTrace`] gives a [`Verdict`] on each option, for `why`, coverage and the studio's [`Outline`].
//!
//! Inside, a `PlanCursor` takes one character through one plan. At an OR node it asks the real-time
//! `Lookahead`, or follows the solution of a full `Search` (AO*). Both judge nodes through a `DecisionContext`.
#![no_std]

extern crate alloc;

mod alternatives;
mod batch;
mod charges;
mod context;
mod cursor;
mod instances;
mod leftover;
mod library;
mod mind;
mod minds;
mod pace;
mod packing;
mod prefetch;
mod reaction;
mod relevance;
mod search;
mod senses;
mod trace;
mod weigh;

pub use batch::{ThinkBatch, Threads};
pub use charges::ACT as WORK_OF_AN_ACT;
pub use context::{Barrier, MindView};
pub use library::{Node, NodeId, NodeOp, Plan, PlanLibrary, Pursuit, Retry};
pub use mind::{ActOutcome, Intent, Outbox};
pub use minds::{Allowance, Minds, SavedMinds};
pub use reaction::{Impulse, Reaction, Stimulus};
pub use relevance::{BeliefRelevance, Subject, WrongPerformer};
pub use senses::{ActContext, Senses, Sensing};
pub use trace::outline::{Outline, OutlineNode, PlanStatus};
pub use trace::{DecisionTrace, Projection, TracedOption, Verdict};
