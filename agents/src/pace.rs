//! Counts a mind's steps, to catch a plan that goes round without the clock moving.

use crate::{NodeId, context::DecisionContext};
use alloc::boxed::Box;
use greenroom_world::{Fault, Tick, limits, saved};

/// The last steps before the limit are traced, so that the error can name the loop's nodes.
const TRACED_STEPS: u32 = 200;

/// A mind that has taken so many steps in a tick takes the rest whatever is left of the budget.
const HURRIED_STEPS: u32 = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    /// How many leaves have ended, which is the counter of the mind's dice.
    pub(crate) leaves: u64,
    /// A [moment](greenroom_world::World::moment).
    tick: Tick,
    steps: u32,
    trace: Box<[NodeId]>,
}

saved! {
    #[serde(transparent)]
    struct SavedPace for Pace { leaves as u64 }
    // These last only for a tick.
    rebuilt { tick, steps, trace }
}

impl Pace {
    /// Whether the mind is well into a run of steps that take no time.
    #[inline]
    pub(crate) fn is_hurried(&self, moment: Tick) -> bool {
        self.steps >= HURRIED_STEPS && self.tick == moment
    }

    #[inline]
    pub(crate) fn trace(&mut self, node: NodeId) {
        if self.steps > limits::STEPS_IN_A_TICK - TRACED_STEPS {
            self.note(node);
        }
    }

    #[cold]
    fn note(&mut self, node: NodeId) {
        if !self.trace.contains(&node) {
            self.trace = [&*self.trace, &[node]].concat().into();
        }
    }
}

impl DecisionContext<'_> {
    /// Counts a step, and raises a fault if there have been too many in this tick.
    #[inline]
    pub(crate) fn count_step(&mut self) {
        let pace = &mut self.pace;
        if pace.tick != self.world.moment() {
            (pace.tick, pace.steps, pace.trace) = (self.world.moment(), 0, Box::default());
        }
        pace.steps += 1;
        if pace.steps > limits::STEPS_IN_A_TICK {
            self.report_loop();
        }
    }

    #[cold]
    fn report_loop(&mut self) {
        let mut nodes = self.pace.trace.to_vec();
        nodes.sort_unstable_by(|a, b| b.cmp(a));
        self.fault = Some(Fault::PlanLoop { who: self.who, nodes });
    }
}
