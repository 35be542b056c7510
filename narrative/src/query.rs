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
    /// The director's own plan.
    Plan,
    /// A plan that there would be. It has a lower limit, and its answer is remembered.
    Ruling,
}

#[derive(Clone)]
enum Stage {
    Grounding(Box<Draft>),
    Grounded(Arc<Ground>),
    Searching(Box<(Problem, Search)>),
    /// It is given once all its work has been allowed.
    Answered(Answer),
}

#[derive(Clone)]
pub(crate) struct PlanQuery {
    request: Request,
    purpose: Purpose,

    scope: Scope,
    stage: Stage,
    /// The work before this stage.
    spent: u64,
    /// The most work that it has been allowed.
    allowed: u64,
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
        let (stage, _) = call(view, cache, &request, &mut scope)?;
        Ok(Self { request, purpose, scope, stage, spent: 0, allowed: 0, snapshot: None })
    }

    /// The work counted so far, which is the same whatever was cached: all that it has been allowed, until it has answered.
    #[allow(dead_code)]
    pub(crate) fn work(&self) -> u64 {
        match self.stage {
            Stage::Answered(_) => self.spent.min(self.allowed),
            _ => self.allowed,
        }
    }

    /// Whether it may look at the world again.
    fn needs_world(&self) -> bool {
        match &self.stage {
            Stage::Searching(it) => self.scope.is_cut || it.0.overflow().is_some(),
            Stage::Answered(_) => false,
            Stage::Grounding(_) | Stage::Grounded(_) => true,
        }
    }

    /// Goes on until the work done in all comes to `allowed`. The first call must be in the world that it was made in.
    ///
    /// Its work is counted the same whatever is remembered, so that a loaded story keeps time with an unbroken one.
    pub(crate) fn advance_to(
        &mut self,
        view: DirectorView,
        cache: &mut PlanCache,
        allowed: u64,
    ) -> Option<Answer> {
        let snapshot = self.snapshot.clone();
        let world = snapshot.as_deref().unwrap_or(view.world);
        self.allowed = self.allowed.max(allowed);
        let answer = self.run(DirectorView { world, ..view }, cache, self.allowed);
        if answer.is_none() && self.needs_world() {
            self.snapshot.get_or_insert_with(|| Arc::new(world.clone()));
        }
        answer
    }

    fn run(&mut self, view: DirectorView, cache: &mut PlanCache, allowed: u64) -> Option<Answer> {
        let is_ruling = self.purpose == Purpose::Ruling;
        loop {
            let left = allowed.saturating_sub(self.spent);
            let (problem, answer) = match &mut self.stage {
                Stage::Answered(answer) => return (self.spent <= allowed).then(|| answer.clone()),
                Stage::Grounding(draft) => {
                    let ground = draft.advance_to(view, left)?;
                    cache.work += if is_ruling { ground.work() } else { 0 };
                    self.stage = Stage::Grounded(cache.keep_ground(ground));
                    continue;
                }
                Stage::Grounded(ground) => {
                    let seeks_overflow = self.scope.seeks_overflow();
                    let setting_up = ground.size() * SETTING_UP;
                    let work = if seeks_overflow { 0 } else { ground.work() } + setting_up;
                    let ground = (work <= left).then(|| ground.clone())?;
                    self.spent += work;
                    let problem = match Problem::new(view, ground, &self.request, seeks_overflow) {
                        Ok(problem) => problem,
                        Err(fault) => {
                            self.stage = Stage::Answered(Answer::Fault(fault));
                            continue;
                        }
                    };
                    let known = cache.answer(problem.key).filter(|_| is_ruling);
                    let Some((answer, work)) = known else {
                        let search = begin(&problem.task(), problem.old.clone());
                        cache.work += if is_ruling { setting_up } else { 0 };
                        self.stage = Stage::Searching(Box::new((problem, search)));
                        continue;
                    };
                    self.spent += work;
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
                        cache.keep_answer(problem.key, answer.clone(), search.effort().work);
                    }
                    (problem.clone(), answer)
                }
            };
            self.stage = match self.scope.next(view, &problem, answer) {
                Next::Answer(answer) => Stage::Answered(answer),
                Next::Search => Stage::Grounded(problem.ground),
                Next::Ground => match call(view, cache, &self.request, &mut self.scope) {
                    Ok((stage, _)) => stage,
                    Err(_) => Stage::Answered(Answer::None(self.scope.too_wide())),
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
    let shortlist = Shortlist::of(view, request, scope.breadth);
    let (objective, roles) = (request.objective, request.objective.cast());
    let pool = Pool::of(view, shortlist.things(view).chain(roles.things()));
    let sort = scope.most as u64 + u64::from(scope.ignores_numbers());
    let stamp = objective.stamp(shortlist.stamp(pool.stamp(mix(cache::stamp(view), sort))));
    let draft = || {
        Draft::new(view, objective, (&shortlist, pool, stamp), scope.most, scope.ignores_numbers())
    };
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
            Stage::Searching(_) | Stage::Answered(_) => None,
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
