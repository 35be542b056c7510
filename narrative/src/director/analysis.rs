//! Works out what one of the player's acts would do to the plan, and what could be done about that.
//!
//! It changes nothing but the director's cache, so it serves alike for a ruling and for the policy.

use super::{
    forecast::Forecast,
    links::Link,
    plan::{DirectorPlan, EventFootprint, Status, Step},
    sandbox::{Sandbox, Trial},
};
use crate::{
    DirectorView, FailureMode, Weights,
    cache::PlanCache,
    grounding::{cost_luck, price},
    query::{Answer, NoPlan, PlanQuery, Purpose},
};
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use greenroom_world::{
    Act, ActionId, Bindings, Change, Fact, Fault, FieldId, Value, limits::Limit, mix, tie_break,
};
use ordered_float::OrderedFloat;

/// One way of meeting an exception.
#[derive(Default)]
pub(super) struct Response {
    /// The failure mode, or none to let the act happen.
    pub(super) mode: Option<Act>,
    /// What the writer says that the failure mode costs.
    cost: f64,
    /// The plan from then on.
    pub(super) plan: DirectorPlan,
    /// How many past events it leaves pointless, and what it adds to the cost of those to come.
    pointless: usize,
    added: f64,
}

#[derive(Default)]
pub(super) struct Exception {
    /// The link that it breaks, and the step that needs that.
    pub(super) threat: Option<(Link, Act)>,
    pub(super) responses: Vec<Response>,
    /// Why no plan can follow it.
    pub(super) loss: Option<NoPlan>,
    /// The failure modes that would break a link too, each with the step that needs it. They are listed only if `is_curious`.
    pub(super) unusable: Vec<(Act, Option<Act>)>,
}

/// A search that has had its share of work.
pub(super) type Paused = Box<PlanQuery>;

pub(super) struct ExceptionAnalysis<'a> {
    pub(super) cache: &'a mut PlanCache,
    /// The work that a search may have before it is paused.
    pub(super) allowance: u64,
    /// Whether to look for the plan that would follow an act, even if there is no choice but to allow it.
    pub(super) is_curious: bool,
    /// Whether to take an act's conditions as met.
    pub(super) is_forced: bool,
    /// A limit at which one of its searches has given up, and a fault that one has met.
    pub(super) limit: Option<Limit>,
    pub(super) fault: Option<Fault>,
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
    /// One that searches only where it has a choice to make, and takes an act's conditions as they are.
    pub(super) fn new(cache: &'a mut PlanCache, allowance: u64) -> Self {
        Self { cache, allowance, is_curious: false, is_forced: false, limit: None, fault: None }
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
        let mut forecast = Forecast::of(after, self.cache, &plan);
        for (index, step) in plan.queue.iter_mut().enumerate() {
            let has_lost = || forecast.unmet(index) > before.forecast.unmet(index);
            if step.is_running() && (has_lost() || is_meddled(step.act)) {
                step.status = Status::Waiting;
            }
        }
        if plan.queue != before.plan.queue {
            forecast = Forecast::of(after, self.cache, &plan);
        }
        Prospect { plan, forecast }
    }

    /// The plan if it reaches the goals, or else a new one, or else why there is none.
    fn repair(
        &mut self,
        view: DirectorView,
        prospect: Prospect,
    ) -> Result<Result<Prospect, NoPlan>, Paused> {
        let Prospect { mut plan, forecast } = prospect;
        if forecast.succeeds() {
            return Ok(Ok(Prospect { plan, forecast }));
        }
        let (request, keeps_parts) = forecast.request(&plan);
        drop(forecast);
        let Ok(mut query) = PlanQuery::new(view, self.cache, request, Purpose::Ruling) else {
            self.limit = Some(Limit::EventCasts);
            return Ok(Err(NoPlan::at(Limit::EventCasts)));
        };
        match query.advance_to(view, self.cache, self.allowance) {
            None => Err(Box::new(query)),
            Some(Answer::None(loss)) => {
                self.limit = self.limit.or(loss.limit);
                Ok(Err(loss))
            }
            Some(Answer::Overflow(_)) => Ok(Err(NoPlan::at(Limit::CountedValues))),
            Some(Answer::Fault(fault)) => {
                self.fault = Some(fault);
                Ok(Err(NoPlan::proved("an event's cost would be negative".into())))
            }
            Some(Answer::Plan(events)) => {
                plan.abandon(keeps_parts);
                plan.queue.extend(events.into_iter().map(Step::waiting));
                let forecast = Forecast::of(view, self.cache, &plan);
                Ok(Ok(Prospect { plan, forecast }))
            }
        }
    }

    /// None if the act is consistent with the plan, or if there is no plan to harm.
    pub(super) fn weigh(
        &mut self,
        story: &mut Sandbox,
        plan: &DirectorPlan,
        act: &Act,
    ) -> Result<Option<Exception>, Paused> {
        let Trial { works, matters } = story.trial(act, self.is_forced);
        if !matters {
            return Ok(None);
        }
        let (spec, view) = (story.spec, story.view());
        let could_start = works || self.is_forced;
        let mut modes = spec.mediation.modes_of(act.action).filter(|_| could_start).peekable();
        let searches = self.is_curious || modes.peek().is_some();
        let now = Prospect { forecast: Forecast::of(view, self.cache, plan), plan: plan.clone() };
        let now = if searches {
            self.repair(view, now)?.ok()
        } else {
            Some(now).filter(|it| it.forecast.succeeds())
        };
        let Some(now) = now else { return Ok(None) };
        let mut done = story.nest();
        done.perform(act, self.is_forced);
        let after = done.view();
        let then = self.rebase(&now, after);
        if then.forecast.succeeds() {
            return Ok(None);
        }
        let links = now.forecast.links();
        let threat =
            broken(&links, after, &then.forecast).map(|link| (link, now.plan.queue[link.to].act));
        let mut exception = Exception { threat, ..Exception::default() };
        if !searches {
            return Ok(Some(exception));
        }
        match self.repair(after, then)? {
            Ok(then) => exception.responses.push(respond(&now.plan, &links, after, then)),
            Err(loss) => exception.loss = Some(loss),
        }
        drop(done);
        for mode in modes {
            self.try_mode(story.nest(), (&now, &links), (act, mode), &mut exception)?;
        }
        Ok(Some(exception))
    }

    /// The walk to a failure mode is the player's own, and is accommodated. What follows it must break no link.
    fn try_mode(
        &mut self,
        mut story: Sandbox,
        (now, links): (&Prospect, &[Link]),
        (attempt, mode): (&Act, &FailureMode),
        exception: &mut Exception,
    ) -> Result<(), Paused> {
        let view = story.view();
        let (model, mut truth) = (story.model, view.truth());
        let Some(act) = truth.act(&mode.act, &attempt.cast) else { return Ok(()) };
        truth.luck = cost_luck(view, act.action);
        let cost = mode.cost.as_ref().map_or(1.0, |cost| truth.value(cost, &attempt.cast).number());
        if !story.arrive(&act) && !self.is_forced {
            return Ok(());
        } else if !story.matters() && model.action(act.action).effect.is_none() {
            let unchanged = Response { plan: now.plan.clone(), ..Response::default() };
            exception.responses.push(Response { mode: Some(act), cost, ..unchanged });
            return Ok(());
        }
        let arrived = self.rebase(now, story.view());
        let Ok(arrived) = self.repair(story.view(), arrived)? else { return Ok(()) };
        story.take_effect(&act);
        let after = story.view();
        let then = self.rebase(&arrived, after);
        if then.forecast.succeeds() {
            let response = respond(&now.plan, links, after, then);
            exception.responses.push(Response { mode: Some(act), cost, ..response });
        } else if self.is_curious {
            let link = broken(&arrived.forecast.links(), after, &then.forecast);
            exception.unusable.push((act, link.map(|link| arrived.plan.queue[link.to].act)));
        }
        Ok(())
    }
}

/// The response that plays no failure mode, and leaves the plan `then` in place of `now`, which has these links.
fn respond(now: &DirectorPlan, links: &[Link], after: DirectorView, then: Prospect) -> Response {
    let Prospect { plan, forecast } = then;
    if plan.queue == now.queue {
        return Response { plan, ..Response::default() };
    }
    let new_links = if now.past.is_empty() { Vec::new() } else { forecast.links() };
    let uses = useful(&now.past, links).into_iter().zip(useful(&now.past, &new_links));
    let pointless = uses.filter(|&(was, is)| was && !is).count();
    let total = |queue: &[Step]| queue.iter().map(|step| price(after, &step.act)).sum::<f64>();
    let added = (total(&plan.queue) - total(&now.queue)).max(0.0);
    Response { plan, pointless, added, ..Response::default() }
}

impl Response {
    /// What each weight counts: history, action, repetition and future. `played` says how often each failure mode has been.
    fn counts(&self, played: &[(ActionId, u32)]) -> [f64; 4] {
        let own = self.mode.and_then(|act| played.iter().find(|(it, _)| *it == act.action));
        let times = own.map_or(0, |(_, times)| *times);
        [self.pointless as f64, self.cost, times.into(), self.added]
    }

    pub(super) fn score(&self, weights: &Weights, played: &[(ActionId, u32)]) -> f64 {
        let [pointless, cost, times, added] = self.counts(played);
        weights.history * pointless
            + (weights.action * cost + weights.repetition * times)
            + weights.future * added
    }
}

/// What one response to an exception came to.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// Its failure mode, or none for letting the act happen.
    pub mode: Option<Act>,
    /// What each of the [`Weights`] counted, in their order.
    pub counts: [f64; 4],
    /// The weighted sum. The lowest is chosen.
    pub total: f64,
}

/// How the responses to an exception were scored.
#[derive(Clone, Debug, Default)]
pub struct Scorecard {
    /// Each response that was open.
    pub responses: Vec<Score>,
    /// Why no plan could follow the act, if none could.
    pub loss: Option<String>,
}

impl Exception {
    /// The response with the least against it. A tie goes to the player, and between failure modes to the dice.
    pub(super) fn best(&self, view: DirectorView, played: &[(ActionId, u32)]) -> Option<&Response> {
        let roll = mix(view.world.seed, played.iter().map(|(_, times)| u64::from(*times)).sum());
        let (weights, nobody) = (&view.spec.mediation.weights, Bindings::default());
        let salt = |act: Act| view.model.action(act.action).salt();
        let dice = |act| tie_break(view.world, roll, salt(act), &nobody);
        let rank = |it: &&Response| (OrderedFloat(it.score(weights, played)), it.mode.map(dice));
        self.responses.iter().min_by_key(rank)
    }

    /// Whether the best response is a failure mode.
    pub(super) fn intervenes(&self, view: DirectorView, played: &[(ActionId, u32)]) -> bool {
        self.best(view, played).is_some_and(|it| it.mode.is_some())
    }

    pub(super) fn scorecard(&self, view: DirectorView, played: &[(ActionId, u32)]) -> Scorecard {
        let weights = &view.spec.mediation.weights;
        let scored = |it: &Response| Score {
            mode: it.mode,
            counts: it.counts(played),
            total: it.score(weights, played),
        };
        let loss = self.loss.clone().map(|it| it.why);
        Scorecard { responses: self.responses.iter().map(scored).collect(), loss }
    }

    /// The plan that would follow if it were let happen.
    pub(super) fn accommodation(&self) -> Option<&DirectorPlan> {
        self.responses.iter().find(|it| it.mode.is_none()).map(|it| &it.plan)
    }

    /// The events that would be still to come if it were let happen.
    pub(super) fn sequel(&self) -> Option<Vec<Act>> {
        self.accommodation().filter(|it| it.objective.pooled().is_none()).map(DirectorPlan::waiting)
    }

    /// What it breaks, in the writer's words.
    pub(super) fn why(&self, view: DirectorView) -> String {
        self.threat.map_or("the plan would no longer reach its goals".into(), |(link, step)| {
            let verb = if link.is_loose { "rests on" } else { "needs" };
            format!("{} {verb} \"{}\"", view.notation().act(&step), link.words(view))
        })
    }
}
