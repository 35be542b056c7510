//! Rules on each of the player's attempts before it takes effect, and keeps an eye on it until it has.
//!
//! All of it is paid for from [`Spender::Rulings`]. An attempt that a tick cannot pay for is held back until one can.

mod save;

use super::{
    Director, DirectorPlan, IsFree, Order, Sandbox,
    analysis::ExceptionAnalysis,
    inquiry::{Inquiry, Meter, Paused},
    intercept::Lookout,
    nearby::{self, Company},
    response::Exception,
    sandbox::destination,
    stakes::Stake,
};
use crate::{DirectorView, spec::Objective};
use alloc::vec::Vec;
use core::mem;
use greenroom_world::{
    Act, ActionId, Budget, Leeway, Phase, Spender, Standing, Thing, Tick, limits,
};

/// What is to be done about an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The attempt is what this event of the plan has been waiting for, and begins it.
    Constituent(Act),
    /// The attempt goes ahead, whether or not the plan must change for it.
    Allowed,
    /// This failure mode, or this act of a bystander's, is to be played in its place.
    Instead(Act),
    /// The attempt is allowed for now, and is [held back](Director::held_back) until the ruling is settled.
    Pending,
}

/// How an attempt has been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// It is to be performed, if it is allowed.
    Proposed,
    /// The game has moved the player's body already, and the story is to follow if it is allowed.
    Posed,
}

/// For each of some plans, what it is for, and the events that are to take the place of those in its queue.
pub(super) type Sequels = Vec<(Objective, Vec<Act>)>;

/// An attempt that has not ended.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub(super) wanted: Act,
    /// The act that is being performed for it: itself, or what is played in its place.
    pub(super) playing: Act,
    /// The events to come once it is done, for each plan that will need others.
    pub(super) sequels: Sequels,
    /// The story has changed since it was last weighed.
    pub(super) is_stale: bool,
    /// Its first ruling has yet to be settled.
    pub(super) is_unruled: bool,
    /// It is a pose, and so is not on the stage.
    pub(super) is_posed: bool,
    /// How far it may go, while it waits for a ruling or a review.
    pub(super) leeway: Option<Leeway>,
    /// How often it has been held back.
    pub(super) waits: u32,
}

impl Attempt {
    fn wants_review(&self) -> bool {
        self.is_stale && self.leeway.is_none()
    }
}

#[derive(Clone, Default)]
pub(super) struct Mediator {
    pub(super) attempts: Vec<Attempt>,
    /// How often each failure mode has been played.
    pub(super) played: Vec<(ActionId, u32)>,
    /// The plans that were worked out for an act that has just been done.
    prepared: Sequels,

    /// The actions that the player has been headed off from, and until when they are not to be again.
    pub(super) headed_off: Vec<(ActionId, Tick)>,
    /// The search for what the player may be making for, if a tick has not been enough for it.
    pub(super) lookout: Option<Lookout>,
    pub(super) inquiry: Inquiry,
}

/// What an act is weighed for.
#[derive(Clone, Copy)]
pub(super) enum Interest<'a> {
    /// The best response to it, of which one may be a bystander's who is free.
    Response(IsFree<'a>),
    /// Whether any plan could follow it.
    Sequel,
}

impl Mediator {
    /// Notes that the story, or a plan, has changed.
    pub(super) fn unsettle(&mut self) {
        self.attempts.iter_mut().for_each(|attempt| attempt.is_stale = true);
        self.inquiry.unsettle();
    }

    pub(super) fn hear_act(&mut self, phase: Phase, act: &Act) {
        if phase == Phase::Started {
            return;
        }
        let ended = self.attempts.iter().position(|it| it.playing == *act);
        if let Some(Attempt { sequels, .. }) = ended.map(|at| self.attempts.remove(at))
            && phase == Phase::Done
            && !sequels.is_empty()
        {
            self.prepared = sequels;
        }
        let is_called_off = self.lookout.take_if(|it| it.is_called_off_by(phase, act)).is_some();
        if ended.is_some() || is_called_off {
            self.tidy();
        }
    }

    /// Gives up the events that were worked out for an objective, for an act that has just been done.
    pub(super) fn take_prepared(&mut self, objective: Objective) -> Option<Vec<Act>> {
        let at = self.prepared.iter().position(|(own, _)| *own == objective)?;
        Some(self.prepared.remove(at).1)
    }

    fn is_weighing(&self) -> bool {
        self.lookout.is_some() || self.attempts.iter().any(|it| it.leeway.is_some())
    }

    /// Drops what has been found, once nothing waits on it. An attempt that has had to wait keeps the plans that were
    /// found for it, so that it need not wait again at each change.
    pub(super) fn tidy(&mut self) {
        if self.is_weighing() {
        } else if self.attempts.iter().any(|it| it.waits > 0) {
            self.inquiry.keep_plans();
        } else {
            self.inquiry = Inquiry::default();
        }
    }

    /// Drops the attempts, sequels and threats that have any of these things.
    pub(super) fn forget_things(&mut self, view: DirectorView, things: &[Thing]) {
        let Self { attempts, prepared, lookout, inquiry, played: _, headed_off: _ } = self;
        let stays = |act: &Act| !act.cast.has_any(things);
        let is_whole = |(objective, events): &(Objective, Vec<Act>)| {
            !objective.cast().has_any(things) && events.iter().all(stays)
        };
        attempts.retain_mut(|attempt| {
            let Attempt {
                wanted,
                playing,
                sequels,
                is_stale: _,
                is_unruled: _,
                is_posed: _,
                leeway: _,
                waits: _,
            } = attempt;
            sequels.retain(is_whole);
            stays(wanted) && stays(playing)
        });
        prepared.retain(is_whole);
        lookout.take_if(|it| {
            let Lookout {
                attempt,
                playing,
                threats,
                leeway: _,
                from: _,
                to: _,
                rules_begun: _,
                is_cut: _,
            } = it;
            threats.retain(stays);
            !(stays(attempt) && stays(playing))
        });
        inquiry.forget_things(view, things);
        self.unsettle();
        self.tidy();
    }

    /// Notes that nobody is to be sent for an action again until `until`.
    pub(super) fn rest(&mut self, action: ActionId, now: Tick, until: Tick) {
        self.headed_off.retain(|&(_, until)| until > now);
        self.headed_off.extend((until > now).then_some((action, until)));
    }
}

impl Director {
    /// Does `work` with what is left of the tick's budget for rulings.
    fn metered<T>(
        &mut self,
        budget: &mut Budget,
        work: impl FnOnce(&mut Self, &mut Meter) -> T,
    ) -> T {
        let mut meter = Meter::new(budget.left(Spender::Rulings));
        let result = work(self, &mut meter);
        budget.spend(Spender::Rulings, meter.spent);
        self.mediator.tidy();
        result
    }

    /// Does `work`, and takes back its orders if it must wait. It will be done again from the top.
    pub(super) fn or_wait<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Paused>,
    ) -> Result<T, Paused> {
        let before = self.orders.len();
        work(self).inspect_err(|_| self.orders.truncate(before))
    }

    /// Works out what an act would do to the plans.
    pub(super) fn weigh(
        &mut self,
        story: &mut Sandbox,
        meter: &mut Meter,
        act: &Act,
        interest: Interest,
    ) -> Result<Option<Exception>, Paused> {
        let stakes = Stake::all(story.spec, &self.pursuits);
        let Mediator { inquiry, headed_off, .. } = &mut self.mediator;
        let mut analysis = ExceptionAnalysis::new(&mut self.cache, inquiry, meter);
        analysis.pursuits = &self.pursuits;
        match interest {
            Interest::Response(is_free) => analysis.company = Some(Company { is_free, headed_off }),
            Interest::Sequel => analysis.is_curious = true,
        }
        let exception = analysis.weigh(story, &stakes, act)?;
        let ExceptionAnalysis { limits, fault, .. } = analysis;
        limits.into_iter().for_each(|limit| self.note_limit(limit, Some(act)));
        if fault.is_some() {
            self.fault = fault;
            self.wake();
        }
        Ok(exception)
    }

    /// Whether it has any goal still to protect.
    pub(super) fn has_stakes(&self, view: DirectorView) -> bool {
        self.running_plans(view.spec).next().is_some()
    }

    /// Rules on an act that the player is attempting, and orders what is to be performed for it, unless it is a step of a plan.
    pub fn rule(
        &mut self,
        story: &mut Sandbox,
        budget: &mut Budget,
        (act, manner): (Act, Manner),
        is_free: IsFree,
    ) -> Ruling {
        let perform = (manner == Manner::Proposed).then_some(Order::Perform(act));
        if !self.has_stakes(story.view()) {
            self.orders.extend(perform);
            return Ruling::Allowed;
        } else if let Some(event) = self.step_for(story.view(), &act, is_free) {
            self.note_ruling(act, Standing::Constituent);
            return Ruling::Constituent(event);
        }
        self.policy.count(act.action);
        let mut attempt = Attempt {
            wanted: act,
            playing: act,
            sequels: Vec::new(),
            is_stale: false,
            is_unruled: true,
            is_posed: manner == Manner::Posed,
            leeway: None,
            waits: 0,
        };
        let (mediation, has_body) =
            (&story.spec.mediation, !story.model.is_unseen(act.performer()));
        let may_be_changed = !mediation.modes.is_empty()
            || (has_body && mediation.interceptions_of(act.action).next().is_some());
        self.metered(budget, |director, meter| {
            let ruling = director.settle(story, meter, &mut attempt, is_free);
            if ruling.is_err() {
                director.hold_back(story, meter, &mut attempt);
                director.orders.extend(perform);
            }
            director.mediator.attempts.extend(may_be_changed.then_some(attempt));
            ruling.map_or(Ruling::Pending, |it| it.map_or(Ruling::Allowed, Ruling::Instead))
        })
    }

    /// Makes an attempt's first ruling, and gives what is to be played in its place, if anything is.
    fn settle(
        &mut self,
        story: &mut Sandbox,
        meter: &mut Meter,
        attempt: &mut Attempt,
        is_free: IsFree,
    ) -> Result<Option<Act>, Paused> {
        let exception = self.weigh(story, meter, &attempt.wanted, Interest::Response(is_free))?;
        (attempt.is_unruled, attempt.is_stale, attempt.leeway) = (false, false, None);
        let instead = exception.as_ref().and_then(|it| self.respond(story.view(), attempt, it));
        if exception.is_none() {
            self.note_ruling(attempt.wanted, Standing::Consistent);
        }
        let wanted = attempt.wanted;
        self.orders.extend(match instead {
            Some(by) => Some(Order::Replace { wanted, playing: wanted, by }),
            // One that has waited is on the stage already.
            None => (attempt.waits == 0 && !attempt.is_posed).then_some(Order::Perform(wanted)),
        });
        // A pose that is refused is put back, and leads nowhere.
        let is_posed = mem::take(&mut attempt.is_posed);
        if !is_posed || instead.is_none() {
            self.head_off(story, meter, attempt, is_free);
        }
        Ok(instead)
    }

    /// Holds an attempt back, or looks again at how far one that is held back may go.
    fn hold_back(&mut self, story: &mut Sandbox, meter: &mut Meter, attempt: &mut Attempt) {
        let (act, view) = (attempt.playing, story.view());
        if attempt.leeway.is_none() {
            attempt.waits += 1;
            self.orders.push(Order::Weighing(attempt.wanted));
        }
        // To head the player off, it must be known before they set out.
        let may_be_headed_off = attempt.is_unruled
            && view.spec.mediation.interceptions_of(act.action).next().is_some()
            && destination(view, &act) != Some(view.world.place_of(act.performer()));
        let stakes = Stake::all(view.spec, &self.pursuits);
        let mut analysis =
            ExceptionAnalysis::new(&mut self.cache, &mut self.mediator.inquiry, meter);
        // A story that changes in every tick must not stop them at every step.
        let must_stand = attempt.waits <= limits::RULING_TRIES
            && (attempt.leeway == Some(Leeway::Stand)
                || may_be_headed_off
                || !analysis.is_harmless_walk(story, &stakes, &act));
        attempt.is_stale = false;
        attempt.leeway = Some(match () {
            () if must_stand => Leeway::Stand,
            () if attempt.is_unruled => Leeway::Walk,
            () => Leeway::Meet,
        });
    }

    /// Meets an exception with its best response, and gives what is played in its place, if anything is.
    fn respond(
        &mut self,
        view: DirectorView,
        attempt: &mut Attempt,
        exception: &Exception,
    ) -> Option<Act> {
        let (played, wanted) = (&mut self.mediator.played, attempt.wanted);
        let response = exception.best(view, played);
        let instead = response.and_then(|it| it.mode);
        let why = Some((exception.why(view).into(), exception.scorecard(view, played)));
        let standing = instead.map_or(Standing::Accommodated, |_| Standing::Intervened);
        self.orders.push(Order::Ruled { act: wanted, standing, instead, why });
        let is_new = |plan: &&DirectorPlan| {
            let mut running = self.pursuits.iter().map(|it| &it.plan);
            running.any(|it| it.objective == plan.objective && it.queue != plan.queue)
        };
        attempt.sequels = sequels(response.iter().flat_map(|it| &it.plans).filter(is_new));
        attempt.playing = instead?;
        match played.iter_mut().find(|(action, _)| *action == attempt.playing.action) {
            Some((_, times)) => *times = times.saturating_add(1),
            None => played.push((attempt.playing.action, 1)),
        }
        if let Some(rest) = response?.rest {
            let now = view.world.now;
            self.mediator.rest(wanted.action, now, now.saturating_add(rest));
            self.orders.push(Order::Intercepted { threat: wanted, by: attempt.playing });
        }
        instead
    }

    /// Records a ruling on an attempt that is no exception.
    fn note_ruling(&mut self, act: Act, standing: Standing) {
        self.orders.push(Order::Ruled { act, standing, instead: None, why: None });
    }

    /// Drops an attempt that will not be performed after all.
    pub fn forget(&mut self, act: &Act) {
        self.mediator.hear_act(Phase::Cancelled, act);
    }

    /// The story goes on while the player walks and acts. If what they are doing has come to leave no plan, it is changed.
    /// True if that has led to any orders.
    pub fn review(&mut self, story: &mut Sandbox, budget: &mut Budget, is_free: IsFree) -> bool {
        if self.has_reviews() {
            self.metered(budget, |director, meter| {
                director.weigh_each(story, meter, Attempt::wants_review, is_free)
            });
        }
        !self.orders.is_empty()
    }

    /// Whether the story has changed under an attempt since it was last [reviewed](Self::review).
    #[inline]
    pub fn has_reviews(&self) -> bool {
        self.mediator.attempts.iter().any(Attempt::wants_review)
    }

    /// Settles or reviews each attempt that `is_due`, and holds it back if that must wait.
    fn weigh_each(
        &mut self,
        story: &mut Sandbox,
        meter: &mut Meter,
        is_due: impl Fn(&Attempt) -> bool,
        is_free: IsFree,
    ) {
        for index in 0..self.mediator.attempts.len() {
            let mut attempt = self.mediator.attempts[index].clone();
            if !is_due(&attempt) {
                continue;
            }
            let outcome = self.or_wait(|director| {
                if attempt.is_unruled {
                    director.settle(story, meter, &mut attempt, is_free).map(drop)
                } else {
                    director.look_again(story, meter, &mut attempt, is_free)
                }
            });
            if outcome.is_err() && attempt.is_stale {
                self.hold_back(story, meter, &mut attempt);
            }
            self.mediator.attempts[index] = attempt;
        }
    }

    fn look_again(
        &mut self,
        story: &mut Sandbox,
        meter: &mut Meter,
        attempt: &mut Attempt,
        is_free: IsFree,
    ) -> Result<(), Paused> {
        let Attempt { wanted, playing, .. } = *attempt;
        let company = Company { is_free, headed_off: &self.mediator.headed_off };
        if story.spec.mediation.has_modes(wanted.action)
            || (playing == wanted
                && !nearby::bystanders(story.view(), &wanted, company, meter).is_empty())
        {
            let exception = self.weigh(story, meter, &playing, Interest::Sequel)?;
            attempt.sequels = sequels(exception.iter().flat_map(Exception::accommodation));
            if exception.is_some_and(|it| it.loss.is_some())
                && let Some(exception) =
                    self.weigh(story, meter, &wanted, Interest::Response(is_free))?
                && exception.intervenes(story.view(), &self.mediator.played)
                && let Some(by) = self.respond(story.view(), attempt, &exception)
            {
                self.orders.push(Order::Replace { wanted, playing, by });
            }
        }
        (attempt.is_stale, attempt.leeway) = (false, None);
        Ok(())
    }

    /// Whether a ruling, a review or the search for someone to head the player off needs the next tick.
    #[inline]
    pub fn is_weighing(&self) -> bool {
        self.mediator.is_weighing()
    }

    /// Goes on with whatever [needed another tick](Self::is_weighing). True if that has led to any orders, or has let an act go.
    pub fn weigh_on(&mut self, story: &mut Sandbox, budget: &mut Budget, is_free: IsFree) -> bool {
        let before = self.held_back();
        self.metered(budget, |director, meter| {
            for index in 0..director.mediator.attempts.len() {
                let mut attempt = director.mediator.attempts[index].clone();
                if attempt.leeway.is_some() && attempt.is_stale {
                    director.hold_back(story, meter, &mut attempt);
                    director.mediator.attempts[index] = attempt;
                }
            }
            let Self { mediator, cache, .. } = director;
            if meter.left() > 0 && mediator.inquiry.pay(story.view(), cache, meter).is_ok() {
                let had_lookout = mediator.lookout.is_some();
                director.weigh_each(story, meter, |it| it.leeway.is_some(), is_free);
                if had_lookout {
                    director.look_out(story, meter, is_free);
                }
            }
        });
        !self.orders.is_empty() || self.held_back() != before
    }

    /// The player's acts that may not take effect yet, each with how far it may go.
    #[inline]
    pub fn held_back(&self) -> Vec<(Act, Leeway)> {
        let Mediator { attempts, lookout, .. } = &self.mediator;
        let attempts = attempts.iter().filter_map(|it| Some((it.playing, it.leeway?)));
        attempts.chain(lookout.as_ref().and_then(Lookout::hold)).collect()
    }

    /// The ruling on an attempt that has not ended, as it now stands.
    pub fn ruling_on(&self, act: &Act) -> Option<Ruling> {
        let attempt = self.mediator.attempts.iter().rfind(|it| it.wanted == *act)?;
        Some(match () {
            () if attempt.is_unruled => Ruling::Pending,
            () if attempt.playing == *act => Ruling::Allowed,
            () => Ruling::Instead(attempt.playing),
        })
    }
}

fn sequels<'a>(plans: impl Iterator<Item = &'a DirectorPlan>) -> Sequels {
    plans.map(|plan| (plan.objective, plan.waiting())).collect()
}
