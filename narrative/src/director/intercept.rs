//! Sees where the player is going, and sends someone to head them off before a failure mode is needed.

use super::{Director, Order, simulate};
use crate::{DirectorView, Interception};
use alloc::vec::Vec;
use greenroom_world::{Act, Eval, Sense, Thing, limits, limits::Limit};

fn metres(view: DirectorView, from: Thing, target: Thing) -> f64 {
    let is_there = view.world.sides_of(view.model, target).contains(&from);
    if is_there {
        0.0
    } else {
        Eval::truth(view.model, view.world).sense(Sense::Distance, from, target).number()
    }
}

impl Director {
    /// The player has made an `attempt`, and is `playing` that or its failure mode.
    pub fn head_off(
        &mut self,
        view: DirectorView,
        (attempt, playing): (&Act, &Act),
        is_free: &dyn Fn(Thing) -> bool,
    ) {
        let (model, world, who) = (view.model, view.world, attempt.performer());
        if view.spec.mediation.interceptions.is_empty()
            || self.plot.reached == view.spec.goals.len()
        {
            return;
        }
        let here = world.place_of(who);
        self.mediator.headed_off.retain(|(_, until)| *until > world.now);
        let Some(there) = simulate::destination(model, world, playing).filter(|&it| it != here)
        else {
            return;
        };
        for rule in &view.spec.mediation.interceptions {
            if self.mediator.headed_off.iter().any(|(action, _)| *action == rule.of) {
                continue;
            }
            let is_toward = |act: &Act| {
                let Some(target) = model.target_of(act) else {
                    return false;
                };
                let left = metres(view, there, target);
                left <= rule.metres && left < metres(view, here, target)
            };
            let others = world
                .acts_of(model, rule.of, who)
                .take(limits::OFFERS_TRIED)
                .filter(|act| act != attempt);
            let own = (attempt.action == rule.of).then_some(*attempt);
            let acts: Vec<Act> =
                own.into_iter().chain(others.filter(is_toward)).take(limits::OFFERS + 1).collect();
            for threat in acts.iter().take(limits::OFFERS) {
                if self.is_intolerable(view, threat)
                    && let Some(by) = self.interceptor(view, rule, threat, is_free)
                {
                    self.mediator.headed_off.push((rule.of, world.now.saturating_add(rule.retry)));
                    return self.orders.push(Order::Intercept { threat: *threat, by });
                }
            }
            if acts.len() > limits::OFFERS
                || world.count_acts(model, rule.of) > limits::OFFERS_TRIED
            {
                self.note_limit(Limit::Threats, Some(attempt));
            }
        }
    }

    /// Whether it could be done on arrival, and would then be met with a failure mode or would leave no plan.
    fn is_intolerable(&mut self, view: DirectorView, act: &Act) -> bool {
        let is_refused = |it: &super::analysis::Exception, played| {
            it.best(view, played).is_none_or(|it| it.mode.is_some())
        };
        simulate::perform(view.model, &mut simulate::copy(view.world), act, false)
            && self.weigh(view, act, true).is_some_and(|it| is_refused(&it, &self.mediator.played))
    }

    /// The act of the nearest who is free, and who can do it with no harm to the plan.
    fn interceptor(
        &mut self,
        view: DirectorView,
        rule: &Interception,
        threat: &Act,
        is_free: &dyn Fn(Thing) -> bool,
    ) -> Option<Act> {
        let (model, world, slot) = (view.model, view.world, rule.scope.len() - 1);
        let mut truth = Eval::truth(model, world);
        let mut offer = |&who: &Thing| {
            let mut cast = threat.cast;
            cast.0[slot] = who;
            let fits = !threat.cast.0.contains(&who)
                && is_free(who)
                && rule.when.as_ref().is_none_or(|it| truth.holds(it, &cast));
            let act = fits.then(|| truth.act(&rule.act, &cast))??;
            Some((truth.sense(Sense::Distance, who, threat.performer()), world.def(who).hash, act))
        };
        let mut offers: Vec<_> =
            world.roster().members(rule.scope[slot].kind).iter().filter_map(&mut offer).collect();
        offers.sort_unstable();
        // Whoever has no way there is no candidate, and does not count.
        let can_come = |act: &Act| {
            let mut truth = Eval::truth(model, world);
            model
                .target_of(act)
                .is_none_or(|it| truth.sense(Sense::Reaches, act.performer(), it).flag())
        };
        let mut acts = offers.into_iter().map(|(.., act)| act).filter(can_come);
        let found = acts.by_ref().take(limits::INTERCEPTORS).find(|act| {
            simulate::perform(model, &mut simulate::copy(world), act, false)
                && self.weigh(view, act, true).is_none_or(|it| it.loss.is_none())
        });
        if found.is_none() && acts.next().is_some() {
            self.note_limit(Limit::Interceptors, Some(threat));
        }
        found
    }
}
