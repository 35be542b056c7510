//! One question to the planner, from the shortlist to the answer. It can be paused anywhere.

mod extension;
mod inquiry;
mod recipe;
mod scope;
mod simulation;
mod tour;

use crate::{
    DirectorView, Objective,
    cache::PlanCache,
    casting::{Breadth, Pool},
    grounding::{Problem, Request},
    planner::{Mode, Progress, Search, Task},
    spec::Bearing,
};
use alloc::{format, string::String, sync::Arc, vec::Vec};
use greenroom_world::{Act, Fact, Fault, Thing, World, limits, limits::Limit};
use inquiry::Inquiry;
use simulation::Simulation;

/// What goes on a cheaper plan than the first, when there is none to repair: so much for each
/// operator, and no more than so much in all.
const POLISH: u64 = 800;
const POLISH_AT_MOST: u64 = 800_000;

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Plan(Vec<Act>),
    None(NoPlan),
    /// Events can take this number past the values that are counted. No query ends with this.
    Overflow(Fact),
    /// The scenario has given the search something that it cannot take.
    Fault(Fault),
}

impl Answer {
    /// Takes out of a plan the events that have any of these things.
    pub(crate) fn forget_things(&mut self, things: &[Thing]) {
        if let Self::Plan(events) = self {
            events.retain(|act| !act.cast.has_any(things));
        }
    }
}

/// Why a search has found no plan.
#[derive(Clone, Debug, Default)]
pub struct NoPlan {
    /// The reason, for a writer to read.
    pub why: String,
    /// The limit at which it gave up. With none, it has shown that there is no plan.
    pub limit: Option<Limit>,
}

impl NoPlan {
    /// The answer of a search that has shown that there is none.
    pub(crate) fn proved(why: String) -> Self {
        Self { why, limit: None }
    }

    /// The answer of a search that gave up at a limit.
    pub fn at(limit: Limit) -> Self {
        Self { why: format!("the search gave up at {limit}"), limit: Some(limit) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The director's own plan.
    Plan,
    /// A plan that there would be. It has a lower limit, and its answer is remembered.
    Ruling,
}

#[derive(Clone)]
pub(crate) struct PlanQuery {
    inquiry: Inquiry,
    /// The most work that it has been allowed.
    allowed: u64,
    /// What it reads of the world that it began with, once it has been paused, if it may need that again. The story goes on meanwhile,
    /// and what is left to do evaluates the writer's expressions for casts that are not yet known.
    snapshot: Option<Arc<World>>,
    /// The things that have been forgotten since it began, sorted. In the story their indices may now be others'.
    forgotten: Vec<Thing>,
}

impl PlanQuery {
    /// It does no work, and reads nothing, until it is advanced.
    pub(crate) fn new(request: Request, purpose: Purpose) -> Self {
        let breadth = first_breadth(request.objective);
        let inquiry = Inquiry::new(request, purpose, breadth);
        Self { inquiry, allowed: 0, snapshot: None, forgotten: Vec::new() }
    }

    /// Notes that the world has just forgotten these things. It goes on as it would have, and leaves their events out of its answer.
    pub(crate) fn forget_things(&mut self, view: DirectorView, things: &[Thing]) {
        let Self { inquiry, snapshot, forgotten, allowed: _ } = self;
        forgotten.extend(things);
        forgotten.sort_unstable();
        forgotten.dedup();
        // Though it needs no more facts, it may need their names to say why there is no plan.
        if snapshot.is_none() && inquiry.answer().is_none() {
            *snapshot = Some(Arc::new(view.world.copy_for(view.spec.survey.consults)));
        }
    }

    /// The work counted so far, which is the same whatever was cached: all that it has been allowed, until it has answered.
    pub(crate) fn work(&self) -> u64 {
        self.inquiry.answer().map_or(self.allowed, |_| self.inquiry.work().min(self.allowed))
    }

    /// Goes on until the work done in all comes to `allowed`. The first call must be in the world that it is about.
    ///
    /// Its work is counted the same whatever is remembered, and it answers only once all of that has been allowed.
    /// So a loaded story keeps time with an unbroken one.
    pub(crate) fn advance_to(
        &mut self,
        view: DirectorView,
        cache: &mut PlanCache,
        allowed: u64,
    ) -> Option<Answer> {
        self.allowed = self.allowed.max(allowed);
        // What it works out about a forgotten thing must not be taken for the next at that index, nor the other way round.
        let mut own_cache = (!self.forgotten.is_empty()).then(PlanCache::default);
        let cache = own_cache.as_mut().unwrap_or(cache);
        let snapshot = self.snapshot.take();
        let world = snapshot.as_deref().unwrap_or(view.world);
        while self.inquiry.answer().is_none() && self.inquiry.work() < self.allowed {
            self.inquiry.step(DirectorView { world, ..view }, cache, self.allowed);
        }
        let needs_names = !self.forgotten.is_empty() && self.inquiry.answer().is_none();
        if self.inquiry.needs_world() || needs_names {
            let copy = || Arc::new(view.world.copy_for(view.spec.survey.consults));
            self.snapshot = Some(snapshot.unwrap_or_else(copy));
        }
        let mut answer =
            self.inquiry.answer().filter(|_| self.inquiry.work() <= self.allowed)?.clone();
        answer.forget_things(&self.forgotten);
        Some(answer)
    }
}

/// A goal that has a cast is first planned for with those who are close to that.
fn first_breadth(objective: Objective) -> Breadth {
    if objective.cast().things().next().is_some() { Breadth::Close(0) } else { Breadth::Wide(0) }
}

/// The search that the director makes, which repairs `old` if that has any steps.
fn mode(task: &Task, old: Vec<u32>) -> Mode {
    let polish = (POLISH * (task.operators.len() as u64 + 20)).min(POLISH_AT_MOST);
    Mode::Fast { polish: if old.is_empty() { polish } else { 0 }, old }
}

/// Makes, all at once, the search that the director makes when it has no plan to repair.
pub fn first_plan(task: &Task) -> Progress {
    let mut search = Search::new(task, mode(task, Vec::new()));
    let progress = search.advance_to(limits::DIRECTOR_WORK);
    search.best().map_or(progress, Progress::Found)
}

/// What a search of the caller's own came to.
pub enum Solution {
    /// There is a plan.
    Found {
        /// Its events, in order.
        plan: Vec<Act>,
        /// What it costs.
        cost: f64,
        /// Whether some of a crowd were not considered.
        is_cut: bool,
    },
    /// There is no plan, or none within a limit of the director's.
    None(NoPlan),
    /// The caller's search gave up.
    Unfinished,
}

/// Plans for every goal of an objective from the story as it stands, by `search`. With `everyone`, no crowd is cut down.
pub fn solve(
    view: DirectorView,
    objective: Objective,
    everyone: bool,
    mut search: impl FnMut(&Task) -> Progress,
) -> Result<Solution, Fault> {
    let breadth = if everyone { Breadth::Everyone } else { first_breadth(objective) };
    let mut inquiry =
        Inquiry::new(Request { objective, ..Request::default() }, Purpose::Plan, breadth);
    let (mut cache, mut cost, mut is_cut) = (PlanCache::default(), None, false);
    loop {
        match inquiry.answer().cloned() {
            Some(Answer::Plan(plan)) => {
                let cost =
                    cost.map_or_else(|| total_cost(view, objective, &plan), Ok)? as f64 / 100.0;
                return Ok(Solution::Found { plan, cost, is_cut });
            }
            Some(Answer::None(why)) => return Ok(Solution::None(why)),
            Some(Answer::Overflow(_)) => return Ok(Solution::Unfinished),
            Some(Answer::Fault(fault)) => return Err(fault),
            None => {}
        }
        let Some((problem, task)) = inquiry.task_in_earnest() else {
            inquiry.step(view, &mut cache, u64::MAX);
            continue;
        };
        let progress = search(task);
        is_cut |= problem.is_partial();
        match &progress {
            Progress::Found(plan) => cost = (!is_cut).then_some(plan.cost),
            Progress::Unfinished => return Ok(Solution::Unfinished),
            Progress::Impossible(_) => {}
        }
        inquiry.take_in(view, progress);
    }
}

/// What a plan costs from the story as it stands, walks included, in hundredths.
fn total_cost(view: DirectorView, objective: Objective, plan: &[Act]) -> Result<u64, Fault> {
    let (request, mut walks, mut total) =
        (Request { objective, ..Request::default() }, Vec::new(), 0);
    let fields = Bearing::of(view.spec, request.objective).fields;
    let (mut simulation, mut point) =
        Simulation::new(view, &request, Pool::for_acts(view, plan.iter()));
    for act in plan {
        total += u64::from(request.cost(view, act, fields, &mut 0)?);
        walks.extend(simulation.walks(view, act, &point));
        simulation.take(view, act, &mut point);
    }
    Ok(total + Problem::roads(view).price(walks).map(u64::from).sum::<u64>())
}
