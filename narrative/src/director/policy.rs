//! Grows the policy tree in spare time, only for the searches that this leaves in the director's cache.

use super::{
    Director, LIST, Sandbox,
    analysis::Paused,
    explorer::{Explorer, Order},
};
use crate::cache::PlanCache;
use greenroom_world::{ActionId, Map};

/// How many exceptions in a row are looked ahead to.
const DEPTH: u32 = 3;

/// The tree for the story as it stands, as far as it has been grown.
#[derive(Clone, Default)]
pub(super) struct Policy {
    /// None if the story has changed since it was begun.
    explorer: Option<Explorer>,
    /// With the work that it has been allowed so far.
    paused: Option<(Paused, u64)>,
    attempts: Map<ActionId, u64>,
}

impl Policy {
    pub(super) fn uproot(&mut self) {
        self.explorer = None;
    }

    pub(super) fn count(&mut self, action: ActionId) {
        *self.attempts.entry(action).or_default() += 1;
    }
}

impl Director {
    /// Spends a tick's budget on rulings that may be wanted, unless the plan needs it. False if it has nothing to go on with.
    pub fn prepare(&mut self, story: &mut Sandbox) -> bool {
        let (budget, view) = (story.spec.budget.unwrap_or(160_000), story.view());
        let (mediation, policy) = (&story.spec.mediation, &mut self.policy);
        if mediation.modes.is_empty() || self.pursuits[LIST].planning.is_some() {
            return false;
        } else if let Some((query, allowed)) = &mut policy.paused {
            *allowed += budget;
            if query.advance_to(view, &mut self.cache, *allowed).is_some() {
                policy.paused = None;
            }
            return true;
        }
        let explorer = policy.explorer.get_or_insert_with(|| {
            let order =
                if mediation.prepares_likeliest { Order::Likeliest } else { Order::Soonest };
            let mut explorer =
                Explorer::new(view.world.seed, &self.pursuits[LIST].plan, order, DEPTH);
            explorer.counts.clone_from(&policy.attempts);
            explorer
        });
        let spent = |explorer: &Explorer, cache: &PlanCache| explorer.work + cache.work;
        let until = spent(explorer, &self.cache) + budget;
        while !explorer.is_done() && spent(explorer, &self.cache) <= until {
            let left = until - spent(explorer, &self.cache);
            if let Err(paused) = explorer.step(story, &mut self.cache, left) {
                policy.paused = Some((paused, left));
                return true;
            }
        }
        !explorer.is_done()
    }

    /// The work of all the searches that it has made for rulings, ahead of time or not.
    pub fn ruling_work(&self) -> u64 {
        self.cache.work
    }
}
