//! One thing that the director is working toward: the list of goals, or one cast of a goal of the pool.

use super::{Director, plan::DirectorPlan, planning::Planning};
use crate::DirectorSpec;
use alloc::{sync::Arc, vec::Vec};
use greenroom_world::{Act, Tick};

/// The index of the pursuit of the list of goals. It is always there, and also has the events that no plan wants.
pub(super) const LIST: usize = 0;

/// A plan, and all that goes into keeping it such that it reaches its goals.
#[derive(Clone, Default)]
pub(super) struct Pursuit {
    pub(super) plan: DirectorPlan,
    pub(super) planning: Option<Planning>,

    /// The acts by which characters are standing by.
    pub(super) posted: Vec<Act>,
    /// Nothing that could matter has changed since the queue was last checked.
    pub(super) is_checked: bool,
    /// Something from outside has, so it may have steps that are no longer needed.
    pub(super) is_disturbed: bool,
    /// An event is to be avoided, and the planner has not been asked since.
    pub(super) wants_another: bool,
    /// No search begins before this.
    pub(super) rests_until: Tick,
    /// Why it last said that it had no plan.
    pub(super) excuse: Option<Arc<str>>,
}

impl Director {
    /// Each plan that has a goal still to reach, with the index of its pursuit. The list's comes first.
    ///
    /// An index holds only until the director next thinks or hears of an act. A plan's objective holds for good.
    pub(super) fn running_plans(
        &self,
        spec: &DirectorSpec,
    ) -> impl Iterator<Item = (usize, &DirectorPlan)> {
        let plans = self.pursuits.iter().map(|pursuit| &pursuit.plan).enumerate();
        plans.filter(|(_, plan)| plan.goal(spec).is_some())
    }
}
