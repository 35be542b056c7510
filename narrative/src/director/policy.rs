//! Grows the policy tree in spare time, only for the searches that this leaves in the director's cache.
//!
//! It is grown for the list's plan alone. A search for a goal of the pool is for one start only, and so is never cached.

use super::{
    Director, LIST, Sandbox,
    explorer::{Explorer, Order},
    inquiry::Meter,
    stakes::Stake,
};
use greenroom_world::{ActionId, Map};

/// How many exceptions in a row are looked ahead to.
const DEPTH: u32 = 3;

/// A plan with more steps than this is left out, since its partial order is too much work for one step.
const STEPS: usize = 40;
/// In the long run the policy has one part in so many of the budget, since a busy story outdates all that it finds.
const PARTS: u64 = 20;
/// It may run ahead of that by so many ticks' budgets.
const TICKS_AHEAD: u64 = 40;

/// The tree for the story as it stands, as far as it has been grown.
#[derive(Clone, Default)]
pub(super) struct Policy {
    /// None if the story has changed since it was begun.
    explorer: Option<Explorer>,
    attempts: Map<ActionId, u64>,
    /// The work by which it is ahead of its share.
    debt: u64,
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
    /// Prepares rulings after a tick that has left `spare` of a budget of `whole`. It takes half of that at most.
    pub fn prepare_in_spare_time(&mut self, story: &mut Sandbox, spare: u64, whole: u64) {
        self.policy.debt = self.policy.debt.saturating_sub(whole / PARTS);
        if self.policy.debt < TICKS_AHEAD * whole {
            let mut meter = Meter::new(spare / 2);
            self.grow_policy(story, &mut meter);
            self.policy.debt += meter.spent;
        }
    }

    /// Prepares every ruling that the policy looks ahead to, however long that takes.
    pub fn prepare(&mut self, story: &mut Sandbox) {
        self.grow_policy(story, &mut Meter::endless());
    }

    fn grow_policy(&mut self, story: &mut Sandbox, meter: &mut Meter) {
        let mediation = &story.spec.mediation;
        if mediation.modes.is_empty()
            || meter.left() == 0
            || self.pursuits[LIST].planning.is_some()
            || self.is_weighing()
        {
            return;
        }
        let Policy { explorer, attempts, .. } = &mut self.policy;
        let explorer = explorer.get_or_insert_with(|| {
            let order =
                if mediation.prepares_likeliest { Order::Likeliest } else { Order::Soonest };
            let mut stakes = Stake::all(story.spec, &self.pursuits[..=LIST]);
            stakes.retain(|it| it.plan.queue.len() <= STEPS);
            let mut explorer = Explorer::new(story.view().world.seed, &stakes, order, DEPTH);
            explorer.counts.clone_from(attempts);
            explorer
        });
        while !explorer.is_done()
            && meter.left() > 0
            && explorer.step(story, &mut self.cache, meter).is_ok()
        {}
    }

    /// The work of all the searches that it has really made for rulings, ahead of time or not.
    pub fn ruling_work(&self) -> u64 {
        self.cache.work
    }
}
