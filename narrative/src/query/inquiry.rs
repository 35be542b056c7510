//! The stages of a query, in their order. Each step is small, and says what it cost.

use super::{
    Answer, NoPlan, Purpose,
    extension::{Extended, Extension},
    mode,
    scope::{Next, Scope},
};
use crate::{
    DirectorView,
    cache::PlanCache,
    casting::{Breadth, Call, Shortlist},
    grounding::{Aim, Draft, Ground, Problem, Request, Terms},
    planner::{Mode, Progress, Search, Task},
};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::{cmp::Reverse, mem};
use greenroom_world::{Act, Fault, limits::Limit};

/// The most casts that are grounded for the first circle, and how many more for each thing that an instalment is for.
/// A wider circle has so many times as many.
const CIRCLE_CASTS: usize = 150;
const FOCUS_CASTS: usize = 100;
const WIDER: usize = 8;
/// The same for the list's first circle, whose goals are further off.
const LIST_CASTS: usize = 1_000;
/// The most work that grounding may take for each cast that is allowed, and the same once more of a crowd have been called.
const WORK_FOR_A_CAST: u64 = 3_000;
const WORK_FOR_A_CROWDS_CAST: u64 = 400;

#[derive(Clone, Default)]
enum Stage {
    #[default]
    Begin,
    Calling(Box<Call>),
    Grounding(Box<Draft>, Arc<Shortlist>),
    Grounded(Arc<Ground>, Arc<Shortlist>),
    Pricing(Box<Problem>),
    /// These three have the work that has gone on making the task.
    Making(Box<Problem>, u64),
    Made(Box<Problem>, Box<Task>, u64),
    Searching(Box<Problem>, Box<Search>, u64),
    Extending(Box<Extension>),
    Answered(Answer),
}

/// A plan that is being made a part at a time.
#[derive(Clone)]
struct Instalments {
    steps: Vec<Act>,
    /// The goal that they lead to, and what that still lacks.
    progress: (usize, Reverse<usize>),
    /// What was asked at first, and with what scope, in case the rest cannot be planned.
    request: Request,
    scope: Scope,
}

#[derive(Clone)]
pub(super) struct Inquiry {
    request: Request,
    purpose: Purpose,
    scope: Scope,
    stage: Stage,
    instalments: Option<Box<Instalments>>,
    /// Whether the ground in hand is one that the cache keeps.
    is_cached: bool,
    /// The work so far, but for what the stage in hand counts for itself.
    spent: u64,
    /// For a ruling for which more have been called: the work at which it gives up.
    gives_up_at: Option<u64>,
}

impl Inquiry {
    pub(super) fn new(request: Request, purpose: Purpose, breadth: Breadth) -> Self {
        let (scope, stage) = (Scope::new(breadth), Stage::Begin);
        let (instalments, is_cached, spent, gives_up_at) = Default::default();
        Self { request, purpose, scope, stage, instalments, is_cached, spent, gives_up_at }
    }

    pub(super) fn answer(&self) -> Option<&Answer> {
        if let Stage::Answered(answer) = &self.stage { Some(answer) } else { None }
    }

    /// All that it has done, and all that the cache has saved it.
    pub(super) fn work(&self) -> u64 {
        self.spent
            + match &self.stage {
                Stage::Grounding(draft, _) => draft.work(),
                Stage::Making(_, made) | Stage::Made(_, _, made) => *made,
                Stage::Searching(_, search, made) => made + search.effort().work,
                Stage::Extending(extension) => extension.work(),
                _ => 0,
            }
    }

    /// Whether it may look at the facts of the world again.
    pub(super) fn needs_world(&self) -> bool {
        match &self.stage {
            Stage::Making(it, _) | Stage::Made(it, ..) | Stage::Searching(it, ..) => {
                it.is_partial() || it.overflow().is_some() || self.instalments.is_some()
            }
            stage => !matches!(stage, Stage::Answered(_)),
        }
    }

    /// The task that is about to be searched, if that is for a plan to play.
    pub(super) fn task_in_earnest(&self) -> Option<(&Problem, &Task)> {
        let Stage::Made(problem, task, _) = &self.stage else { return None };
        self.scope.is_in_earnest().then_some((problem, task))
    }

    /// Goes on from what another search has made of [that task](Self::task_in_earnest).
    pub(super) fn take_in(&mut self, view: DirectorView, progress: Progress) {
        if let Stage::Made(problem, ..) = mem::take(&mut self.stage) {
            self.stage = self.conclude(view, &problem, progress);
        }
    }

    fn limit(&self) -> Limit {
        if self.purpose == Purpose::Ruling { Limit::RulingWork } else { Limit::DirectorWork }
    }

    /// Does a little more. A search goes on until the work in all comes to `allowed`.
    pub(super) fn step(&mut self, view: DirectorView, cache: &mut PlanCache, allowed: u64) {
        let (is_ruling, before) = (self.purpose == Purpose::Ruling, self.work());
        // The cache counts only the work that it could have saved.
        let could_be_saved =
            matches!(self.stage, Stage::Grounding(..) | Stage::Making(..) | Stage::Searching(..));
        self.stage = match mem::take(&mut self.stage) {
            Stage::Begin => {
                self.spent += 100 + 10 * view.spec.events.len() as u64;
                Stage::Calling(Box::new(Call::new(view, &self.request, &mut self.scope.breadth)))
            }
            Stage::Calling(mut call) => match call.step(view, &self.request, &mut self.spent) {
                Some(shortlist)
                    if self.could_use_a_circle(view, &shortlist)
                        && self.scope.turns_back_from(&shortlist) =>
                {
                    Stage::Begin
                }
                Some(shortlist) => self.begin_grounding(view, cache, Arc::new(shortlist)),
                None => Stage::Calling(call),
            },
            Stage::Grounding(mut draft, shortlist) => match draft.step(view) {
                Ok(None) => Stage::Grounding(draft, shortlist),
                Ok(Some(ground)) => {
                    let ground = Arc::new(ground);
                    self.spent += ground.work();
                    if self.is_cached {
                        cache.keep_ground(ground.clone());
                    }
                    Stage::Grounded(ground, shortlist)
                }
                Err(fault) => {
                    self.spent += draft.work();
                    self.too_wide(&shortlist, fault)
                }
            },
            Stage::Grounded(ground, shortlist) => {
                let (aim, work) = (self.scope.aim(), &mut self.spent);
                Stage::Pricing(Box::new(Problem::new(
                    view,
                    (ground, shortlist),
                    &self.request,
                    aim,
                    work,
                )))
            }
            Stage::Pricing(mut problem) => {
                match problem.price_one(view, &self.request, &mut self.spent) {
                    Ok(true) => Stage::Pricing(problem),
                    Ok(false) => {
                        match cache.answer(problem.key).filter(|_| is_ruling && self.is_cached) {
                            Some((progress, work)) => {
                                self.spent += work;
                                self.conclude(view, &problem, progress)
                            }
                            None => Stage::Making(problem, 0),
                        }
                    }
                    Err(fault) => Stage::Answered(Answer::Fault(fault)),
                }
            }
            Stage::Making(mut problem, mut made) => match problem.make_task(&mut made) {
                Some(task) => Stage::Made(problem, Box::new(task), made),
                None => Stage::Making(problem, made),
            },
            Stage::Made(problem, task, made) => {
                let mode = if problem.aim == Aim::Proof {
                    Mode::Relaxed
                } else {
                    mode(&task, problem.old.clone())
                };
                Stage::Searching(problem, Box::new(Search::of(*task, mode)), made)
            }
            Stage::Searching(problem, mut search, made) => {
                let (left, most) = (allowed.saturating_sub(self.spent + made), self.limit().most());
                match search.advance_to(left.min(most)) {
                    Progress::Unfinished if search.effort().work < most => {
                        Stage::Searching(problem, search, made)
                    }
                    progress => {
                        let progress = search.best().map_or(progress, Progress::Found);
                        self.spent += made + search.effort().work;
                        if is_ruling && self.is_cached {
                            cache.keep_answer(
                                problem.key,
                                progress.clone(),
                                made + search.effort().work,
                            );
                        }
                        self.conclude(view, &problem, progress)
                    }
                }
            }
            Stage::Extending(mut extension) => match extension.step(view, &self.request) {
                Some(extended) => {
                    self.spent += extension.work();
                    self.go_on_from(extended)
                }
                None => Stage::Extending(extension),
            },
            answered @ Stage::Answered(_) => answered,
        };
        cache.work += if is_ruling && could_be_saved { self.work() - before } else { 0 };
        if is_ruling {
            self.mind_the_wait();
        }
    }

    /// The player is waiting, so once more have been called, the grounding counts toward a ruling's limit too.
    fn mind_the_wait(&mut self) {
        let (work, limit) = (self.work(), self.limit());
        if let Some(most) = self.gives_up_at.filter(|&most| work >= most) {
            // What was cached comes in larger steps, and must come to the same.
            (self.spent, self.stage) = (most, Stage::Answered(Answer::None(NoPlan::at(limit))));
        } else if self.instalments.is_some() || matches!(self.stage, Stage::Extending(_)) {
            // A plan for a whole crowd is as long as the crowd is large.
            self.gives_up_at = None;
        } else if self.scope.is_widened {
            self.gives_up_at.get_or_insert(work + limit.most());
        }
    }

    /// Whether the list may do better with a circle than with this sample. A goal for a crowd who are alike is better off with their classes.
    fn could_use_a_circle(&self, view: DirectorView, shortlist: &Shortlist) -> bool {
        let mut conditions =
            self.request.objective.goals(view.spec).iter().filter_map(|it| it.state());
        let is_for_a_class =
            !shortlist.classes.is_empty() && conditions.any(|it| it.ranges(it.root()));
        let is_the_list = self.request.objective.pooled().is_none() && self.instalments.is_none();
        is_the_list && shortlist.has_crowd && shortlist.is_cut() && !is_for_a_class
    }

    fn begin_grounding(
        &mut self,
        view: DirectorView,
        cache: &mut PlanCache,
        shortlist: Arc<Shortlist>,
    ) -> Stage {
        let (limit, request) = (self.scope.limit(&shortlist), &self.request);
        let terms = Terms {
            most: limit.most() as usize,
            work_for_each: if limit == Limit::CrowdCasts {
                WORK_FOR_A_CROWDS_CAST
            } else {
                WORK_FOR_A_CAST
            },
            ignores_numbers: self.scope.ignores_numbers(),
            on_demand: None,
            makes_do: false,
        };
        let terms = match self.scope.breadth {
            Breadth::Close(level) => {
                let least = if self.scope.has_turned_back() { LIST_CASTS } else { CIRCLE_CASTS };
                let most = (least + FOCUS_CASTS * request.focus.len()) * WIDER.pow(level);
                let work_for_each = if self.scope.has_turned_back() && level > 0 {
                    WORK_FOR_A_CROWDS_CAST
                } else {
                    WORK_FOR_A_CAST
                };
                Terms { most, work_for_each, on_demand: Some(level > 0), makes_do: true, ..terms }
            }
            Breadth::Wide(_)
                if (request.objective.pooled().is_some()
                    && (shortlist.is_cut() || limit == Limit::CrowdCasts))
                    || (self.scope.has_turned_back()
                        && limit == Limit::CrowdCasts
                        && !shortlist.is_faithful) =>
            {
                Terms { on_demand: Some(true), ..terms }
            }
            _ => terms,
        };
        let key = terms.key(&shortlist, request);
        self.is_cached = key.is_some();
        match key.and_then(|key| cache.ground(view, key)) {
            Some(ground) => {
                self.spent += ground.work();
                Stage::Grounded(ground, shortlist)
            }
            None => Stage::Grounding(
                Box::new(Draft::new(view, request, shortlist.clone(), terms)),
                shortlist,
            ),
        }
    }

    /// What follows when there are too many ways to cast the events.
    fn too_wide(&mut self, shortlist: &Shortlist, fault: Fault) -> Stage {
        let limit = self.scope.limit(shortlist);
        if self.instalments.is_some() {
            self.start_over()
        } else if limit == Limit::EventCasts
            && self.purpose == Purpose::Plan
            && self.scope.is_in_earnest()
        {
            Stage::Answered(Answer::Fault(fault))
        } else {
            Stage::Answered(Answer::None(NoPlan::at(limit)))
        }
    }

    /// What follows when a search has come to this, or has reached its limit.
    fn conclude(&mut self, view: DirectorView, problem: &Problem, progress: Progress) -> Stage {
        let answer = match progress {
            Progress::Found(plan) => {
                if let Some(stretches) = problem.stretches(&plan.steps) {
                    let shortlist = problem.shortlist.clone();
                    return Stage::Extending(Box::new(Extension::new(
                        view,
                        &self.request,
                        shortlist,
                        stretches,
                    )));
                }
                problem
                    .overflow_in(&plan.steps)
                    .map_or_else(|| Answer::Plan(problem.events(&plan.steps)), Answer::Overflow)
            }
            Progress::Impossible(blamed) => {
                let mut why = problem.explain(view, blamed);
                if self.purpose == Purpose::Plan
                    && self.request.objective.pooled().is_some()
                    && problem.may_lack_the_barred(view, &self.request, blamed)
                {
                    why += " with what the other goals have left";
                }
                Answer::None(NoPlan::proved(why))
            }
            Progress::Unfinished => Answer::None(NoPlan::at(self.limit())),
        };
        let was_the_last = self.request.is_brief && matches!(self.scope.breadth, Breadth::Close(_));
        match answer {
            Answer::Plan(steps) if self.instalments.is_some() => {
                self.go_on_from(Extended::Whole(steps))
            }
            _ if self.instalments.is_some() => self.widen_the_instalment(),
            answer => match self.scope.next(view, problem, answer) {
                Next::Answer(answer) => Stage::Answered(answer),
                Next::Search => Stage::Grounded(problem.ground.clone(), problem.shortlist.clone()),
                Next::Ground if was_the_last => {
                    Stage::Answered(Answer::None(NoPlan::at(Limit::CrowdCasts)))
                }
                Next::Ground => Stage::Begin,
            },
        }
    }

    fn go_on_from(&mut self, extended: Extended) -> Stage {
        let (steps, next, shortfall) = match extended {
            Extended::Whole(steps) => {
                let earlier = self.instalments.take().map_or(Vec::new(), |it| it.steps);
                return Stage::Answered(Answer::Plan([earlier, steps].concat()));
            }
            Extended::Instalment(steps, next, shortfall) => (steps, *next, shortfall),
        };
        let progress = (next.first_goal, Reverse(shortfall));
        if self.instalments.as_ref().is_some_and(|it| progress <= it.progress) {
            return self.widen_the_instalment();
        }
        let (request, scope) = (
            mem::replace(&mut self.request, next),
            mem::replace(&mut self.scope, Scope::new(Breadth::Close(0))),
        );
        let so_far = self.instalments.get_or_insert_with(|| {
            Box::new(Instalments { steps: Vec::new(), progress, request, scope })
        });
        so_far.steps.extend(steps);
        so_far.progress = progress;
        Stage::Begin
    }

    /// That there is no plan for the next instalment proves nothing, since the earlier ones may be to blame.
    fn widen_the_instalment(&mut self) -> Stage {
        if !matches!(self.scope.breadth, Breadth::Close(_)) {
            return self.start_over();
        }
        self.scope.widen();
        Stage::Begin
    }

    /// Drops the instalments, and plans for more at once.
    fn start_over(&mut self) -> Stage {
        if let Some(it) = self.instalments.take() {
            (self.request, self.scope) = (it.request, it.scope);
        }
        self.scope.widen();
        Stage::Begin
    }
}
