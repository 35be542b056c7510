//! One run of numbers for all the values of all a task's variables. Each of those is a *fact*.

use crate::{Task, Val, Var};
use alloc::{vec, vec::Vec};

/// The number of each variable's first value, and then how many facts there are.
#[derive(Clone, Default)]
pub(crate) struct Numbering(Vec<u32>);

impl Numbering {
    pub(crate) fn new(task: &Task) -> Self {
        let mut firsts = vec![0];
        task.sizes.iter().for_each(|&size| firsts.push(firsts[firsts.len() - 1] + u32::from(size)));
        Self(firsts)
    }

    #[inline]
    pub(crate) fn count(&self) -> u32 {
        self.0[self.0.len() - 1]
    }

    #[inline]
    pub(crate) fn fact(&self, var: Var, value: Val) -> u32 {
        self.0[var as usize] + u32::from(value)
    }

    /// The facts that hold in a state.
    #[inline]
    pub(crate) fn of(&self, state: &[Val]) -> impl Iterator<Item = u32> {
        self.0.iter().zip(state).map(|(first, &value)| first + u32::from(value))
    }

    pub(crate) fn meaning(&self, fact: u32) -> (Var, Val) {
        let var = self.0.partition_point(|&first| first <= fact) - 1;
        (var as Var, (fact - self.0[var]) as Val)
    }
}
