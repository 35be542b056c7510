//! Sees where the player is going, and sends someone to head them off before a failure mode is needed.

use super::{
    Director, IsFree, Order, Sandbox,
    analysis::TRIAL,
    inquiry::{Meter, Paused},
    mediation::{Attempt, Interest},
    nearby::{self, LOOK, Offer},
    sandbox::destination,
};
use crate::{DirectorView, Interception};
use alloc::vec::Vec;
use greenroom_world::{Act, Leeway, Operand, Phase, Sense, Thing, limits, limits::Limit};

/// The search for an act that cannot be allowed, among those that one walk of the player's leads toward.
#[derive(Clone)]
pub(super) struct Lookout {
    pub(super) attempt: Act,
    /// The act that the walk is for: the attempt, or its failure mode.
    pub(super) playing: Act,
    /// How far that may go meanwhile. None once it is done, as a pose is at once.
    pub(super) leeway: Option<Leeway>,
    /// Where the walk begins and ends.
    pub(super) from: Thing,
    pub(super) to: Thing,
    /// How many of the scenario's interceptions it has come to.
    pub(super) rules_begun: u32,
    /// The acts that are still to be weighed for the last of those, the next at the end.
    pub(super) threats: Vec<Act>,
    /// There were more of them than are looked at.
    pub(super) is_cut: bool,
}

fn metres(view: DirectorView, from: Thing, target: Thing) -> f64 {
    let is_there = view.world.sides_of(view.model, target).contains(&from);
    if is_there { 0.0 } else { view.truth().sense(Sense::Distance, from, target).number() }
}

impl Lookout {
    /// The act that waits for it, and how far that may go.
    pub(super) fn hold(&self) -> Option<(Act, Leeway)> {
        Some((self.playing, self.leeway?))
    }

    /// Takes note that an act has ended. True if the player is no longer on their way.
    pub(super) fn is_called_off_by(&mut self, phase: Phase, act: &Act) -> bool {
        self.playing == *act && self.leeway.take().is_some() && phase != Phase::Done
    }

    /// Lists the acts of a rule's action that the walk leads toward.
    fn begin_rule(&mut self, view: DirectorView, rule: &Interception, meter: &mut Meter) {
        let Self { attempt, from, to, .. } = *self;
        let at = view.model.action(rule.of).at;
        let mut looks = 0;
        let mut is_toward = |target: Thing| {
            let left = metres(view, to, target);
            looks += 1;
            left <= rule.metres && left < metres(view, from, target)
        };
        let is_open = match at {
            Some(Operand::Named(target)) => is_toward(target),
            Some(Operand::PERFORMER) => is_toward(attempt.performer()),
            _ => at.is_some(),
        };
        self.threats.extend((attempt.action == rule.of).then_some(attempt));
        if is_open {
            let keeps = |slot, it| at != Some(Operand::Role(slot as u8)) || is_toward(it);
            let casts = nearby::open_casts(view, (rule.of, attempt.performer()), keeps, meter);
            let others =
                casts.map(|cast| Act { action: rule.of, cast }).filter(|it| *it != attempt);
            self.threats.extend(others.take(limits::OFFERS + 1));
        }
        meter.spend(LOOK * (looks + self.threats.len() as u64));
        self.is_cut = self.threats.len() > limits::OFFERS;
        self.threats.truncate(limits::OFFERS);
        self.threats.reverse();
    }
}

impl Director {
    /// Sends someone to stop the player, if an attempt that has just been ruled on has them making for an act that
    /// cannot be allowed. If a tick is too little to tell, the attempt is held back.
    pub(super) fn head_off(
        &mut self,
        story: &mut Sandbox,
        meter: &mut Meter,
        &Attempt { wanted: attempt, playing, waits, .. }: &Attempt,
        is_free: IsFree,
    ) {
        let (mediation, view, who) = (&story.spec.mediation, story.view(), attempt.performer());
        if mediation.interceptions.is_empty() || playing.performer() != who {
            return;
        }
        let from = view.world.place_of(who);
        let Some(to) = destination(view, &playing).filter(|&it| it != from) else { return };
        // If the attempt may itself be the threat, they must not get there first.
        let is_suspect = mediation.interceptions_of(playing.action).next().is_some();
        let leeway = Some(if is_suspect { Leeway::Stand } else { Leeway::Walk });
        let (rules_begun, threats, is_cut) = Default::default();
        self.mediator.lookout =
            Some(Lookout { attempt, playing, leeway, from, to, rules_begun, threats, is_cut });
        self.look_out(story, meter, is_free);
        if self.mediator.lookout.is_some() && waits == 0 {
            self.orders.push(Order::Weighing(attempt));
        }
    }

    /// Goes on with the lookout, if there is one, as far as the meter allows.
    pub(super) fn look_out(&mut self, story: &mut Sandbox, meter: &mut Meter, is_free: IsFree) {
        let Some(mut lookout) = self.mediator.lookout.take() else { return };
        let (rules, now) = (&story.spec.mediation.interceptions, story.view().world.now);
        let mut has_weighed = false;
        while self.has_stakes(story.view()) {
            let begun = lookout.rules_begun as usize;
            let Some(&threat) = lookout.threats.last() else {
                if core::mem::take(&mut lookout.is_cut) {
                    self.note_limit(Limit::Threats, Some(&lookout.attempt));
                }
                let Some(rule) = rules.get(begun) else { return };
                lookout.rules_begun += 1;
                if !self.mediator.headed_off.iter().any(|&(of, until)| of == rule.of && until > now)
                {
                    lookout.begin_rule(story.view(), rule, meter);
                }
                continue;
            };
            let rule = &rules[begun - 1];
            let outcome = if core::mem::replace(&mut has_weighed, true) && meter.left() == 0 {
                Err(Paused)
            } else {
                self.or_wait(|it| it.interceptor(story, meter, (rule, &threat), is_free))
            };
            match outcome {
                Err(Paused) => return self.mediator.lookout = Some(lookout),
                Ok(Some(by)) => {
                    self.mediator.rest(rule.of, now, now.saturating_add(rule.retry));
                    return self
                        .orders
                        .extend([Order::Intercepted { threat, by }, Order::Perform(by)]);
                }
                Ok(None) if threat != lookout.playing => self.mediator.inquiry.forget(&threat),
                Ok(None) => {}
            }
            lookout.threats.pop();
        }
    }

    /// Whether it could be done on arrival, and would then be met with a failure mode or would leave no plan.
    fn is_intolerable(
        &mut self,
        story: &mut Sandbox,
        meter: &mut Meter,
        act: &Act,
    ) -> Result<bool, Paused> {
        meter.spend(TRIAL);
        if !story.trial(act, false).works {
            return Ok(false);
        }
        let exception = self.weigh(story, meter, act, Interest::Sequel)?;
        let played = &self.mediator.played;
        Ok(exception
            .is_some_and(|it| it.responses.is_empty() || it.intervenes(story.view(), played)))
    }

    /// If a threat cannot be allowed, the act of the nearest who is free, and who can do it with no harm to any plan.
    fn interceptor(
        &mut self,
        story: &mut Sandbox,
        meter: &mut Meter,
        (rule, threat): (&Interception, &Act),
        is_free: IsFree,
    ) -> Result<Option<Act>, Paused> {
        if !self.is_intolerable(story, meter, threat)? {
            return Ok(None);
        }
        let view = story.view();
        let places = nearby::places_near(view, view.world.place_of(threat.performer()), meter);
        let (mut tried, mut cut_off) = (0, Vec::new());
        for Offer { act, .. } in nearby::offers(view, (rule, threat), &places, is_free, meter) {
            // Whoever has no way there is no candidate, and does not count.
            let (view, who) = (story.view(), act.performer());
            let way = view.model.target_of(&act).map(|to| (view.world.place_of(who), to));
            if way.is_some_and(|it| cut_off.contains(&it)) {
                continue;
            }
            meter.spend(2 * TRIAL);
            if way.is_some_and(|(_, to)| !view.truth().sense(Sense::Reaches, who, to).flag()) {
                cut_off.extend(way);
                continue;
            } else if tried == limits::INTERCEPTORS {
                self.note_limit(Limit::Interceptors, Some(threat));
                break;
            } else if story.trial(&act, false).works
                && self
                    .weigh(story, meter, &act, Interest::Sequel)?
                    .is_none_or(|it| it.loss.is_none())
            {
                return Ok(Some(act));
            }
            tried += 1;
        }
        Ok(None)
    }
}
