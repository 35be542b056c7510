//! The ways of meeting an exception, and which of them has the least against it.

use super::{links::Link, plan::DirectorPlan};
use crate::{DirectorView, NoPlan, Weights};
use alloc::{format, string::String, vec::Vec};
use greenroom_world::{Act, ActionId, Bindings, Tick, mix, tie_break};
use ordered_float::OrderedFloat;

/// One way of meeting an exception.
#[derive(Default)]
pub(super) struct Response {
    /// The failure mode or the bystander's act, or none to let the act happen.
    pub(super) mode: Option<Act>,
    /// What the writer says that this costs.
    pub(super) cost: f64,
    /// If it is a bystander's, how long it is before anyone is sent for the action again.
    pub(super) rest: Option<Tick>,
    /// Each plan that it bears on as that would be from then on.
    pub(super) plans: Vec<DirectorPlan>,
    /// How many past events it leaves pointless, and what it adds to the cost of those to come.
    pub(super) pointless: usize,
    pub(super) added: f64,
}

/// An act that would break a link of some plan.
#[derive(Default)]
pub(super) struct Exception {
    /// The first link that it breaks, and the step that needs that.
    pub(super) threat: Option<(Link, Act)>,
    pub(super) responses: Vec<Response>,
    /// Why some plan could have none to follow it.
    pub(super) loss: Option<NoPlan>,
    /// The failure modes that would break a link too, each with the step that needs it. They are listed only if `is_curious`.
    pub(super) unusable: Vec<(Act, Option<Act>)>,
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
    /// Its failure mode or the bystander's act, or none for letting the act happen.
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

    /// Whether the best response is to play something in its place.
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

    /// The plans that would follow if it were let happen. It is empty if some plan would have none.
    pub(super) fn accommodation(&self) -> &[DirectorPlan] {
        self.responses.iter().find(|it| it.mode.is_none()).map_or(&[], |it| &it.plans)
    }

    /// What it breaks, in the writer's words.
    pub(super) fn why(&self, view: DirectorView) -> String {
        let lost = self
            .loss
            .as_ref()
            .filter(|it| it.limit.is_none())
            .map(|it| format!("afterwards, {}", it.why));
        self.threat.map_or(
            lost.unwrap_or("the plan would no longer reach its goals".into()),
            |(link, step)| {
                let verb = if link.is_loose { "rests on" } else { "needs" };
                format!("{} {verb} \"{}\"", view.notation().act(&step), link.words(view))
            },
        )
    }
}
