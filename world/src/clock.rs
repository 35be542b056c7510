//! Story time, in whole ticks.

use crate::Map;
use alloc::{collections::BinaryHeap, vec::Vec};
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

const END: u32 = u32::MAX;

/// Things to do later. A timer cannot be withdrawn: its owner ignores a stale one.
///
/// Only distinct ticks are kept in order, each with a linked list, so that a timer costs the same
/// however large the cast.
#[derive(Clone, Debug)]
pub struct Timers<T> {
    ticks: BinaryHeap<Reverse<Tick>>,
    heads: Map<Tick, u32>,
    /// Each with the index of the next in its list.
    entries: Vec<(T, u32)>,
    free: u32,
}

impl<T> Default for Timers<T> {
    fn default() -> Self {
        Self { ticks: BinaryHeap::new(), heads: Map::default(), entries: Vec::new(), free: END }
    }
}

impl<T: Copy> Timers<T> {
    #[inline]
    pub fn set(&mut self, due: Tick, what: T) {
        let head = self.heads.entry(due).or_insert_with(|| {
            self.ticks.push(Reverse(due));
            END
        });
        match self.entries.get_mut(self.free as usize) {
            Some(entry) => {
                let next_free = core::mem::replace(entry, (what, *head)).1;
                *head = core::mem::replace(&mut self.free, next_free);
            }
            None => {
                self.entries.push((what, *head));
                *head = (self.entries.len() - 1) as u32;
            }
        }
    }

    #[inline]
    pub fn next_due(&self) -> Option<Tick> {
        self.ticks.peek().map(|Reverse(due)| *due)
    }

    /// Hands over every timer that is due, with its tick. Those of one tick come in no useful order.
    #[inline]
    pub fn take_due(&mut self, now: Tick, mut take: impl FnMut(Tick, T)) {
        while let Some(due) = self.next_due().filter(|&due| due <= now) {
            self.ticks.pop();
            let mut at = self.heads.remove(&due).unwrap_or(END);
            while let Some((what, next)) = self.entries.get_mut(at as usize) {
                take(due, *what);
                at = core::mem::replace(next, core::mem::replace(&mut self.free, at));
            }
        }
    }
}
