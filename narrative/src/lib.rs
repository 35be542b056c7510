//! What the story as a whole watches for, and the director who steers it. **Internal:** depend on `greenroom`.
//!
//! Everything here reads the truth, and none of it changes the world.
#![no_std]

extern crate alloc;

mod cache;
mod casting;
mod director;
mod ending;
mod grounding;
mod matcher;
mod parts;
mod query;

use greenroom_planner as planner;
mod spec;
mod watcher;

pub use casting::{Unfit, fitness};
pub use director::{
    Agenda, Booking, Director, GoalState, IsFree, Link, Order, Ruling, Sandbox, SavedDirector,
    Scorecard, schedule, table,
};
pub use ending::{Ending, Endings};
pub use grounding::{DirectorView, Inference, cost_luck, infer};
pub use matcher::{Happening, SavedMatcher, SequenceMatcher, SequencePattern, Sign, Step};
pub use query::{NoPlan, Solution, first_plan, solve};
pub use spec::{
    DirectorSpec, EventSpec, FailureMode, Goal, Interception, Mediation, RoleFilter, Weights,
};
pub use watcher::ConditionWatcher;
