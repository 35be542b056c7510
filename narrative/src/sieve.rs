//! Finds a run of patterns in a story as it is played: this, and later that.

use alloc::{vec, vec::Vec};
use greenroom_world::{Act, Cast, Group, Pattern, Phase};

#[derive(Clone, Debug)]
pub struct Sieve<'a> {
    steps: &'a [Pattern],
    /// For each count of steps matched, every way that the variables could be bound by then.
    reached: Vec<Group<Cast>>,
}

impl<'a> Sieve<'a> {
    pub fn new(steps: &'a [Pattern]) -> Self {
        let mut reached = vec![Group::default(); steps.len() + 1];
        reached[0].insert(Cast::default());
        Self { steps, reached }
    }

    pub fn hear(&mut self, phase: Phase, act: &Act) {
        // Last step first, so that one act does not match two steps.
        for (index, step) in
            self.steps.iter().enumerate().rev().filter(|(_, step)| step.action == act.action)
        {
            let (before, after) = self.reached.split_at_mut(index + 1);
            after[0].extend(before[index].iter().filter_map(|bound| step.bind(phase, act, bound)));
        }
    }

    /// How many of the steps have happened in order.
    pub fn progress(&self) -> usize {
        self.reached.iter().rposition(|ways| !ways.is_empty()).unwrap_or(0)
    }

    pub fn has_matched(&self) -> bool {
        self.progress() == self.steps.len()
    }
}
