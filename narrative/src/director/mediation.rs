//! Rules on each of the player's attempts before it takes effect, and keeps an eye on it until it has.

use super::{
    Director, IsFree, LIST, Order, Sandbox,
    analysis::{Exception, ExceptionAnalysis},
};
use crate::DirectorView;
use alloc::vec::Vec;
use greenroom_world::{Act, ActionId, Phase, Standing, Tick};

/// What is to be done about an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The attempt is what this event of the plan has been waiting for, and begins it.
    Constituent(Act),
    /// The attempt goes ahead, whether or not the plan must change for it.
    Allowed,
    /// This failure mode is to be played in its place.
    Instead(Act),
}

/// An attempt that has been ruled on, and has not ended.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub(super) wanted: Act,
    /// The act that is being performed for it: itself, or its failure mode.
    pub(super) playing: Act,
    /// The plan for when it is done, if it will need another.
    pub(super) plan: Option<Vec<Act>>,
    /// The story has changed since it was last weighed.
    pub(super) is_stale: bool,
}

#[derive(Clone, Default)]
pub(super) struct Mediator {
    pub(super) attempts: Vec<Attempt>,
    /// How often each failure mode has been played.
    pub(super) played: Vec<(ActionId, u32)>,
    /// The plan that was worked out for an act that has just been done.
    pub(super) prepared: Option<Vec<Act>>,
    /// While the story is held up for the player: when it will next act on that, and whether it has nudged them.
    pub(super) patience: Option<(Tick, bool)>,
    /// The actions that the player has been headed off from, and until when they are not to be again.
    pub(super) headed_off: Vec<(ActionId, Tick)>,
}

impl Mediator {
    pub(super) fn unsettle(&mut self) {
        self.attempts.iter_mut().for_each(|attempt| attempt.is_stale = true);
    }

    pub(super) fn hear_act(&mut self, phase: Phase, act: &Act) {
        let has_ended = |it: &Attempt| it.playing == *act && phase != Phase::Started;
        if let Some(at) = self.attempts.iter().position(has_ended) {
            let plan = self.attempts.remove(at).plan.filter(|_| phase == Phase::Done);
            self.prepared = plan.or(self.prepared.take());
        }
    }
}

impl Director {
    /// Works out what an act would do to the plan. It has no limit but the fixed one, so the answer is the same however much was prepared.
    pub(super) fn weigh(
        &mut self,
        story: &mut Sandbox,
        act: &Act,
        is_curious: bool,
    ) -> Option<Exception> {
        let mut analysis = ExceptionAnalysis::new(&mut self.cache, u64::MAX);
        analysis.is_curious = is_curious;
        let (spec, plans) = (story.spec, self.pursuits.iter().map(|it| &it.plan));
        let mut running = plans.filter(|plan| plan.goal(spec).is_some());
        let exception = running.find_map(|plan| analysis.weigh(story, plan, act).ok().flatten());
        let ExceptionAnalysis { limit, fault, .. } = analysis;
        if let Some(limit) = limit {
            self.note_limit(limit, Some(act));
        }
        if fault.is_some() {
            self.fault = fault;
            self.wake();
        }
        exception
    }

    /// Rules on an act that the player is attempting.
    pub fn rule(&mut self, story: &mut Sandbox, act: Act, is_free: IsFree) -> Ruling {
        if self.running_plans(story.spec).next().is_none() {
            return Ruling::Allowed;
        } else if let Some(event) = self.step_for(story.view(), &act, is_free) {
            self.note_ruling(act, Standing::Constituent);
            return Ruling::Constituent(event);
        }
        self.policy.count(act.action);
        let (exception, view) = (self.weigh(story, &act, false), story.view());
        let mut attempt = Attempt { wanted: act, playing: act, plan: None, is_stale: false };
        let instead = exception.as_ref().and_then(|it| self.respond(view, &mut attempt, it));
        if exception.is_none() {
            self.note_ruling(act, Standing::Consistent);
        }
        self.mediator.attempts.extend((!view.spec.mediation.modes.is_empty()).then_some(attempt));
        instead.map_or(Ruling::Allowed, Ruling::Instead)
    }

    /// Meets an exception with its best response, and gives the failure mode if that is one.
    fn respond(
        &mut self,
        view: DirectorView,
        attempt: &mut Attempt,
        exception: &Exception,
    ) -> Option<Act> {
        let played = &mut self.mediator.played;
        let response = exception.best(view, played);
        let instead = response.and_then(|it| it.mode);
        let why = Some((exception.why(view).into(), exception.scorecard(view, played)));
        let standing = instead.map_or(Standing::Accommodated, |_| Standing::Intervened);
        self.orders.push(Order::Ruled { act: attempt.wanted, standing, instead, why });
        let list = &self.pursuits[LIST].plan;
        let plan = response.map(|it| &it.plan).filter(|it| it.objective == list.objective);
        attempt.plan = plan.filter(|it| it.queue != list.queue).map(|it| it.waiting());
        attempt.playing = instead?;
        match played.iter_mut().find(|(action, _)| *action == attempt.playing.action) {
            Some((_, times)) => *times = times.saturating_add(1),
            None => played.push((attempt.playing.action, 1)),
        }
        instead
    }

    /// Records a ruling on an attempt that is no exception.
    fn note_ruling(&mut self, act: Act, standing: Standing) {
        self.orders.push(Order::Ruled { act, standing, instead: None, why: None });
    }

    /// Drops an attempt that was ruled on and will not be performed after all.
    pub fn forget(&mut self, act: &Act) {
        self.mediator.hear_act(Phase::Cancelled, act);
    }

    /// The story goes on while the player walks and acts. If what they are doing has come to leave no plan, it is changed.
    pub(super) fn review(&mut self, story: &mut Sandbox) {
        for index in 0..self.mediator.attempts.len() {
            let is_stale = core::mem::take(&mut self.mediator.attempts[index].is_stale);
            let mut attempt = self.mediator.attempts[index].clone();
            let Attempt { wanted, playing, .. } = attempt;
            if !is_stale || story.spec.mediation.modes_of(wanted.action).next().is_none() {
                continue;
            }
            let exception = self.weigh(story, &playing, true);
            attempt.plan = exception.as_ref().and_then(Exception::sequel);
            if exception.is_some_and(|it| it.loss.is_some())
                && let Some(exception) = self.weigh(story, &wanted, false)
                && exception.intervenes(story.view(), &self.mediator.played)
                && let Some(by) = self.respond(story.view(), &mut attempt, &exception)
            {
                self.orders.push(Order::Replace { wanted, playing, by });
            }
            self.mediator.attempts[index] = attempt;
        }
    }
}
