//! The states that a search has met, packed and kept once each, and the steps that lead on from one.

use crate::{Cond, StateView, Task, Val, numbering::Numbering, relaxed::Lists};
use alloc::{vec, vec::Vec};
use hashbrown::HashTable;

pub(crate) type StateId = u32;
pub(crate) const NONE: u32 = u32::MAX;

/// The cheapest way to a state that is known.
#[derive(Clone, Copy)]
pub(crate) struct Trail {
    pub(crate) parent: StateId,
    pub(crate) operator: u32,
    pub(crate) cost: u64,
}

impl Trail {
    pub(crate) const START: Self = Self { parent: NONE, operator: NONE, cost: 0 };
}

/// Where a variable is in a packed state: its word, its first bit in that, and its mask.
#[derive(Clone, Copy)]
struct Slot {
    word: u32,
    bit: u32,
    mask: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Space {
    slots: Vec<Slot>,
    width: usize,
    words: Vec<u64>,
    /// Each with half of its hash.
    table: HashTable<(StateId, u32)>,
    pub(crate) trails: Vec<Trail>,
}

impl Space {
    pub(crate) fn new(task: &Task) -> Self {
        let (mut word, mut bit) = (0, 0);
        let slot = |&size: &Val| {
            let bits = Val::BITS - size.saturating_sub(1).leading_zeros();
            if bit + bits >= u64::BITS {
                (word, bit) = (word + 1, 0);
            }
            bit += bits;
            Slot { word, bit: bit - bits, mask: (1 << bits) - 1 }
        };
        let slots = task.sizes.iter().map(slot).collect();
        Self { slots, width: word as usize + 1, ..Self::default() }
    }

    pub(crate) fn unpack(&self, id: StateId, state: &mut Vec<Val>) {
        let words = &self.words[id as usize * self.width..][..self.width];
        state.clear();
        state.extend(
            self.slots.iter().map(|it| (words[it.word as usize] >> it.bit & it.mask) as Val),
        );
    }

    /// Finds a state, or adds it with this trail. True if it is new.
    pub(crate) fn reach(&mut self, state: &[Val], trail: Trail) -> (StateId, bool) {
        let start = self.words.len();
        self.words.resize(start + self.width, 0);
        let words = &mut self.words[start..];
        for (&Slot { word, bit, .. }, &value) in self.slots.iter().zip(state) {
            words[word as usize] |= u64::from(value) << bit;
        }
        self.intern(trail)
    }

    /// Finds or adds a state that differs from its trail's parent only in these variables. True if it is new.
    #[inline]
    pub(crate) fn reach_by(
        &mut self,
        state: &[Val],
        changed: impl Iterator<Item = u32>,
        trail: Trail,
    ) -> (StateId, bool) {
        let (start, from) = (self.words.len(), trail.parent as usize * self.width);
        (from..from + self.width).for_each(|at| self.words.push(self.words[at]));
        for var in changed {
            let Slot { word, bit, mask } = self.slots[var as usize];
            let word = &mut self.words[start + word as usize];
            *word = *word & !(mask << bit) | u64::from(state[var as usize]) << bit;
        }
        self.intern(trail)
    }

    /// Takes the last of the words for a state.
    #[inline]
    fn intern(&mut self, trail: Trail) -> (StateId, bool) {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let (width, start) = (self.width, self.words.len() - self.width);
        let (old, new) = self.words.split_at(start);
        let hash = (new.iter().fold(0, |hash: u64, word| {
            (hash.rotate_left(29) ^ word ^ word >> 32).wrapping_mul(ODD)
        }) >> 32) as u32;
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_it = |&(id, own): &(StateId, u32)| {
            own == hash && old[id as usize * width..][..width].iter().zip(new).all(|(a, b)| a == b)
        };
        if let Some(&(id, _)) = self.table.find(spread(hash), is_it) {
            self.words.truncate(start);
            return (id, false);
        }
        let id = self.trails.len() as StateId;
        self.table.insert_unique(spread(hash), (id, hash), |&(_, hash)| spread(hash));
        self.trails.push(trail);
        (id, true)
    }

    /// The operators from the start to a state.
    pub(crate) fn path(&self, id: StateId) -> Vec<u32> {
        let before = |trail: &Trail| self.trails.get(trail.parent as usize).copied();
        let trails = core::iter::successors(Some(self.trails[id as usize]), before);
        let mut path = Vec::from_iter(trails.map(|it| it.operator).filter(|&it| it != NONE));
        path.reverse();
        path
    }
}

/// Finds the operators that can be applied in a state. Each is filed under one value that it needs.
#[derive(Clone, Default)]
pub(crate) struct Successors {
    facts: Numbering,
    /// The last list is of those that need none.
    filed: Lists,
    /// For each operator, the other values that it needs, each with its variable above it.
    needs: Lists,
    /// Whether it has conditions besides.
    has_more: Vec<bool>,
}

impl Successors {
    pub(crate) fn new(task: &Task) -> Self {
        let (facts, mut filed, mut needs) = (Numbering::new(task), Vec::new(), Vec::new());
        let mut has_more = vec![task.sizes.len() > usize::from(Val::MAX); task.operators.len()];
        for (index, operator) in (0..).zip(&task.operators) {
            // A value of a large variable, and one that is not the first to hold, is the least often true.
            let rarest = operator.when.needs().max_by_key(|&(var, value)| {
                (task.sizes[var as usize], task.start[var as usize] != value)
            });
            filed
                .push((rarest.map_or(facts.count(), |(var, value)| facts.fact(var, value)), index));
            let others =
                operator.when.needs().filter(|&it| Some(it) != rarest && it.0 <= Val::MAX.into());
            needs.extend(others.map(|(var, value)| (index, var << 16 | u32::from(value))));
            has_more[index as usize] |=
                operator.when.conjuncts().iter().any(|part| !matches!(part, Cond::Is(.., true)));
        }
        let filed = Lists::new(facts.count() as usize + 1, filed.into_iter());
        let needs = Lists::new(task.operators.len(), needs.into_iter());
        Self { facts, filed, needs, has_more }
    }

    /// Gives the work that it took.
    pub(crate) fn find(&self, task: &Task, view: &StateView, found: &mut Vec<u32>) -> u64 {
        found.clear();
        let (state, mut work) = (view.state, view.state.len());
        let is_met = |need: &u32| state[(need >> 16) as usize] == *need as Val;
        for fact in self.facts.of(state).chain([self.facts.count()]) {
            for &index in self.filed.of(fact) {
                work += 1;
                if !self.needs.of(index).iter().all(is_met) {
                    continue;
                }
                let has_more = self.has_more[index as usize];
                work += usize::from(has_more) * 6;
                if !has_more || view.holds(&task.operator(index).when) {
                    found.push(index);
                }
            }
        }
        work as u64
    }
}
