//! Counts a mind's steps, to catch a plan that goes round without the clock moving.

use crate::{NodeId, context::DecisionContext};
use alloc::boxed::Box;
use greenroom_world::{Fault, Tick, limits, saved};

/// The last steps before the limit are traced, so that the error can name the loop's nodes.
const TRACED_STEPS: u32 = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    /// How many leaves have ended, which is the counter of the mind's dice.
    pub(crate) leaves: u64,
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
    #[inline]
    pub(crate) fn step(&mut self, context: &mut DecisionContext) {
        if self.tick != context.world.now {
            (self.tick, self.steps) = (context.world.now, 0);
            self.trace = Box::default();
        }
        self.steps += 1;
        if self.steps > limits::STEPS_IN_A_TICK {
            self.give_up(context);
        }
    }

    #[cold]
    fn give_up(&self, context: &mut DecisionContext) {
        let mut nodes = self.trace.to_vec();
        nodes.sort_unstable_by(|a, b| b.cmp(a));
        context.fault = Some(Fault::PlanLoop { who: context.who, nodes });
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
