//! Story time, in whole ticks.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

pub type Tick = u32;

/// A duration, or a range that the dice choose from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length {
    pub least: Tick,
    pub most: Tick,
}

impl Length {
    pub const fn exactly(ticks: Tick) -> Self {
        Self { least: ticks, most: ticks }
    }

    /// `luck` is called only if there is a choice to make.
    #[inline]
    pub fn roll(self, luck: impl FnOnce() -> u64) -> Tick {
        match u64::from(self.most - self.least) {
            0 => self.least,
            span => self.least + (luck() % (span + 1)) as Tick,
        }
    }
}

/// Things to do later, soonest first. A timer cannot be withdrawn: its owner ignores a stale one.
#[derive(Clone, Debug)]
pub struct Timers<T>(BinaryHeap<Reverse<(Tick, T)>>);

impl<T: Ord> Default for Timers<T> {
    fn default() -> Self {
        Self(BinaryHeap::new())
    }
}

impl<T: Ord> Timers<T> {
    #[inline]
    pub fn set(&mut self, due: Tick, what: T) {
        self.0.push(Reverse((due, what)));
    }

    #[inline]
    pub fn next_due(&self) -> Option<Tick> {
        self.0.peek().map(|Reverse((due, _))| *due)
    }

    /// Takes one timer that is due. Those of one tick come in the order of `T`.
    #[inline]
    pub fn take_due(&mut self, now: Tick) -> Option<(Tick, T)> {
        if self.next_due()? <= now { self.0.pop().map(|Reverse(timer)| timer) } else { None }
    }
}
