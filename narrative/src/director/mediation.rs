//! Rules on each of the player's attempts before it takes effect, and keeps an eye on it until it has.

use super::{
    Director, IsFree, Order, Sandbox,
    analysis::{Exception, ExceptionAnalysis, Response},
};
use crate::DirectorView;
use alloc::{sync::Arc, vec::Vec};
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
        if let Some(at) =
            self.attempts.iter().position(|it| it.playing == *act && phase != Phase::Started)
        {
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
        let mut analysis =
            ExceptionAnalysis { is_curious, ..ExceptionAnalysis::new(&mut self.cache, u64::MAX) };
        let exception = analysis.weigh(story, &self.plan, act).ok()?;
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
        if self.plan.reached == story.spec.goals.len() {
            return Ruling::Allowed;
        } else if let Some(event) = self.step_for(story.view(), &act, is_free) {
            self.note_ruling(act, Standing::Constituent, None, None);
            return Ruling::Constituent(event);
        }
        self.policy.count(act.action);
        let (exception, view) = (self.weigh(story, &act, false), story.view());
        let response = exception.as_ref().and_then(|it| it.best(view, &self.mediator.played));
        let mut attempt = Attempt { wanted: act, playing: act, plan: None, is_stale: false };
        let ruling = match &exception {
            Some(exception) => self.respond(view, &mut attempt, exception, response),
            None => {
                self.note_ruling(act, Standing::Consistent, None, None);
                Ruling::Allowed
            }
        };

        self.mediator.attempts.extend((!view.spec.mediation.modes.is_empty()).then_some(attempt));
        ruling
    }

    fn respond(
        &mut self,
        view: DirectorView,
        attempt: &mut Attempt,
        exception: &Exception,
        response: Option<&Response>,
    ) -> Ruling {
        let grounds =
            (exception.why(view).into(), exception.scorecard(view, &self.mediator.played));
        let (why, mode) = (Some(grounds), response.and_then(|it| Some(it.mode?.0)));
        attempt.plan =
            response.filter(|it| it.plan.queue != self.plan.queue).map(|it| it.plan.waiting());
        let Some(mode) = mode else {
            self.note_ruling(attempt.wanted, Standing::Accommodated, None, why);
            return Ruling::Allowed;
        };
        match self.mediator.played.iter_mut().find(|(action, _)| *action == mode.action) {
            Some((_, times)) => *times = times.saturating_add(1),
            None => self.mediator.played.push((mode.action, 1)),
        }
        attempt.playing = mode;
        self.note_ruling(attempt.wanted, Standing::Intervened, Some(mode), why);
        Ruling::Instead(mode)
    }

    fn note_ruling(
        &mut self,
        act: Act,
        standing: Standing,
        instead: Option<Act>,
        why: Option<(Arc<str>, super::Scorecard)>,
    ) {
        self.orders.push(Order::Ruled { act, standing, instead, why });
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
            if !is_stale || !story.spec.mediation.has_modes(attempt.wanted.action) {
                continue;
            }
            let playing = attempt.playing;
            let exception = self.weigh(story, &playing, true);
            attempt.plan =
                exception.as_ref().and_then(|it| Some(it.accommodation()?.plan.waiting()));
            if exception.is_some_and(|it| it.loss.is_some())
                && let Some(exception) = self.weigh(story, &attempt.wanted, false)
                && let Some(response) = exception
                    .best(story.view(), &self.mediator.played)
                    .filter(|it| it.mode.is_some())
            {
                self.respond(story.view(), &mut attempt, &exception, Some(response));
                self.orders.push(Order::Replace {
                    wanted: attempt.wanted,
                    playing,
                    by: attempt.playing,
                });
            }
            self.mediator.attempts[index] = attempt;
        }
    }
}
