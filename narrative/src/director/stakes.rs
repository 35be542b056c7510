//! The plans that mediation protects, and which of them an act could touch.

use super::{plan::DirectorPlan, pursuit::Pursuit};
use crate::{DirectorSpec, spec::Objective};
use alloc::vec::Vec;
use greenroom_world::{Bindings, Change, Fact};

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

    fn rests_on(&self, DirectorSpec { reaches, .. }: &DirectorSpec, fact: Fact) -> bool {
        let (objective, queue) = (self.plan.objective, &self.plan.queue);
        let goal = match objective {
            // There is no telling what the list's next plan will need.
            Objective::List if !self.is_whole => return true,
            Objective::List => &reaches.list,
            // Of a goal of the pool, it is enough to look after its own cast until it has a plan.
            Objective::Pooled(it)
                if !self.is_whole && it.cast.things().any(|own| own == fact.of) =>
            {
                return true;
            }
            Objective::Pooled(it) => &reaches.pool[it.goal as usize],
        };
        goal.covers(fact, &objective.cast())
            || reaches.nevers.covers(fact, &Bindings::default())
            || queue.iter().any(|step| {
                let (cast, event) = (&step.act.cast, reaches.events.get(&step.act.action));
                // The variables of a goal's pattern are filled from the step that reaches it.
                event.is_none_or(|it| it.covers(fact, cast)) || goal.covers(fact, cast)
            })
    }
}
