//! What a tree keeps besides its running leaves, and what wakes a tree that is watching the world.

pub(crate) mod save;

use crate::{
    acts::{ActOrder, Running},
    blackboard::{self, Entry},
    bookmark::Place,
};
use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet, VecDeque},
    string::String,
    vec::Vec,
};
use greenroom_world::{ActKey, Bindings, Change, Thing, Tick, Timers, Tree, Waiters, Watch, World};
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
    /// Where each detour of a dialogue is to come back to, the latest last.
    pub(crate) detours: Vec<Place>,
    /// What answers have picked, each with its slot.
    pub(crate) picks: Vec<(u32, Thing)>,
    /// What could make another tick of the tree come out otherwise than the last.
    pub(crate) watch: Watch,
    /// Something of that has happened.
    pub(crate) is_woken: bool,
    /// When the tree was last ticked.
    pub(crate) ticked_at: Tick,
    /// How many ticks it has had since the clock last moved.
    pub(crate) turns: u32,
}

impl TreeState {
    /// An act's cast, with what has been picked.
    pub(crate) fn scope(&self, cast: &Bindings) -> Bindings {
        self.picks.iter().fold(*cast, |scope, &(slot, thing)| scope.with(slot as usize, thing))
    }

    pub(crate) fn pick(&mut self, slot: u8, thing: Thing) {
        self.picks.retain(|it| it.0 != u32::from(slot));
        self.picks.push((slot.into(), thing));
    }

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

/// The state of each tree that needs any, and which trees are due a tick. A tree sleeps on what it
/// last read, and costs nothing meanwhile.
#[derive(Clone, Default)]
pub(crate) struct TreeStates {
    /// A tree that is being ticked has taken its own out.
    kept: SecondaryMap<ActKey, Option<Box<TreeState>>>,
    keys: BTreeMap<ActOrder, ActKey>,
    #[allow(clippy::vec_box, reason = "they move in and out of `kept`")]
    spare: Vec<Box<TreeState>>,
    followers: Waiters,
    alarms: Timers<ActOrder>,
    woken: BTreeSet<ActOrder>,
    /// The acts whose trees are to be ticked before the clock moves, whatever they were watching.
    prompted: VecDeque<ActKey>,
    /// Stands in for the state of each tree that needs none.
    pub(crate) blank: TreeState,
}

impl TreeStates {
    /// Takes out a tree's state, or opens a new one. It must then be [kept](Self::keep) or [recycled](Self::recycle).
    #[inline]
    pub(crate) fn take(
        &mut self,
        world: &World,
        key: ActKey,
        running: &Running,
        tree: &Tree,
    ) -> Box<TreeState> {
        self.kept.get_mut(key).and_then(Option::take).unwrap_or_else(|| {
            self.register(running.order(), key);
            let mut memory = self.spare.pop().unwrap_or_default();
            memory.watch.follows_facts = true;
            blackboard::open(&tree.keys, world, &running.act.cast, &mut memory.board);
            memory
        })
    }

    fn register(&mut self, order: ActOrder, key: ActKey) {
        self.kept.insert(key, None);
        self.keys.insert(order, key);
    }

    /// The cast of the act that has this key, with what its tree has picked.
    pub(crate) fn scope(&self, key: ActKey, cast: &Bindings) -> Bindings {
        self.get(key).map_or(*cast, |it| it.scope(cast))
    }

    pub(crate) fn get(&self, key: ActKey) -> Option<&TreeState> {
        self.kept.get(key)?.as_deref()
    }

    /// Puts a tree's state back. `alarm` is the one that it had when it was taken, which is still set.
    #[inline]
    pub(crate) fn keep(
        &mut self,
        order: ActOrder,
        key: ActKey,
        mut memory: Box<TreeState>,
        alarm: Option<Tick>,
    ) {
        memory.watch.seal();
        memory.watch.others.iter().for_each(|&other| self.followers.add(other, order.performer));
        if let Some(until) = memory.watch.until.filter(|&until| alarm != Some(until)) {
            self.alarms.set(until, order);
        }
        if memory.is_woken {
            self.woken.insert(order);
        }
        self.kept[key] = Some(memory);
    }

    pub(crate) fn recycle(&mut self, order: ActOrder, mut memory: Box<TreeState>) {
        self.keys.remove(&order);
        memory.notes.clear();
        memory.board.clear();
        memory.skipped.clear();
        memory.queues.clear();
        memory.detours.clear();
        memory.picks.clear();
        memory.watch.clear();
        (memory.is_woken, memory.ticked_at, memory.turns) = Default::default();
        self.spare.push(memory);
    }

    pub(crate) fn next_due(&self) -> Option<Tick> {
        self.alarms.next_due()
    }

    pub(crate) fn prompt(&mut self, key: ActKey) {
        self.prompted.push_back(key);
    }

    pub(crate) fn has_work(&self) -> bool {
        !self.prompted.is_empty() || !self.woken.is_empty()
    }

    #[inline]
    pub(crate) fn ring(&mut self, now: Tick) {
        self.alarms.take_due(now, |tick, order| {
            let memory = self.keys.get(&order).and_then(|&key| self.kept[key].as_mut());
            if let Some(memory) = memory.filter(|it| it.watch.until == Some(tick)) {
                memory.is_woken = true;
                self.woken.insert(order);
            }
        });
    }

    #[inline]
    pub(crate) fn hear(&mut self, change: Change) {
        if self.keys.is_empty() {
            return;
        }
        self.followers.fire(change.subject(), |who| {
            let [first, last] = [0, u64::MAX].map(|roll| ActOrder { performer: who, roll });
            for (&order, &key) in self.keys.range(first..=last) {
                // A tree's tick can have effects, so only what it read last may wake it.
                if let Some(memory) =
                    self.kept[key].as_mut().filter(|it| it.watch.is_hit_by(change))
                {
                    memory.is_woken = true;
                    self.woken.insert(order);
                }
            }
        });
    }

    /// The next act whose tree is due a tick: those that were prompted, and then those that were woken.
    pub(crate) fn next_to_tick(&mut self) -> Option<ActKey> {
        if let Some(key) = self.prompted.pop_front() {
            return Some(key);
        }
        while let Some(order) = self.woken.pop_first() {
            let key = self.keys.get(&order).copied();
            if key.and_then(|key| self.get(key)).is_some_and(|memory| memory.is_woken) {
                return key;
            }
        }
        None
    }
}
