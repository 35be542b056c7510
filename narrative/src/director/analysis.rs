//! Works out what one of the player's acts would do to the plan, and what could be done about that.
//!
//! It changes nothing but the director's cache and an [`Inquiry`], so it serves alike for a ruling and for the policy.

use super::{
    forecast::Forecast,
    inquiry::{Finding, Inquiry, Meter, Paused, Question},
    links::Link,
    nearby::{self, Bystander, Company},
    neighbours::held_by,
    plan::{DirectorPlan, EventFootprint, Status, Step},
    pursuit::Pursuit,
    response::{Exception, Response},
    sandbox::{Sandbox, Trial},
    stakes::Stake,
};
use crate::{
    DirectorView,
    cache::PlanCache,
    grounding::{Request, cost_luck, price},
    query::{NoPlan, PlanQuery, Purpose},
};
use alloc::{collections::BTreeMap, vec, vec::Vec};
use greenroom_world::{Act, Change, Fact, Fault, FieldId, Thing, Value, limits, limits::Limit};

/// The work of trying an act and taking it back.
pub(super) const TRIAL: u64 = 150;

/// The work of playing a plan forward.
pub(super) fn forecast_work(view: DirectorView, plan: &DirectorPlan) -> u64 {
    200 + 80 * plan.queue.len() as u64 + 3 * view.world.roster().things().len() as u64
}

pub(super) struct ExceptionAnalysis<'a> {
    pub(super) cache: &'a mut PlanCache,
    pub(super) inquiry: &'a mut Inquiry,
    pub(super) meter: &'a mut Meter,
    /// All that the director is pursuing. A new plan for a goal of the pool must do without what the others have.
    pub(super) pursuits: &'a [Pursuit],
    /// Who could step in, if bystanders are to be thought of.
    pub(super) company: Option<Company<'a>>,
    /// Whether to look for the plan that would follow an act, even if there is no choice but to allow it.
    pub(super) is_curious: bool,
    /// Whether to take an act's conditions as met.
    pub(super) is_forced: bool,
    /// The limits that it has come to, and a fault that one of its searches has met.
    pub(super) limits: Vec<Limit>,
    pub(super) fault: Option<Fault>,
}

/// One act as it is being weighed.
struct Weighing<'a> {
    stakes: &'a [Stake<'a>],
    /// Whether a plan that no longer reaches its goals is searched for anew.
    searches: bool,
    /// By the index of its stake, each plan that has been looked at as it stands before the act. None if it has no way to its goals.
    present: BTreeMap<usize, Option<Prospect>>,
    /// The plans among those with no way for which the search only gave up. An act breaks one if there is then provably none.
    unsure: BTreeMap<usize, DirectorPlan>,
    /// The stakes whose plans the act breaks.
    broken: Vec<usize>,
    /// The acts that have been tried in its place, each with the place that its walk ends in.
    walks: Vec<(Act, Thing)>,
    exception: Exception,
}

impl Weighing<'_> {
    /// The first act to have been tried that takes the same performer to `place`. One search serves for all that do.
    fn first_with_the_walk(&mut self, act: Act, place: Thing) -> Act {
        self.walks.push((act, place));
        let is_alike =
            |(other, to): &&(Act, Thing)| other.performer() == act.performer() && *to == place;
        self.walks.iter().find(is_alike).map_or(act, |(first, _)| *first)
    }

    fn now(&self, stake: &usize) -> Option<&Prospect> {
        self.present.get(stake)?.as_ref()
    }
}

/// A plan, played forward in some world.
struct Prospect {
    plan: DirectorPlan,
    forecast: Forecast,
}

/// For each of these steps, whether the plan with these links rests on it, directly or through the others.
fn useful(past: &[EventFootprint], links: &[Link]) -> Vec<bool> {
    let from_now = links.iter().filter(|link| link.from.is_none());
    let mut wanted = Vec::from_iter(from_now.map(|link| (link.fact, link.value)));
    let mut useful = vec![false; past.len()];
    for (footprint, is_useful) in past.iter().zip(&mut useful).rev() {
        *is_useful = wanted.extract_if(.., |fact| footprint.changes.contains(fact)).count() > 0;
        wanted.extend(footprint.needs.iter().filter(|_| *is_useful));
    }
    useful
}

/// The first link from the present that no longer holds in `after`, and whose step fails for it if any does.
fn broken(links: &[Link], after: DirectorView, forecast: &Forecast) -> Option<Link> {
    let mut outcome = forecast.outset();
    let failing = forecast.steps().find(|&step| forecast.take(step, &mut outcome).is_none());
    let is_broken = |link: &&Link| link.from.is_none() && after.read(link.fact) != link.value;
    let rank = |it: &&Link| (it.is_loose, it.fact.field == FieldId::PLACE, Some(it.to) != failing);
    links.iter().filter(is_broken).min_by_key(rank).copied()
}

impl<'a> ExceptionAnalysis<'a> {
    /// One that searches only where it has a choice to make, takes an act's conditions as they are, and thinks of no bystander.
    pub(super) fn new(
        cache: &'a mut PlanCache,
        inquiry: &'a mut Inquiry,
        meter: &'a mut Meter,
    ) -> Self {
        let (company, limits, fault) = (None, Vec::new(), None);
        Self {
            cache,
            inquiry,
            meter,
            pursuits: &[],
            company,
            is_curious: false,
            is_forced: false,
            limits,
            fault,
        }
    }

    fn forecast(&mut self, view: DirectorView, plan: &DirectorPlan) -> Forecast {
        self.meter.spend(forecast_work(view, plan));
        Forecast::of(view, self.cache, plan)
    }

    fn prospect(&mut self, view: DirectorView, plan: DirectorPlan) -> Prospect {
        Prospect { forecast: self.forecast(view, &plan), plan }
    }

    fn trial(&mut self, story: &mut Sandbox, act: &Act) -> Trial {
        self.meter.spend(TRIAL);
        story.trial(act, self.is_forced)
    }

    fn note(&mut self, limit: Option<Limit>) {
        self.limits.extend(limit.filter(|it| !self.limits.contains(it)));
    }

    fn lose(&mut self, loss: NoPlan, is_brief: bool) -> Result<Prospect, NoPlan> {
        self.note(loss.limit.filter(|&it| !(is_brief && it == Limit::CrowdCasts)));
        Err(loss)
    }

    /// A plan as it stands in a world that has changed. A step under way is to be begun again if it has lost a
    /// condition, or if what it is in the middle of changing has been changed in another way.
    fn rebase(&mut self, before: &Prospect, after: DirectorView) -> Prospect {
        let is_spoilt = |&(fact, value): &(Fact, Value)| {
            let is_its = |change: &Change| matches!(change, Change::Fact(own) if *own == fact);
            let is_otherwise = fact.field != FieldId::PLACE && after.read(fact) != value;
            is_otherwise && after.world.changes.iter().any(is_its)
        };
        let is_meddled = |act: Act| {
            let mut live = before.plan.live.iter().filter(|live| live.act == act);
            live.any(|it| it.footprint.outcome().any(is_spoilt))
        };
        let mut plan = before.plan.clone();
        let mut forecast = self.forecast(after, &plan);
        for (index, step) in plan.queue.iter_mut().enumerate() {
            let has_lost = || forecast.unmet(index) > before.forecast.unmet(index);
            if step.is_running() && (has_lost() || is_meddled(step.act)) {
                step.status = Status::Waiting;
            }
        }
        if plan.queue != before.plan.queue {
            forecast = self.forecast(after, &plan);
        }
        Prospect { plan, forecast }
    }

    /// `plan` and then `events`, which were found some time ago, if those that can still be played reach the goals.
    fn salvage(
        &mut self,
        view: DirectorView,
        plan: &DirectorPlan,
        events: &[Act],
    ) -> Option<Prospect> {
        let mut whole = plan.clone();
        whole.queue.extend(events.iter().copied().map(Step::waiting));
        let Prospect { plan: mut whole, forecast } = self.prospect(view, whole);
        if forecast.succeeds() {
            return Some(Prospect { plan: whole, forecast });
        }
        let (mut outcome, mut steps) = (forecast.run(0..plan.queue.len())?, 0..);
        whole.queue.retain(|_| {
            let Some(step) = steps.next().filter(|&it| it >= plan.queue.len()) else { return true };
            let before = outcome.state.clone();
            let is_played = forecast.take(step, &mut outcome).is_some();
            if !is_played {
                outcome.state = before;
            }
            is_played
        });
        Some(self.prospect(view, whole)).filter(|it| it.forecast.succeeds())
    }

    /// The plan if it reaches the goals, or else a new one, or else why there is none.
    /// `view` supposes `act`, or only the walk to it.
    /// With no plan in hand to protect, the search `is_brief`: the director has a longer one of its own, and reports its limits.
    fn repair(
        &mut self,
        view: DirectorView,
        (act, is_walk): (Option<Act>, bool),
        prospect: Prospect,
        is_brief: bool,
    ) -> Result<Result<Prospect, NoPlan>, Paused> {
        if prospect.forecast.succeeds() {
            return Ok(Ok(prospect));
        }
        let Prospect { mut plan, forecast } = prospect;
        let question = Question { objective: plan.objective, act, is_walk };
        let (mut request, keeps_parts) = forecast.request(&plan);
        drop(forecast);
        plan.abandon(keeps_parts);
        if let Some(Finding { answer, fault, waits, is_stale, .. }) =
            self.inquiry.recall(question)?.cloned()
        {
            self.fault = self.fault.take().or(fault);
            let may_retry = waits < limits::RULING_TRIES;
            match answer {
                Ok(events) => match self.salvage(view, &plan, &events) {
                    Some(prospect) => return Ok(Ok(prospect)),
                    None if may_retry => {}
                    None => return Ok(self.lose(NoPlan::at(Limit::RulingTries), is_brief)),
                },
                // That there was no plan to protect lets any act through, so it is not taken on trust.
                Err(_) if is_stale && may_retry && act.is_none() => {}
                Err(loss) => return Ok(self.lose(loss, is_brief)),
            }
        }
        if plan.objective.pooled().is_some() {
            let others = self.pursuits.iter().filter(|it| it.plan.objective != plan.objective);
            request.barred = held_by(view, others);
            self.meter.spend(nearby::LOOK * request.barred.len() as u64);
        }
        let query = PlanQuery::new(Request { is_brief, ..request }, Purpose::Ruling);
        let Finding { answer, fault, .. } =
            self.inquiry.begin(view, (question, query), self.cache, self.meter)?.clone();
        self.fault = self.fault.take().or(fault);
        Ok(match answer {
            Ok(events) => {
                plan.queue.extend(events.into_iter().map(Step::waiting));
                Ok(self.prospect(view, plan))
            }
            Err(loss) => self.lose(loss, is_brief),
        })
    }

    /// The stakes whose plans these changes could touch. Each is worked out as it stands, unless it has been.
    fn touched(
        &mut self,
        view: DirectorView,
        weighing: &mut Weighing,
        changes: &[Change],
    ) -> Result<Vec<usize>, Paused> {
        let mut found = Vec::new();
        for (id, stake @ Stake { plan, .. }) in weighing.stakes.iter().enumerate() {
            self.meter.spend(nearby::LOOK * changes.len() as u64);
            if !stake.is_touched_by(view.spec, changes) {
                continue;
            }
            found.push(id);
            if !weighing.present.contains_key(&id) {
                let now = self.prospect(view, (*plan).clone());
                let now = if weighing.searches {
                    let found = self.repair(view, (None, false), now, true)?;
                    let has_given_up = found.as_ref().is_err_and(|it| it.limit.is_some());
                    weighing.unsure.extend(has_given_up.then(|| (id, (*plan).clone())));
                    found.ok()
                } else {
                    Some(now).filter(|it| it.forecast.succeeds())
                };
                weighing.present.insert(id, now);
            }
        }
        Ok(found)
    }

    /// Of the `touched` stakes whose plans could not be found, the first that provably has none `after` an act, with why.
    fn ruined(
        &mut self,
        after: DirectorView,
        weighing: &Weighing,
        act: Act,
        touched: &[usize],
    ) -> Result<Option<(usize, NoPlan)>, Paused> {
        for (&id, plan) in weighing.unsure.iter().filter(|(id, _)| touched.contains(id)) {
            let then = self.prospect(after, plan.clone());
            if let Err(loss @ NoPlan { limit: None, .. }) =
                self.repair(after, (Some(act), false), then, true)?
            {
                return Ok(Some((id, loss)));
            }
        }
        Ok(None)
    }

    /// Whether every plan would still reach its goals after the walk to an act. It makes no search.
    pub(super) fn is_harmless_walk(
        &mut self,
        story: &mut Sandbox,
        stakes: &[Stake],
        act: &Act,
    ) -> bool {
        self.meter.spend(2 * TRIAL);
        let changes = {
            let mut walked = story.nest();
            walked.arrive(act);
            walked.changes()
        };
        let spec = story.spec;
        stakes.iter().filter(|it| it.is_touched_by(spec, &changes)).all(|stake| {
            let now = self.prospect(story.view(), stake.plan.clone());
            let mut walked = story.nest();
            walked.arrive(act);
            self.rebase(&now, walked.view()).forecast.succeeds()
        })
    }

    /// None if the act is consistent with every plan, or if there is no plan to harm.
    pub(super) fn weigh(
        &mut self,
        story: &mut Sandbox,
        stakes: &[Stake],
        act: &Act,
    ) -> Result<Option<Exception>, Paused> {
        let Trial { works, changes } = self.trial(story, act);
        let (spec, view) = (story.spec, story.view());
        self.meter.spend(nearby::LOOK * stakes.len() as u64);
        if !stakes.iter().any(|it| it.is_touched_by(spec, &changes)) {
            return Ok(None);
        }
        let could_start = works || self.is_forced;
        let mut modes = spec.mediation.modes_of(act.action).filter(|_| could_start).peekable();
        let company = self.company.filter(|_| could_start);
        let bystanders =
            company.map_or(Vec::new(), |it| nearby::bystanders(view, act, it, self.meter));
        let searches = self.is_curious || modes.peek().is_some() || !bystanders.is_empty();
        let (present, unsure, broken, walks, exception) = Default::default();
        let weighing =
            &mut Weighing { stakes, searches, present, unsure, broken, walks, exception };
        let touched = self.touched(view, weighing, &changes)?;
        self.let_happen(story.nest(), weighing, act, &touched)?;
        if weighing.broken.is_empty() {
            return Ok(None);
        }
        for mode in modes {
            let (view, cast) = (story.view(), &act.cast);
            let mut truth = view.truth();
            let Some(played) = truth.act(&mode.act, cast) else { continue };
            truth.luck = cost_luck(view, played.action);
            let cost = mode.cost.as_ref().map_or(1.0, |cost| truth.value(cost, cast).number());
            let response = self.try_instead(story, weighing, played)?;
            weighing.exception.responses.extend(response.map(|it| Response { cost, ..it }));
        }
        self.try_bystanders(story, weighing, &bystanders)?;
        Ok(Some(core::mem::take(&mut weighing.exception)))
    }

    /// Finds which of the `touched` plans an act breaks, and what would follow them if it were allowed.
    fn let_happen(
        &mut self,
        mut story: Sandbox,
        weighing: &mut Weighing,
        act: &Act,
        touched: &[usize],
    ) -> Result<(), Paused> {
        story.perform(act, self.is_forced);
        let (after, mut response) = (story.view(), Response::default());
        if let Some((id, loss)) = self.ruined(after, weighing, *act, touched)? {
            weighing.broken.push(id);
            weighing.exception.loss = Some(loss);
        }
        let Weighing { present, broken: ids, exception, searches, .. } = weighing;
        for (&id, now) in touched.iter().filter_map(|id| Some((id, present[id].as_ref()?))) {
            let then = self.rebase(now, after);
            if then.forecast.succeeds() {
                continue;
            }
            ids.push(id);
            let threat = broken(&now.forecast.links(), after, &then.forecast);
            let threat = threat.map(|link| (link, now.plan.queue[link.to].act));
            exception.threat = exception.threat.or(threat);
            if *searches && exception.loss.is_none() {
                match self.repair(after, (Some(*act), false), then, false)? {
                    Ok(then) => replace(&mut response, now, after, then),
                    // The plan that would be lost is the one to speak of.
                    Err(loss) => (exception.loss, exception.threat) = (Some(loss), threat),
                }
            }
        }
        exception.responses.extend((*searches && exception.loss.is_none()).then_some(response));
        Ok(())
    }

    /// Adds the act of the first bystander who would do.
    fn try_bystanders(
        &mut self,
        story: &mut Sandbox,
        weighing: &mut Weighing,
        bystanders: &[Bystander],
    ) -> Result<(), Paused> {
        let is_needed = weighing.exception.responses.is_empty();
        let willing = bystanders.iter().filter(|it| is_needed || it.cost.is_some());
        for (tried, &Bystander { act, cost, rest }) in willing.enumerate() {
            if tried == limits::INTERCEPTORS {
                self.note(Some(Limit::Interceptors));
                break;
            } else if let Some(response) = self.try_instead(story, weighing, act)? {
                let (cost, rest) = (cost.unwrap_or(1.0), Some(rest));
                weighing.exception.responses.push(Response { cost, rest, ..response });
                break;
            }
        }
        Ok(())
    }

    /// The response of playing an act in place of the player's, if that can be done.
    /// The walk to it is accommodated, and what follows the walk must break no link.
    fn try_instead(
        &mut self,
        story: &mut Sandbox,
        weighing: &mut Weighing,
        act: Act,
    ) -> Result<Option<Response>, Paused> {
        let Trial { works, changes } = self.trial(story, &act);
        if !works && !self.is_forced {
            return Ok(None);
        }
        let touched = self.touched(story.view(), weighing, &changes)?;
        let (mut story, mut arrivals) = (story.nest(), Vec::new());
        story.arrive(&act);
        let walk = weighing.first_with_the_walk(act, story.view().world.place_of(act.performer()));
        for now in touched.iter().filter_map(|id| weighing.now(id)) {
            let arrived = self.rebase(now, story.view());

            let Ok(arrived) = self.repair(story.view(), (Some(walk), true), arrived, false)? else {
                return Ok(None);
            };
            arrivals.push((now, arrived));
        }
        story.take_effect(&act);
        let (after, mut response) =
            (story.view(), Response { mode: Some(act), ..Response::default() });
        if self.ruined(after, weighing, act, &touched)?.is_some() {
            return Ok(None);
        }
        for (now, arrived) in arrivals {
            let then = self.rebase(&arrived, after);
            if then.forecast.succeeds() {
                replace(&mut response, now, after, then);
                continue;
            } else if self.is_curious {
                let link = broken(&arrived.forecast.links(), after, &then.forecast);
                let step = link.map(|link| arrived.plan.queue[link.to].act);
                weighing.exception.unusable.push((act, step));
            }
            return Ok(None);
        }
        let spared = weighing.broken.iter().filter(|id| !touched.contains(id));
        let spared = spared.filter_map(|id| weighing.now(id));
        response.plans.extend(spared.map(|now| now.plan.clone()));
        Ok(Some(response))
    }
}

/// Has a response leave the plan `then` in place of `now`, and counts that against it.
fn replace(response: &mut Response, now: &Prospect, after: DirectorView, then: Prospect) {
    let (past, Prospect { plan, forecast }) = (&now.plan.past, then);
    if plan.queue != now.plan.queue {
        if !past.is_empty() {
            let [was, is] = [&now.forecast, &forecast].map(|it| useful(past, &it.links()));
            response.pointless += was.into_iter().zip(is).filter(|&(was, is)| was && !is).count();
        }
        let total = |queue: &[Step]| queue.iter().map(|step| price(after, &step.act)).sum::<f64>();
        response.added += (total(&plan.queue) - total(&now.plan.queue)).max(0.0);
    }
    response.plans.push(plan);
}
