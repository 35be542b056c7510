//! Finds a sequence of operators that reaches a goal. **Internal:** depend on `greenroom`.
//!
//! It knows nothing of scenarios or of PDDL: both are grounded to a [`Task`], of variables and [`Operator`]s.
//! A [`Search`] is started on one, and advanced by a budget of work until its [`Progress`] is an answer.
#![no_std]

extern crate alloc;

mod fast;
mod landmarks;
mod numbering;
mod optimal;
mod patterns;
mod projection;
mod reduce;
mod relaxed;
mod roads;
mod space;
mod symmetry;
mod task;
#[cfg(test)]
mod tests;
mod trimming;

pub use roads::{Exit, Roads};
pub use task::{Cond, Effect, Operator, Reach, StateView, Task, Term, Val, Var};

use alloc::{boxed::Box, vec::Vec};
use fast::Fast;
use optimal::Optimal;

/// How far a search has got. Running out of budget proves nothing about the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It has reached the goal by this plan.
    Found(Plan),
    /// No plan exists. It has a value that is needed and that nothing can bring about, if there is one such.
    Impossible(Option<(Var, Val)>),
    /// The budget ran out before it had an answer.
    Unfinished,
}

/// A sequence of operators that reaches the goal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// The [names](Operator::name) of its operators.
    pub steps: Vec<u32>,
    /// The sum of its operators' costs, walks included.
    pub cost: u64,
}

/// Whether a search wants the cheapest plan, or some plan soon.
#[derive(Clone, Debug)]
pub enum Mode {
    /// Finds the cheapest plan, by A*.
    Optimal,
    /// Finds some plan quickly, by repairing `old` if it can, and then spends `polish` on a cheaper one.
    Fast {
        /// The names of the operators of an earlier plan, or none.
        old: Vec<u32>,
        /// The work to spend on cheaper plans once there is one.
        polish: u64,
    },
}

/// Work done, in units of about one node of a relaxed graph, or one operator tried.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// The units of work, which is what a budget counts.
    pub work: u64,
    /// How many states have been expanded.
    pub expanded: u64,
}

#[derive(Clone)]
enum Engine {
    Optimal(Box<Optimal>),
    Fast(Box<Fast>),
    Over(Progress),
}

/// A search that can be paused after any amount of work, which makes no difference to its answer.
#[derive(Clone)]
pub struct Search {
    task: Task,
    engine: Engine,
    effort: Effort,
}

impl Search {
    /// Sets a search up. [`Self::advance_to`] does the searching.
    pub fn new(task: &Task, mode: Mode) -> Self {
        let mut effort = Effort::default();
        let reduced = reduce::reduce(task, &mut effort);
        let engine = match (&reduced, mode) {
            (Err(fact), _) => Engine::Over(Progress::Impossible(*fact)),
            (Ok(task), Mode::Optimal) => Engine::Optimal(Optimal::new(task).into()),
            (Ok(task), Mode::Fast { old, polish }) => {
                Engine::Fast(Fast::new(task, &old, polish).into())
            }
        };
        Self { task: reduced.unwrap_or_default(), engine, effort }
    }

    /// The work done so far.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// Searches on until the work done in all comes to `limit`.
    pub fn advance_to(&mut self, limit: u64) -> Progress {
        loop {
            let progress = match &mut self.engine {
                Engine::Over(progress) => return progress.clone(),
                _ if self.effort.work >= limit => return Progress::Unfinished,
                Engine::Optimal(engine) => engine.step(&self.task, &mut self.effort),
                Engine::Fast(engine) => engine.step(&self.task, &mut self.effort),
            };
            if progress != Progress::Unfinished {
                self.engine = Engine::Over(progress);
            }
        }
    }

    /// The cheapest plan that the fast mode has found so far.
    pub fn best(&self) -> Option<Plan> {
        match &self.engine {
            Engine::Fast(engine) => engine.best(&self.task),
            Engine::Over(Progress::Found(plan)) => Some(plan.clone()),
            _ => None,
        }
    }
}
