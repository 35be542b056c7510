//! One question to the planner, from the shortlist to the answer. It can be paused anywhere.

mod scope;

use crate::{
    DirectorView,
    cache::{self, PlanCache},
    casting::{Pool, Shortlist},
    grounding::{Draft, Ground, Problem, Request},
    planner::{Mode, Progress, Search, Task},
};
use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};
use greenroom_world::{Act, Fact, Fault, World, limits, limits::Limit, mix};
use scope::{Next, Scope};

/// The work, for each operator, of making ready to search.
const SETTING_UP: u64 = 300;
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
    /// The director's own plan. Its grounding is free if it has the `stamp` of the last one's.
    Plan { stamp: u64 },
    /// A plan that there would be. It has a lower limit, and its answer is remembered.
    Ruling,
}

#[derive(Clone)]
enum Stage {
    Grounding(Box<Draft>),
    Grounded(Arc<Ground>),
    Searching(Box<(Problem, Search)>),
}

#[derive(Clone)]
pub(crate) struct PlanQuery {
    request: Request,
    purpose: Purpose,
    /// Of its first ground.
    pub(crate) stamp: u64,
    scope: Scope,
    stage: Stage,
    /// The work before this stage.
    spent: u64,
    /// The world that it began with, once it has been paused, if it may need that again. The story goes on meanwhile,
    /// and what is left to do evaluates the writer's expressions, which may read anything, for casts that are not yet known.
    snapshot: Option<Arc<World>>,
}

impl PlanQuery {
    pub(crate) fn new(
        view: DirectorView,
        cache: &mut PlanCache,
        request: Request,
        purpose: Purpose,
    ) -> Result<Self, Fault> {
        let mut scope = Scope::first(false);
        let (stage, stamp) = call(view, cache, &request, &mut scope)?;
        Ok(Self { request, purpose, stamp, scope, stage, spent: 0, snapshot: None })
    }

    /// Whether it may look at the world again.
    fn needs_world(&self) -> bool {
        let Stage::Searching(searching) = &self.stage else { return true };
        self.scope.is_cut || searching.0.overflow().is_some()
    }

    /// Goes on until the work done in all comes to `allowed`. The first call must be in the world that it was made in.
    ///
    /// A plan's work is counted the same whatever is remembered, so that a loaded story keeps time with an unbroken one.
    pub(crate) fn advance_to(
        &mut self,
        view: DirectorView,
        cache: &mut PlanCache,
        allowed: u64,
    ) -> Option<Answer> {
        let snapshot = self.snapshot.clone();
        let world = snapshot.as_deref().unwrap_or(view.world);
        let answer = self.run(DirectorView { world, ..view }, cache, allowed);
        if answer.is_none() && self.needs_world() {
            self.snapshot.get_or_insert_with(|| Arc::new(world.clone()));
        }
        answer
    }

    fn run(&mut self, view: DirectorView, cache: &mut PlanCache, allowed: u64) -> Option<Answer> {
        let is_free = self.purpose == Purpose::Plan { stamp: self.stamp };
        let is_ruling = self.purpose == Purpose::Ruling;
        loop {
            let left = allowed.saturating_sub(self.spent);
            let (problem, answer) = match &mut self.stage {
                Stage::Grounding(draft) => {
                    let ground = draft.advance_to(view, if is_free { u64::MAX } else { left })?;
                    if is_ruling {
                        self.spent += ground.work();
                        cache.work += ground.work();
                    }
                    self.stage = Stage::Grounded(cache.keep_ground(ground));
                    continue;
                }
                Stage::Grounded(ground) => {
                    let seeks_overflow = self.scope.seeks_overflow();
                    let is_paid = is_free || is_ruling || seeks_overflow;
                    let work = if is_paid { 0 } else { ground.work() } + ground.size() * SETTING_UP;
                    let ground = (work <= left || is_ruling).then(|| ground.clone())?;
                    let problem = match Problem::new(view, ground, &self.request, seeks_overflow) {
                        Ok(problem) => problem,
                        Err(fault) => return Some(Answer::Fault(fault)),
                    };
                    let known = cache.answer(problem.key).filter(|_| is_ruling);
                    let Some(answer) = known else {
                        let search = begin(&problem.task(), problem.old.clone());
                        cache.work += if is_ruling { work } else { 0 };
                        self.spent += work;
                        self.stage = Stage::Searching(Box::new((problem, search)));
                        continue;
                    };
                    (problem, answer)
                }
                Stage::Searching(searching) => {
                    let (problem, search) = &mut **searching;
                    let limit = if is_ruling { Limit::RulingWork } else { Limit::DirectorWork };
                    let progress = match search.advance_to(left.min(limit.most())) {
                        Progress::Unfinished if left < limit.most() => return None,
                        progress => search.best().map_or(progress, Progress::Found),
                    };
                    let answer = conclude(view, problem, progress, limit);
                    self.spent += search.effort().work;
                    if is_ruling {
                        cache.work += search.effort().work;
                        cache.keep_answer(problem.key, answer.clone());
                    }
                    (problem.clone(), answer)
                }
            };
            self.stage = match self.scope.next(view, &problem, answer) {
                Next::Answer(answer) => return Some(answer),
                Next::Search => Stage::Grounded(problem.ground),
                Next::Ground => match call(view, cache, &self.request, &mut self.scope) {
                    Ok((stage, _)) => stage,
                    Err(_) => return Some(Answer::None(self.scope.too_wide())),
                },
            };
        }
    }
}

/// Draws up a shortlist, notes whether it is cut, and finds or begins its ground. Also gives its stamp.
fn call(
    view: DirectorView,
    cache: &mut PlanCache,
    request: &Request,
    scope: &mut Scope,
) -> Result<(Stage, u64), Fault> {
    let shortlist = Shortlist::of(view, &request.old, scope.breadth);
    let pool = Pool::of(view, shortlist.things(view));
    let sort = scope.most as u64 + u64::from(scope.ignores_numbers());
    let stamp = shortlist.stamp(pool.stamp(mix(cache::stamp(view), sort)));
    let draft = || Draft::new(view, (&shortlist, pool, stamp), scope.most, scope.ignores_numbers());
    let stage = match cache.ground(stamp) {
        Some(ground) => Stage::Grounded(ground),
        None => Stage::Grounding(Box::new(draft()?)),
    };
    scope.is_cut = shortlist.is_cut;
    Ok((stage, stamp))
}

fn begin(task: &Task, old: Vec<u32>) -> Search {
    let polish = (POLISH * (task.operators.len() as u64 + 20)).min(POLISH_AT_MOST);
    Search::new(task, Mode::Fast { polish: if old.is_empty() { polish } else { 0 }, old })
}

/// `limit` is the one that a search which is unfinished has come to.
fn conclude(view: DirectorView, problem: &Problem, progress: Progress, limit: Limit) -> Answer {
    match progress {
        Progress::Found(plan) => match problem.overflow_in(&plan.steps) {
            Some(fact) => Answer::Overflow(fact),
            None => Answer::Plan(problem.events(&plan.steps)),
        },
        Progress::Impossible(blamed) => Answer::None(NoPlan::proved(problem.explain(view, blamed))),
        Progress::Unfinished => Answer::None(NoPlan::at(limit)),
    }
}

/// Makes, all at once, the search that the director makes when it has no plan to repair.
pub fn first_plan(task: &Task) -> Progress {
    let mut search = begin(task, Vec::new());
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

/// Plans for every goal from the story as it stands, by `search`. With `everyone`, no crowd is cut down.
pub fn solve(
    view: DirectorView,
    everyone: bool,
    mut search: impl FnMut(&Task) -> Progress,
) -> Result<Solution, Fault> {
    let (request, mut cache) = (Request::default(), PlanCache::default());
    let mut scope = Scope::first(everyone);
    let mut stage = call(view, &mut cache, &request, &mut scope)?.0;
    loop {
        let ground = match stage {
            Stage::Grounded(ground) => Some(ground),
            Stage::Grounding(mut draft) => draft.advance_to(view, u64::MAX).map(Arc::new),
            Stage::Searching(_) => None,
        };
        let Some(ground) = ground else { return Ok(Solution::Unfinished) };
        let problem = Problem::new(view, ground, &request, scope.seeks_overflow())?;
        let progress = match scope.is_in_earnest().then(|| search(&problem.task())) {
            Some(Progress::Found(plan)) => {
                let (plan, cost) = (problem.events(&plan.steps), plan.cost as f64 / 100.0);
                return Ok(Solution::Found { plan, cost, is_cut: scope.is_cut });
            }
            Some(Progress::Unfinished) => return Ok(Solution::Unfinished),
            Some(impossible) => impossible,
            None => first_plan(&problem.task()),
        };
        let answer = conclude(view, &problem, progress, Limit::DirectorWork);
        stage = match scope.next(view, &problem, answer) {
            Next::Answer(Answer::None(why)) => return Ok(Solution::None(why)),
            Next::Answer(_) => return Ok(Solution::Unfinished),
            Next::Search => Stage::Grounded(problem.ground),
            Next::Ground => match call(view, &mut cache, &request, &mut scope) {
                Ok((stage, _)) => stage,
                Err(_) => return Ok(Solution::None(scope.too_wide())),
            },
        };
    }
}
