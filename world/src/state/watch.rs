//! What a sleeper is waiting for. A false alarm costs only a second look, so all of this may
//! overstate, and none of it may understate.

use crate::{Fact, HashSet, Map, Thing, Tick};
use alloc::vec::Vec;

/// A summary of the facts that some conditions read.
#[derive(Clone, Copy, Debug, Default)]
pub struct WatchMask {
    fields: u64,
    things: u64,
}

impl WatchMask {
    #[inline]
    pub fn add(&mut self, fact: Fact) {
        self.fields |= fact.field.bit();
        self.things |= 1 << (fact.of.0 % 64);
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        self.fields |= other.fields;
        self.things |= other.things;
    }

    /// Adds a fact to a table that has, for each field, a summary of things.
    #[inline]
    pub fn file(table: &mut [u64; 64], fact: Fact) {
        table[(fact.field.0 % 64) as usize] |= 1 << (fact.of.0 % 64);
    }

    /// Whether it may cover any fact in such a table.
    #[inline]
    pub fn covers_any(&self, table: &[u64; 64]) -> bool {
        let mut fields = self.fields;
        while fields != 0 && table[fields.trailing_zeros() as usize] & self.things == 0 {
            fields &= fields - 1;
        }
        fields != 0
    }

    #[inline]
    pub fn covers(&self, fact: Fact) -> bool {
        self.fields & fact.field.bit() != 0 && self.things & (1 << (fact.of.0 % 64)) != 0
    }
}

/// Everything that could change the conditions evaluated under it.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    pub mask: WatchMask,
    /// The first tick at which the passing of time alone could change one.
    pub until: Option<Tick>,
    /// Things whose motion or beliefs were read. The world stands for who is in play.
    pub others: Vec<Thing>,
    /// Each belief that was read, and whose, if this is given a list to keep.
    pub beliefs: Option<Vec<(Thing, Fact)>>,
    /// Whether `others` is also to list each thing of which a fact was read.
    pub follows_facts: bool,
}

impl Watch {
    #[inline]
    pub fn clear(&mut self) {
        (self.mask, self.until) = Default::default();
        self.others.clear();
    }

    pub fn merge(&mut self, other: &Self) {
        self.mask.merge(other.mask);
        self.others.extend_from_slice(&other.others);
        if let Some(until) = other.until {
            self.wake_by(until);
        }
    }

    #[inline]
    pub(crate) fn read(&mut self, fact: Fact) {
        self.mask.add(fact);
        if self.follows_facts {
            self.follow(fact.of);
        }
    }

    #[inline]
    pub fn wake_by(&mut self, tick: Tick) {
        self.until = Some(self.until.map_or(tick, |until| until.min(tick)));
    }

    #[inline]
    pub fn follow(&mut self, thing: Thing) {
        if self.others.last() != Some(&thing) {
            self.others.push(thing);
        }
    }
}

/// Who wants to be told, once, when something next happens to a thing.
#[derive(Clone, Debug, Default)]
pub struct Waiters {
    lists: Map<Thing, Vec<Thing>>,
    members: HashSet<(Thing, Thing)>,
}

impl Waiters {
    pub fn add(&mut self, subject: Thing, waiter: Thing) {
        if self.members.insert((subject, waiter)) {
            self.lists.entry(subject).or_default().push(waiter);
        }
    }

    /// Calls `wake` for each waiter on `subject`, and forgets them.
    #[inline]
    pub fn fire(&mut self, subject: Thing, mut wake: impl FnMut(Thing)) {
        self.fire_if(subject, |waiter| {
            wake(waiter);
            true
        });
    }

    /// The same, but those whom it does not wake go on waiting.
    #[inline]
    pub fn fire_if(&mut self, subject: Thing, mut wakes: impl FnMut(Thing) -> bool) {
        if !self.members.is_empty()
            && let Some(list) = self.lists.get_mut(&subject)
        {
            list.retain(|&waiter| !(wakes(waiter) && self.members.remove(&(subject, waiter))));
        }
    }
}
