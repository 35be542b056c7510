//! What the story as a whole watches for, and the director who steers it. **Internal:** depend on `greenroom`.
//!
//! Everything here reads the truth, and none of it changes the world.
#![no_std]

extern crate alloc;

mod casting;
mod director;
mod ending;
mod grounding;
mod inquiry;
mod lookout;
mod memory;
mod parts;
pub mod planner;
mod programme;
mod sieve;
pub mod social;

pub use casting::{Unfit, fitness};
pub use director::{
    Agenda, Booking, Director, GoalState, Link, Order, Ruling, SavedDirector, Scorecard, schedule,
    table,
};
pub use ending::{Ending, Endings};
pub use grounding::{Inference, Outlook, cost_luck, infer};
pub use inquiry::{NoPlan, Solution, first_plan, solve};
pub use lookout::Lookout;
pub use programme::{
    Audition, Billing, FailureMode, Goal, Interception, Mediation, Programme, Weights,
};
pub use sieve::{Happening, Motif, SavedSieve, Sieve, Sign, Step};
