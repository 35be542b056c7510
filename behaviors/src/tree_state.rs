//! What a tree keeps besides its running leaves, and what wakes a tree that is watching the world.

use crate::blackboard::Entry;
use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet},
    string::String,
    vec::Vec,
};
use greenroom_world::{ActKey, Change, Thing, Tick, Timers, Waiters, Watch};
use slotmap::SecondaryMap;

/// One node's own state. Its meaning is the node's business.
pub(crate) type Note = [u64; 2];

#[derive(Clone, Debug, Default)]
pub(crate) struct TreeState {
    /// Sorted by node.
    pub(crate) notes: Vec<(u32, Note)>,
    pub(crate) board: Vec<Entry>,
    /// The children of parallels that were skipped when last ticked, and so are to be ticked again.
    pub(crate) skipped: BTreeSet<u32>,
    /// What is left of the list that each loop has copied from the blackboard.
    pub(crate) queues: BTreeMap<u32, String>,
    /// What could make another tick of the tree come out otherwise than the last.
    pub(crate) watch: Watch,
    /// Something of that has happened.
    pub(crate) is_woken: bool,
    /// How many ticks the tree has had without the clock moving, and when.
    pub(crate) turns: (Tick, u32),
}

impl TreeState {
    pub(crate) fn note(&self, node: u32) -> Option<Note> {
        self.notes.binary_search_by_key(&node, |(at, _)| *at).ok().map(|at| self.notes[at].1)
    }

    pub(crate) fn set_note(&mut self, node: u32, note: Option<Note>) {
        match (self.notes.binary_search_by_key(&node, |(at, _)| *at), note) {
            (Ok(at), Some(note)) => self.notes[at].1 = note,
            (Ok(at), None) => drop(self.notes.remove(at)),
            (Err(at), Some(note)) => self.notes.insert(at, (node, note)),
            (Err(_), None) => {}
        }
    }
}

/// An act's performer, and which of their acts it is. Trees are woken in this order.
pub(crate) type Whose = (Thing, u64);

/// The memories of the trees that need one. Each sleeps on what it last read, and costs nothing meanwhile.
#[derive(Clone, Default)]
pub(crate) struct Memories {
    /// A tree that is being ticked has taken its own out.
    kept: SecondaryMap<ActKey, Option<Box<TreeState>>>,
    keys: BTreeMap<Whose, ActKey>,
    #[allow(clippy::vec_box, reason = "they move in and out of `kept`")]
    spare: Vec<Box<TreeState>>,
    followers: Waiters,
    alarms: Timers<Whose>,
    woken: BTreeSet<Whose>,
}

impl Memories {
    /// An empty one for this act, to be [kept](Self::keep) or [dropped](Self::recycle).
    pub(crate) fn fresh(&mut self, whose: Whose, key: ActKey) -> Box<TreeState> {
        self.kept.insert(key, None);
        self.keys.insert(whose, key);
        let mut memory = self.spare.pop().unwrap_or_default();
        memory.watch.follows_facts = true;
        memory
    }

    pub(crate) fn get(&self, key: ActKey) -> Option<&TreeState> {
        self.kept.get(key)?.as_deref()
    }

    #[inline]
    pub(crate) fn take(&mut self, key: ActKey) -> Option<Box<TreeState>> {
        self.kept.get_mut(key)?.take()
    }

    /// `alarm` is the one that it had when it was taken, which is still set.
    #[inline]
    pub(crate) fn keep(
        &mut self,
        whose: Whose,
        key: ActKey,
        memory: Box<TreeState>,
        alarm: Option<Tick>,
    ) {
        memory.watch.others.iter().for_each(|&other| self.followers.add(other, whose.0));
        if let Some(until) = memory.watch.until.filter(|&until| alarm != Some(until)) {
            self.alarms.set(until, whose);
        }
        if memory.is_woken {
            self.woken.insert(whose);
        }
        self.kept[key] = Some(memory);
    }

    pub(crate) fn recycle(&mut self, whose: Whose, mut memory: Box<TreeState>) {
        self.keys.remove(&whose);
        memory.notes.clear();
        memory.board.clear();
        memory.skipped.clear();
        memory.queues.clear();
        memory.watch.clear();
        (memory.is_woken, memory.turns) = Default::default();
        self.spare.push(memory);
    }

    pub(crate) fn next_due(&self) -> Option<Tick> {
        self.alarms.next_due()
    }

    pub(crate) fn any_woken(&self) -> bool {
        !self.woken.is_empty()
    }

    #[inline]
    pub(crate) fn ring(&mut self, now: Tick) {
        self.alarms.take_due(now, |tick, whose| {
            let memory = self.keys.get(&whose).and_then(|&key| self.kept[key].as_mut());
            if let Some(memory) = memory.filter(|it| it.watch.until == Some(tick)) {
                memory.is_woken = true;
                self.woken.insert(whose);
            }
        });
    }

    #[inline]
    pub(crate) fn hear(&mut self, changes: Change) {
        if self.keys.is_empty() {
            return;
        }
        let thing = match changes {
            Change::Fact(fact) => fact.of,
            Change::Belief(thing, _) | Change::Motion(thing) => thing,
            Change::Presence => Thing::WORLD,
        };
        self.followers.fire(thing, |who| {
            for (&whose, &key) in self.keys.range((who, 0)..=(who, u64::MAX)) {
                // A tree's tick can have effects, so only what it read last may wake it.
                if let Some(memory) =
                    self.kept[key].as_mut().filter(|it| it.watch.others.contains(&thing))
                {
                    memory.is_woken = true;
                    self.woken.insert(whose);
                }
            }
        });
    }

    pub(crate) fn next_woken(&mut self) -> Option<ActKey> {
        while let Some(whose) = self.woken.pop_first() {
            let key = self.keys.get(&whose).copied();
            if key.and_then(|key| self.get(key)).is_some_and(|memory| memory.is_woken) {
                return key;
            }
        }
        None
    }
}
