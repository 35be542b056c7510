//! What the story as a whole watches for, and the director who steers it. **Internal:** depend on `greenroom`.
//!
//! - [`DirectorSpec`] is what the writer has given the director, and [`DirectorView`] is that with the world as it stands.
//! - [`Director`] keeps a plan that reaches the goals, and gives a [`Ruling`] on each of the player's attempts. It acts only by [`Order`]s.
//! - [`Sandbox`] lets it try acts on the world, and undoes them.
//! - [`solve`], [`infer`] and [`table`] answer a writer's questions about plans, events and rulings.
//! - [`Endings`] watches for an [`Ending`], and a [`SequenceMatcher`] for a [`SequencePattern`].
//! - [`ConditionWatcher`] says when a condition is worth asking again.
//!
//! Everything here reads the truth, and none of it leaves the world changed.
#![no_std]

extern crate alloc;

mod cache;
mod casting;
mod census;
mod director;
mod ending;
#[cfg(test)]
mod fixture;
mod grounding;
mod matcher;
mod parts;
mod query;
mod spec;
mod view;
mod watcher;

use greenroom_planner as planner;

pub use casting::{Fitness, Unfit, fitness};
pub use census::WatchedCondition;
pub use director::{
    Agenda, Booking, Candidate, Director, Effort, GoalState, IsFree, Link, Manner, Order,
    PoolEntry, Ruling, Sandbox, SavedDirector, Score, Scorecard, audition, foresee, schedule,
    table,
};
pub use ending::{Ending, Endings};
pub use grounding::{Inference, cost_luck, infer};
pub use matcher::{
    Happening, SavedMatcher, SavedTrial, SequenceMatcher, SequencePattern, Shift, Step,
    StepPattern, Trial,
};
pub use query::{NoPlan, Solution, first_plan, solve};
pub use spec::{
    DirectorSpec, EventSpec, FailureMode, Goal, GoalPool, Interception, Mediation, Objective,
    PooledGoal, Post, Radius, RoleFilter, Salience, Weights,
};
pub use view::DirectorView;
pub use watcher::ConditionWatcher;
