//! Finds a sequence of operators that reaches a goal. **Internal:** depend on `greenroom`.
//!
//! It knows nothing of scenarios or of PDDL: both are grounded to a [`Task`], of variables and [`Operator`]s.
//! A [`Search`] is started on one, and advanced by a budget of work until its [`Progress`] is an answer.
#![no_std]

extern crate alloc;

mod fast;
mod landmarks;
mod narrowing;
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

pub use roads::{Exit, Roads, Toll};
pub use task::{Cond, Effect, KnownZones, Operator, Reach, StateView, Task, Term, Val, Var};

use alloc::{boxed::Box, vec::Vec};
use fast::Fast;
use narrowing::Narrowing;
use optimal::Optimal;
use reduce::{Reduced, Reduction};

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
    /// Asks only whether the goal could be reached if nothing that came true ever stopped being so. If it could, it finds a plan of no steps.
    Relaxed,
}

/// Work done, in units of about one node of a relaxed graph, or one operator tried.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// The units of work, which is what a budget counts.
    pub work: u64,
    /// How many states have been expanded.
    pub expanded: u64,
    /// The part of `work` that went on finding ways between places.
    pub routing: u64,
}

#[derive(Clone)]
enum Engine {
    Narrowing(Box<Narrowing>),
    Reducing(Box<(Narrowing, Reduction)>),
    Optimal(Box<Optimal>),
    Fast(Box<Fast>),
    Over(Progress),
}

/// A search that can be paused after any amount of work, which makes no difference to its answer.
#[derive(Clone)]
pub struct Search {
    task: Task,
    mode: Mode,
    engine: Engine,
    /// The operators that the task had before it was cut down, which are freed a few at a time.
    outworn: Vec<Operator>,
    effort: Effort,
}

impl Search {
    /// A search of a copy of `task`. [`Self::advance_to`] does all the work, the setting up included.
    pub fn new(task: &Task, mode: Mode) -> Self {
        Self::of(task.clone(), mode)
    }

    /// A search that takes its task over, and so costs nothing to begin.
    pub fn of(task: Task, mode: Mode) -> Self {
        let engine = Engine::Narrowing(Box::default());
        Self { task, mode, engine, outworn: Vec::new(), effort: Effort::default() }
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
                _ if !self.outworn.is_empty() => {
                    self.effort.work += self.outworn.pop().map_or(0, |it| it.size());
                    Progress::Unfinished
                }
                Engine::Narrowing(_) | Engine::Reducing(_) => self.set_up(),
                Engine::Optimal(engine) => engine.step(&self.task, &mut self.effort),
                Engine::Fast(engine) => engine.step(&self.task, &mut self.effort),
            };
            if progress != Progress::Unfinished {
                self.engine = Engine::Over(progress);
            }
        }
    }

    /// Does a little more of what comes before the search proper.
    fn set_up(&mut self) -> Progress {
        let Self { task, mode, engine, outworn, effort } = self;
        if let Engine::Narrowing(narrowing) = engine {
            if !narrowing.step(task, effort) {
                *engine =
                    Engine::Reducing(Box::new((core::mem::take(narrowing), Reduction::new())));
            }
        } else if let Engine::Reducing(stages) = engine {
            match (stages.1.step(task, effort), mode) {
                (Some(Reduced::Impossible(blamed)), _) => {
                    return Progress::Impossible(blamed.map(|it| stages.0.original(task, it)));
                }
                (Some(_), Mode::Relaxed) => return Progress::Found(Plan::default()),
                (Some(Reduced::Task(reduced)), Mode::Optimal) => {
                    *engine = Engine::Optimal(Optimal::new(&reduced).into());
                    *outworn = core::mem::replace(task, *reduced).operators;
                }
                (Some(Reduced::Task(reduced)), Mode::Fast { old, polish }) => {
                    *engine = Engine::Fast(Fast::new(&reduced, old, *polish).into());
                    *outworn = core::mem::replace(task, *reduced).operators;
                }
                (None | Some(Reduced::Possible), _) => {}
            }
        }
        Progress::Unfinished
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
