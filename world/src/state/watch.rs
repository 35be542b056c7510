//! What a sleeper is waiting for. A false alarm costs only a second look, so all of this may
//! overstate, and none of it may understate.

use crate::{Change, Fact, HashSet, Map, RecordKey, Thing, Tick, TopicKey, Viewpoint};
use alloc::vec::Vec;

/// A summary of the facts that some conditions read: a bit for each field and each thing, modulo 64.
#[derive(Clone, Copy, Debug, Default)]
pub struct WatchMask {
    fields: u64,
    things: u64,
}

impl WatchMask {
    #[inline]
    fn of_fact(fact: Fact) -> Self {
        Self { fields: fact.field.bit(), things: 1 << (fact.of.0 % 64) }
    }

    /// Knowledge has no field, so it shares the bits of two, as any two fields may.
    #[inline]
    fn of_topics(key: TopicKey) -> Self {
        let (fields, head) = match key {
            TopicKey::Wanted(head) => (0b010, head),
            TopicKey::Heard(head) => (0b100, head),
        };
        Self { fields, things: 1 << (head.0 % 64) }
    }

    /// A record has no field either, and shares the bits of those that few scenarios have.
    #[inline]
    fn of_record(RecordKey { record, row }: RecordKey) -> Self {
        Self { fields: 1 << record, things: row.map_or(u64::MAX, |row| 1 << row) }
    }

    /// The summary of what a change names, if it names a fact, topics or a record.
    #[inline(always)]
    fn of_change(change: Change) -> Option<Self> {
        match change {
            Change::Fact(fact) | Change::Belief(_, fact) => Some(Self::of_fact(fact)),
            Change::Knowledge(_, key) => Some(Self::of_topics(key)),
            Change::History(_, key) => Some(Self::of_record(key)),
            Change::Motion(_) | Change::Senses(_) => None,
            Change::Presence | Change::Layout | Change::Cut => None,
        }
    }

    #[inline]
    fn meets(&self, other: Self) -> bool {
        self.fields & other.fields != 0 && self.things & other.things != 0
    }

    /// Its bits for fields and for things, for a save.
    pub fn bits(self) -> [u64; 2] {
        [self.fields, self.things]
    }

    /// The mask that has these [bits](Self::bits).
    pub fn of_bits([fields, things]: [u64; 2]) -> Self {
        Self { fields, things }
    }

    /// Adds a fact.
    #[inline]
    pub fn add(&mut self, fact: Fact) {
        self.merge(Self::of_fact(fact));
    }

    /// Adds all the facts of another.
    #[inline]
    pub fn merge(&mut self, other: Self) {
        self.fields |= other.fields;
        self.things |= other.things;
    }

    /// Whether a fact may be among them.
    #[inline]
    pub fn covers(&self, fact: Fact) -> bool {
        self.meets(Self::of_fact(fact))
    }

    /// Whether a change may be to something that was read. One that names no fact, topics or record always may.
    #[inline(always)]
    pub fn is_hit_by(&self, change: Change) -> bool {
        Self::of_change(change).is_none_or(|it| self.meets(it))
    }
}

/// Everything that could change the conditions evaluated under it.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// The facts that were read.
    pub mask: WatchMask,
    /// The first tick at which the passing of time alone could change one.
    pub until: Option<Tick>,
    /// Things whose motion or beliefs were read. The world stands for who is in play.
    pub others: Vec<Thing>,
    /// Each belief that was read, and whose, if this is given a list to keep.
    pub beliefs: Option<Vec<(Viewpoint, Fact)>>,
    /// Whether `others` is also to list each thing of which a fact was read.
    pub follows_facts: bool,
}

impl Watch {
    /// Forgets what was read, to be used again.
    #[inline]
    pub fn clear(&mut self) {
        (self.mask, self.until) = Default::default();
        self.others.clear();
    }

    /// Adds all that another has read.
    pub fn merge(&mut self, other: &Self) {
        self.mask.merge(other.mask);
        self.others.extend_from_slice(&other.others);
        if let Some(until) = other.until {
            self.wake_by(until);
        }
    }

    /// Sorts what it follows and drops the repeats, once all has been read.
    #[inline]
    pub fn seal(&mut self) {
        self.others.sort_unstable();
        self.others.dedup();
    }

    /// Whether a change could alter what was read. The watch must have been [sealed](Self::seal).
    ///
    /// One that `follows_facts` is hit by any change to a thing that it follows.
    #[inline]
    pub fn is_hit_by(&self, change: Change) -> bool {
        let is_followed = || self.others.binary_search(&change.subject()).is_ok();
        match change {
            _ if self.follows_facts => is_followed(),
            Change::Fact(_) => self.mask.is_hit_by(change),
            _ => self.mask.is_hit_by(change) && is_followed(),
        }
    }

    #[inline]
    pub(crate) fn read(&mut self, fact: Fact) {
        self.mask.add(fact);
        if self.follows_facts {
            self.follow(fact.of);
        }
    }

    /// Notes that `who`'s knowledge of some topics was read.
    #[inline]
    pub(crate) fn read_topics(&mut self, who: Thing, key: TopicKey) {
        self.mask.merge(WatchMask::of_topics(key));
        self.follow(who);
    }

    /// Notes that a record was read. One that is the truth's is followed as none, and a character's as their beliefs are.
    #[inline]
    pub(crate) fn read_record(&mut self, viewpoint: Viewpoint, key: RecordKey) {
        self.mask.merge(WatchMask::of_record(key));
        if viewpoint.is_truth() {
            self.follow(Thing::NONE);
        }
    }

    /// Notes that a field was read of any thing at all, unless each such thing would have to be followed. False if so.
    #[inline]
    pub(crate) fn read_field(&mut self, field: crate::FieldId) -> bool {
        if !self.follows_facts {
            self.mask.merge(WatchMask { fields: field.bit(), things: u64::MAX });
        }
        !self.follows_facts
    }

    /// Asks for another look at this tick at the latest.
    #[inline]
    pub fn wake_by(&mut self, tick: Tick) {
        self.until = Some(self.until.map_or(tick, |until| until.min(tick)));
    }

    /// Notes that a thing's motion or mind was read.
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
    /// Has `waiter` wait on `subject`, unless they do already.
    pub fn add(&mut self, subject: Thing, waiter: Thing) {
        if self.members.insert((subject, waiter)) {
            self.lists.entry(subject).or_default().push(waiter);
        }
    }

    /// Calls `wake` for each waiter on `subject`, and forgets them.
    #[inline(always)]
    pub fn fire(&mut self, subject: Thing, mut wake: impl FnMut(Thing)) {
        self.fire_if(subject, |waiter| {
            wake(waiter);
            true
        });
    }

    /// Calls `wakes` for each waiter on `subject`, and forgets those for whom it gives true.
    #[inline(always)]
    pub fn fire_if(&mut self, subject: Thing, wakes: impl FnMut(Thing) -> bool) {
        if !self.is_empty() {
            self.call_waiters(subject, wakes);
        }
    }

    /// Whether nobody is waiting on anything.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    #[inline(never)]
    fn call_waiters(&mut self, subject: Thing, mut wakes: impl FnMut(Thing) -> bool) {
        if let Some(list) = self.lists.get_mut(&subject) {
            list.retain(|&waiter| !(wakes(waiter) && self.members.remove(&(subject, waiter))));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FieldId;

    const ANN: Thing = Thing(7);
    const BO: Thing = Thing(8);
    const DOOR: Thing = Thing(9);
    const HEAD: Thing = Thing(10);

    /// It has read Ann's belief about the door, and which of one head's goals she wants.
    fn watch(follows_facts: bool) -> Watch {
        let mut watch = Watch { follows_facts, ..Watch::default() };
        watch.read(Fact::closed(DOOR));
        watch.read_topics(ANN, TopicKey::Wanted(HEAD));
        watch.seal();
        watch
    }

    /// Each change, and whether it hits a plain watch and one that follows facts.
    fn changes() -> [(Change, bool, bool); 10] {
        let [ann, bo] = [ANN, BO].map(Viewpoint::of);
        [
            (Change::Fact(Fact::closed(DOOR)), true, true),
            (Change::Fact(Fact::property(FieldId(5), DOOR)), false, true),
            (Change::Fact(Fact::closed(BO)), false, false),
            (Change::Belief(ann, Fact::closed(DOOR)), true, true),
            (Change::Belief(ann, Fact::place(BO)), false, true),
            (Change::Belief(bo, Fact::closed(DOOR)), false, false),
            (Change::Knowledge(ANN, TopicKey::Wanted(HEAD)), true, true),
            (Change::Knowledge(BO, TopicKey::Wanted(HEAD)), false, false),
            (Change::Motion(ANN), true, true),
            (Change::Layout, false, false),
        ]
    }

    #[test]
    fn a_watch_is_hit_by_changes_to_what_it_read() {
        for (change, plain, following) in changes() {
            let hits = [false, true].map(|it| watch(it).is_hit_by(change));
            assert_eq!(hits, [plain, following], "{change:?}");
        }
    }

    #[test]
    fn a_waiter_is_woken_once_and_one_who_is_passed_over_waits_on() {
        let (mut waiters, mut woken) = (Waiters::default(), Vec::new());
        [ANN, BO, BO].into_iter().for_each(|who| waiters.add(DOOR, who));
        waiters.fire_if(DOOR, |who| who == ANN);
        [DOOR, DOOR].into_iter().for_each(|it| waiters.fire(it, |who| woken.push(who)));
        assert_eq!(woken, [BO]);
    }
}
