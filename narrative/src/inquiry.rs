//! One question to the planner, from the shortlist to the answer. It can be paused anywhere.

use crate::{
    Outlook,
    casting::{BREADTH, Pool, Shortlist},
    grounding::{Draft, Ground, Problem, Request},
    memory::{self, Memory},
    planner::{Mode, Progress, Search, Task},
};
use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use greenroom_world::{Act, Fault, limits};

/// The work, for each operator, of making ready to search.
const SETTING_UP: u64 = 300;
/// What goes on a cheaper plan than the first, when there is none to repair: so much for each
/// operator, and no more than so many ticks' budget.
const POLISH: u64 = 800;
const POLISH_TICKS: u64 = 4;
/// How many times as many of a crowd are called when the last lot would not do.
const WIDENING: usize = 4;

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Plan(Vec<Act>),
    /// Why there is none, and whether that has been shown.
    None(String, bool),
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
pub(crate) struct Inquiry {
    request: Request,
    purpose: Purpose,
    /// Of its first ground.
    pub(crate) stamp: u64,
    breadth: usize,
    is_cut: bool,
    stage: Stage,
    /// The work before this stage.
    spent: u64,
}

impl Inquiry {
    pub(crate) fn new(
        view: Outlook,
        memory: &mut Memory,
        request: Request,
        purpose: Purpose,
    ) -> Result<Self, Fault> {
        let (stage, stamp, is_cut) =
            call(view, memory, &request, (BREADTH, limits::GROUND_EVENTS))?;
        Ok(Self { request, purpose, stamp, breadth: BREADTH, is_cut, stage, spent: 0 })
    }

    /// Whether it will look at the world again.
    pub(crate) fn needs_world(&self) -> bool {
        self.is_cut || !matches!(self.stage, Stage::Searching(_))
    }

    /// Goes on until the work done in all comes to `allowed`. `view` must be of the world that it began with.
    ///
    /// A plan's work is counted the same whatever is remembered, so that a loaded story keeps time with an unbroken one.
    pub(crate) fn advance_to(
        &mut self,
        view: Outlook,
        memory: &mut Memory,
        allowed: u64,
    ) -> Option<Answer> {
        let (is_free, is_ruling) =
            (self.purpose == Purpose::Plan { stamp: self.stamp }, self.purpose == Purpose::Ruling);
        loop {
            let left = allowed.saturating_sub(self.spent);
            let answer = match &mut self.stage {
                Stage::Grounding(draft) => {
                    let ground = draft.advance_to(view, if is_free { u64::MAX } else { left })?;
                    if is_ruling {
                        (self.spent, memory.work) =
                            (self.spent + ground.work(), memory.work + ground.work());
                    }
                    self.stage = Stage::Grounded(memory.keep_ground(ground));
                    continue;
                }
                Stage::Grounded(ground) => {
                    let work = if is_free || is_ruling { 0 } else { ground.work() }
                        + ground.size() * SETTING_UP;
                    let problem = Problem::new(
                        view,
                        (work <= left || is_ruling).then(|| ground.clone())?,
                        &self.request,
                    );
                    let known = memory.answer(problem.key).filter(|_| is_ruling);
                    let Some(answer) = known else {
                        let search = begin(view, &problem.task(), problem.old.clone());
                        memory.work += if is_ruling { work } else { 0 };
                        (self.stage, self.spent) =
                            (Stage::Searching(Box::new((problem, search))), self.spent + work);
                        continue;
                    };
                    answer
                }
                Stage::Searching(searching) => {
                    let (problem, search) = &mut **searching;

                    let limit = if is_ruling { limits::RULING_WORK } else { limits::DIRECTOR_WORK };
                    let answer = match search.advance_to(left.min(limit)) {
                        Progress::Unfinished if left < limit => return None,
                        progress => {
                            conclude(view, problem, search.best().map_or(progress, Progress::Found))
                        }
                    };
                    self.spent += search.effort().work;
                    if is_ruling {
                        memory.work += search.effort().work;
                        memory.keep_answer(problem.key, answer.clone());
                    }
                    answer
                }
            };
            match answer {
                Answer::None(why, _) if self.is_cut => {
                    self.breadth = self.breadth.saturating_mul(WIDENING);
                    let Ok((stage, _, is_cut)) =
                        call(view, memory, &self.request, (self.breadth, limits::CROWD_CASTS))
                    else {
                        return Some(Answer::None(
                            why + ", with those of the crowd who were considered",
                            false,
                        ));
                    };
                    (self.stage, self.is_cut) = (stage, is_cut);
                }
                answer => return Some(answer),
            }
        }
    }
}

/// Draws up a shortlist, and finds or begins its ground. Also gives its stamp, and whether the list is cut.
fn call(
    view: Outlook,
    memory: &mut Memory,
    request: &Request,
    (breadth, most): (usize, usize),
) -> Result<(Stage, u64, bool), Fault> {
    let shortlist = Shortlist::of(view, &request.old, breadth);
    let pool = Pool::of(view, shortlist.things(view));
    let stamp = shortlist.stamp(pool.stamp(greenroom_world::mix(memory::stamp(view), most as u64)));
    let stage = match memory.ground(stamp) {
        Some(ground) => Stage::Grounded(ground),
        None => Stage::Grounding(Box::new(Draft::new(view, (&shortlist, pool, stamp), most)?)),
    };
    Ok((stage, stamp, shortlist.is_cut))
}

fn begin(view: Outlook, task: &Task, old: Vec<u32>) -> Search {
    let polish =
        (POLISH * (task.operators.len() as u64 + 20)).min(POLISH_TICKS * view.programme.budget);
    Search::new(task, Mode::Fast { polish: if old.is_empty() { polish } else { 0 }, old })
}

fn conclude(view: Outlook, problem: &Problem, progress: Progress) -> Answer {
    match progress {
        Progress::Found(plan) => Answer::Plan(problem.events(&plan.steps)),
        Progress::Impossible(blamed) => Answer::None(problem.explain(view, blamed), true),
        Progress::Unfinished => Answer::None("the search ran out of budget".into(), false),
    }
}

/// The search that the director makes when it has no plan to repair, all at once.
pub fn first_plan(view: Outlook, task: &Task) -> Progress {
    let mut search = begin(view, task, Vec::new());
    let progress = search.advance_to(limits::DIRECTOR_WORK);
    search.best().map_or(progress, Progress::Found)
}

/// What a search of the caller's own came to.
pub enum Solution {
    /// With its cost, and whether some of a crowd were not considered.
    Found(Vec<Act>, f64, bool),
    Impossible(String),
    Unfinished,
}

/// Plans for every goal from the story as it stands, by `search`. With `everyone`, no crowd is cut down.
pub fn solve(
    view: Outlook,
    everyone: bool,
    mut search: impl FnMut(&Task) -> Progress,
) -> Result<Solution, Fault> {
    let (request, mut scope) =
        (Request::default(), (if everyone { usize::MAX } else { BREADTH }, limits::GROUND_EVENTS));
    loop {
        let (stage, _, is_cut) = match call(view, &mut Memory::default(), &request, scope) {
            Err(_) if scope.1 == limits::CROWD_CASTS => return Ok(Solution::Unfinished),
            called => called?,
        };
        let ground = if let Stage::Grounding(mut draft) = stage {
            draft.advance_to(view, u64::MAX)
        } else {
            None
        };
        let Some(ground) = ground else { return Ok(Solution::Unfinished) };
        let problem = Problem::new(view, Arc::new(ground), &request);
        return Ok(match search(&problem.task()) {
            Progress::Found(plan) => {
                Solution::Found(problem.events(&plan.steps), plan.cost as f64 / 100.0, is_cut)
            }
            Progress::Impossible(_) if is_cut => {
                scope = (scope.0.saturating_mul(WIDENING), limits::CROWD_CASTS);
                continue;
            }
            Progress::Impossible(blamed) => Solution::Impossible(problem.explain(view, blamed)),
            Progress::Unfinished => Solution::Unfinished,
        });
    }
}
