//! Story time, in whole ticks.

use crate::Map;
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;
use serde::{Deserialize, Serialize};

/// A moment or a duration of story time, in whole steps of the clock.
pub type Tick = u32;

/// A duration, or a range that the dice choose from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Length {
    /// The shortest that it can be.
    pub least: Tick,
    /// The longest that it can be.
    pub most: Tick,
}

impl Length {
    /// A duration with no range.
    pub const fn exactly(ticks: Tick) -> Self {
        Self { least: ticks, most: ticks }
    }

    /// Picks a duration in the range. `luck` is called only if there is a choice to make.
    #[inline]
    pub fn roll(self, luck: impl FnOnce() -> u64) -> Tick {
        match u64::from(self.most - self.least) {
            0 => self.least,
            span => self.least + (luck() % (span + 1)) as Tick,
        }
    }
}

const END: u32 = u32::MAX;

/// Timers of one tick that lie side by side, so that a long list is not one wait for memory after another.
#[derive(Clone, Debug)]
struct Bunch<T> {
    timers: [T; 8],
    count: u32,
    /// The next in its list.
    next: u32,
}

/// Things to do later. A timer cannot be withdrawn by itself: its owner ignores a stale one.
///
/// Only distinct ticks are kept in order, each with a linked list, so that a timer costs the same
/// however large the cast.
#[derive(Clone, Debug)]
pub struct Timers<T> {
    /// The earliest tick and the head of its list. A story with one thing to wait for needs no more.
    first: Option<(Tick, u32)>,
    /// The later ticks, and the heads of their lists.
    ticks: BinaryHeap<Reverse<Tick>>,
    heads: Map<Tick, u32>,
    bunches: Vec<Bunch<T>>,
    free: u32,
}

impl<T> Default for Timers<T> {
    fn default() -> Self {
        Self {
            first: None,
            ticks: BinaryHeap::new(),
            heads: Map::default(),
            bunches: Vec::new(),
            free: END,
        }
    }
}

impl<T: Copy> Timers<T> {
    /// Adds a timer that hands over `what` at the tick `due`.
    #[inline]
    pub fn set(&mut self, due: Tick, what: T) {
        if let Some((later, head)) = self.first.take_if(|(first, _)| due < *first) {
            self.ticks.push(Reverse(later));
            self.heads.insert(later, head);
        }
        let head = match self.first.get_or_insert((due, END)) {
            (first, head) if *first == due => head,
            _ => self.heads.entry(due).or_insert_with(|| {
                self.ticks.push(Reverse(due));
                END
            }),
        };
        if let Some(Bunch { timers, count, .. }) = self.bunches.get_mut(*head as usize)
            && let Some(room) = timers.get_mut(*count as usize)
        {
            (*room, *count) = (what, *count + 1);
        } else if let Some(spare) = self.bunches.get_mut(self.free as usize) {
            (spare.timers[0], spare.count) = (what, 1);
            let next_free = core::mem::replace(&mut spare.next, *head);
            *head = core::mem::replace(&mut self.free, next_free);
        } else {
            self.bunches.push(Bunch { timers: [what; _], count: 1, next: *head });
            *head = (self.bunches.len() - 1) as u32;
        }
    }

    /// Withdraws every timer that is not `wanted`. It goes through them all.
    pub fn retain(&mut self, wanted: impl Fn(Tick, T) -> bool) {
        let mut all = core::mem::take(self);
        all.take_due(Tick::MAX, |due, what| {
            if wanted(due, what) {
                self.set(due, what);
            }
        });
    }

    /// The earliest tick that has a timer.
    #[inline]
    pub fn next_due(&self) -> Option<Tick> {
        self.first.map(|(due, _)| due)
    }

    /// Hands over every timer that is due, with its tick. Those of one tick come in no useful order.
    #[inline(always)]
    pub fn take_due(&mut self, now: Tick, take: impl FnMut(Tick, T)) {
        if self.next_due().is_some_and(|due| due <= now) {
            self.hand_over(now, take);
        }
    }

    fn hand_over(&mut self, now: Tick, mut take: impl FnMut(Tick, T)) {
        while let Some((due, mut at)) = self.first.filter(|&(due, _)| due <= now) {
            self.first = self.ticks.pop().and_then(|Reverse(next)| self.heads.remove_entry(&next));
            while let Some(Bunch { timers, count, next }) = self.bunches.get_mut(at as usize) {
                timers[..*count as usize].iter().rev().for_each(|&what| take(due, what));
                at = core::mem::replace(next, core::mem::replace(&mut self.free, at));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn due(timers: &mut Timers<u32>, now: Tick) -> Vec<(Tick, u32)> {
        let mut taken = Vec::new();
        timers.take_due(now, |tick, what| taken.push((tick, what)));
        taken
    }

    #[test]
    fn timers_come_once_each_in_the_order_of_their_ticks() {
        let mut timers = Timers::default();
        [(9, 1), (3, 2), (20, 3), (5, 4)].into_iter().for_each(|(tick, it)| timers.set(tick, it));
        assert_eq!((timers.next_due(), due(&mut timers, 2)), (Some(3), [].into()));
        assert_eq!(due(&mut timers, 9), [(3, 2), (5, 4), (9, 1)]);
        assert_eq!((timers.next_due(), due(&mut timers, 9)), (Some(20), [].into()));
    }

    #[test]
    fn a_crowded_tick_loses_no_timer_and_its_room_is_used_again() {
        let mut timers = Timers::default();
        for tick in 0..10 {
            (0..20).for_each(|what| timers.set(tick, what));
            let mut taken = due(&mut timers, tick);
            taken.sort_unstable();
            assert_eq!(taken, Vec::from_iter((0..20).map(|what| (tick, what))));
        }
        assert_eq!(timers.bunches.len(), 3);
    }
}
