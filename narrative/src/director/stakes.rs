//! The plans that mediation protects, and which of them an act could touch.

use super::{plan::DirectorPlan, pursuit::Pursuit};
use crate::{DirectorSpec, spec::Objective};
use alloc::vec::Vec;
use greenroom_world::{Change, Fact};

/// One plan that the player could spoil. Its objective tells it from the others.
#[derive(Clone, Copy)]
pub(super) struct Stake<'a> {
    pub(super) plan: &'a DirectorPlan,
    /// Its queue is known to reach its goals, so that whatever it rests on can be told from its steps.
    pub(super) is_whole: bool,
}

impl<'a> Stake<'a> {
    /// The plan of each pursuit that has a goal still to reach.
    pub(super) fn all(spec: &DirectorSpec, pursuits: &'a [Pursuit]) -> Vec<Self> {
        let running = pursuits.iter().filter(|it| it.plan.goal(spec).is_some());
        let is_whole = |it: &Pursuit| {
            it.planning.is_none() && it.excuse.is_none() && !it.plan.queue.is_empty()
        };
        running.map(|it| Self { plan: &it.plan, is_whole: is_whole(it) }).collect()
    }

    /// A plan that reaches its goals.
    pub(super) fn whole(plan: &'a DirectorPlan) -> Self {
        Self { plan, is_whole: true }
    }

    /// False only if these changes can make no difference to it. It costs a glance at each step.
    pub(super) fn is_touched_by(&self, spec: &DirectorSpec, changes: &[Change]) -> bool {
        changes.iter().any(|change| match *change {
            Change::Fact(fact) => self.rests_on(spec, fact),
            _ => true,
        })
    }

    fn rests_on(&self, spec: &DirectorSpec, fact: Fact) -> bool {
        let is_unsure = match self.plan.objective {
            // There is no telling what the list's next plan will need.
            Objective::List => true,
            // Of a goal of the pool, it is enough to look after its own cast until it has a plan.
            Objective::Pooled(it) => it.cast.things().any(|own| own == fact.of),
        };
        (is_unsure && !self.is_whole) || self.plan.rests_on(spec, fact)
    }
}
