//! Sees where the player is going, and sends someone to head them off before a failure mode is needed.

use super::{Director, IsFree, Order, Sandbox, sandbox::destination};
use crate::{DirectorView, Interception};
use alloc::vec::Vec;
use greenroom_world::{Act, Eval, Sense, Thing, limits, limits::Limit};

fn metres(view: DirectorView, from: Thing, target: Thing) -> f64 {
    let is_there = view.world.sides_of(view.model, target).contains(&from);
    if is_there { 0.0 } else { view.truth().sense(Sense::Distance, from, target).number() }
}

impl Director {
    /// Sends someone to stop the player, if they are making for an act that cannot be allowed.
    /// They have made an `attempt`, and is `playing` that or its failure mode.
    pub fn head_off(
        &mut self,
        story: &mut Sandbox,
        (attempt, playing): (&Act, &Act),
        is_free: IsFree,
    ) {
        let (model, spec, view, who) = (story.model, story.spec, story.view(), attempt.performer());
        if spec.mediation.interceptions.is_empty() || self.running_plans(spec).next().is_none() {
            return;
        }
        let (here, now) = (view.world.place_of(who), view.world.now);
        self.mediator.headed_off.retain(|(_, until)| *until > now);
        let Some(there) = destination(view, playing).filter(|&it| it != here) else { return };
        for rule in &spec.mediation.interceptions {
            if self.mediator.headed_off.iter().any(|(action, _)| *action == rule.of) {
                continue;
            }
            let view = story.view();
            let is_toward = |act: &Act| {
                let Some(target) = model.target_of(act) else { return false };
                let left = metres(view, there, target);
                left <= rule.metres && left < metres(view, here, target)
            };
            let casts = view.world.casts_of(model, rule.of, who);
            let is_cut = casts.total() > limits::OFFERS_TRIED;
            let others = casts.take(limits::OFFERS_TRIED).map(|cast| Act { action: rule.of, cast });
            let others = others.filter(|act| act != attempt);
            let own = (attempt.action == rule.of).then_some(*attempt);
            let acts: Vec<Act> =
                own.into_iter().chain(others.filter(is_toward)).take(limits::OFFERS + 1).collect();
            for threat in acts.iter().take(limits::OFFERS) {
                if self.is_intolerable(story, threat)
                    && let Some(by) = self.interceptor(story, rule, threat, is_free)
                {
                    self.mediator.headed_off.push((rule.of, now.saturating_add(rule.retry)));
                    return self.orders.push(Order::Intercept { threat: *threat, by });
                }
            }
            if acts.len() > limits::OFFERS || is_cut {
                self.note_limit(Limit::Threats, Some(attempt));
            }
        }
    }

    /// Whether it could be done on arrival, and would then be met with a failure mode or would leave no plan.
    fn is_intolerable(&mut self, story: &mut Sandbox, act: &Act) -> bool {
        let exception =
            story.trial(act, false).works.then(|| self.weigh(story, act, true)).flatten();
        let played = &self.mediator.played;
        exception.is_some_and(|it| it.responses.is_empty() || it.intervenes(story.view(), played))
    }

    /// The act of the nearest who is free, and who can do it with no harm to the plan.
    fn interceptor(
        &mut self,
        story: &mut Sandbox,
        rule: &Interception,
        threat: &Act,
        is_free: IsFree,
    ) -> Option<Act> {
        let (model, world, slot) = (story.model, story.view().world, rule.scope.len() - 1);
        let mut truth = Eval::truth(model, world);
        let offer = |&who: &Thing| {
            let mut cast = threat.cast;
            cast.0[slot] = who;
            let fits = !threat.cast.0.contains(&who)
                && is_free(world, who)
                && rule.when.as_ref().is_none_or(|it| truth.holds(it, &cast));
            let act = fits.then(|| truth.act(&rule.act, &cast))??;
            Some((truth.sense(Sense::Distance, who, threat.performer()), world.def(who).hash, act))
        };
        let mut offers =
            Vec::from_iter(world.roster().members(rule.scope[slot].kind).iter().filter_map(offer));
        offers.sort_unstable();
        let mut tried = 0;
        for (.., act) in offers {
            // Whoever has no way there is no candidate, and does not count.
            let mut truth = story.view().truth();
            let reaches = |it| truth.sense(Sense::Reaches, act.performer(), it).flag();
            if !model.target_of(&act).is_none_or(reaches) {
                continue;
            } else if tried == limits::INTERCEPTORS {
                self.note_limit(Limit::Interceptors, Some(threat));
                break;
            } else if story.trial(&act, false).works
                && self.weigh(story, &act, true).is_none_or(|it| it.loss.is_none())
            {
                return Some(act);
            }
            tried += 1;
        }
        None
    }
}
