//! The table of acts in progress.

use crate::{Proposal, executor::Leaves};
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};
use greenroom_world::{
    Act, ActKey, Action, Dice, Failure, KindId, Model, Rank, Roster, SourceId, Thing, Tick, Tree,
    World, hash_text, mix,
};
use slotmap::SlotMap;

/// How far an act has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Approaching,
    /// There, and waiting for the others to be free.
    Waiting,
    Playing,
    Failing(Failure),
    /// A compound event, whose parts the director stages.
    Hosting,
}

impl Step {
    /// The tree that an action runs at this step.
    pub(crate) fn tree(self, action: &Action) -> &Tree {
        match self {
            Self::Approaching | Self::Waiting | Self::Hosting => &action.approach,
            Self::Playing => &action.play,
            Self::Failing(failure) => action.failure(failure).0,
        }
    }
}

/// An act's performer, and which of their acts it is. Unlike a key, it orders acts the same way after a load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ActOrder {
    pub(crate) performer: Thing,
    pub(crate) roll: u64,
}

/// One act in progress.
#[derive(Clone, Debug)]
pub struct Running {
    pub(crate) act: Act,
    pub(crate) source: SourceId,
    pub(crate) rank: Rank,
    pub(crate) chain: u8,
    pub(crate) began: Tick,
    /// When it began to wait for its partners.
    pub(crate) waiting_since: Option<Tick>,
    /// What the journal last said that it waits for, or none.
    pub(crate) waited_for: Thing,
    /// Whose queue it is in now, or none.
    pub(crate) queued_on: Thing,
    pub(crate) step: Step,
    pub(crate) has_partners: bool,
    /// Its target is a double of the one that was meant.
    pub(crate) is_mistaken: bool,
    /// Which of its performer's rolls is this act's.
    pub(crate) roll: u64,
    pub(crate) length: Tick,
    pub(crate) leaves: Leaves,
}

impl Running {
    pub(crate) fn order(&self) -> ActOrder {
        ActOrder { performer: self.act.performer(), roll: self.roll }
    }

    #[inline]
    pub(crate) fn tree<'m>(&self, model: &'m Model) -> &'m Tree {
        self.step.tree(model.action(self.act.action))
    }

    /// Once time has passed, whatever this sets off is the start of a new chain.
    pub(crate) fn chain_at(&self, now: Tick) -> u8 {
        if now == self.began { self.chain } else { 0 }
    }

    /// The act's own roll for one purpose.
    #[inline(never)]
    pub(crate) fn luck(&self, world: &World, purpose: &str) -> u64 {
        let dice = Dice::new(world.seed, "acts", world.def(self.act.performer()).hash);
        mix(dice.roll(self.roll), hash_text(purpose))
    }

    /// Whether its performer goes by appearances, and has not settled on anything yet.
    pub(crate) fn is_gullible(&self, model: &Model) -> bool {
        !model.guises.is_empty() && self.rank < Rank::Director && !self.is_mistaken
    }

    /// Whether its walks go to where the target really is.
    pub(crate) fn is_briefed(&self) -> bool {
        self.rank == Rank::Director || self.is_mistaken
    }
}

/// Every act in progress, by key. Only the [`ActRunner`](crate::ActRunner) changes it.
#[derive(Clone, Default)]
pub struct ActTable {
    pub(crate) running: SlotMap<ActKey, Running>,
    pub(crate) vacancies: crate::runner::Vacancies<ActKey>,
    /// By thing: how many acts it has begun, which is the counter of its dice.
    pub(crate) begun: Vec<u64>,
}

impl ActTable {
    /// The act that has this key, if it is still in progress.
    pub fn act(&self, key: ActKey) -> Option<Act> {
        self.get(key).map(|running| running.act)
    }

    /// Whether this very act is in progress.
    pub fn is_playing(&self, act: &Act) -> bool {
        self.running.values().any(|running| running.act == *act)
    }

    /// Every act, in no particular order.
    pub fn all(&self) -> impl Iterator<Item = &Act> {
        self.running.values().map(|it| &it.act)
    }

    /// The acts of one source, in no particular order.
    pub fn of(&self, source: SourceId) -> impl Iterator<Item = &Act> {
        self.running.values().filter(move |it| it.source == source).map(|it| &it.act)
    }

    /// Every act, in the order that a save has them.
    pub fn in_order(&self) -> Vec<Act> {
        self.keys_in_order().into_iter().map(|key| self[key].act).collect()
    }

    pub(crate) fn keys_in_order(&self) -> Vec<ActKey> {
        let mut keys: Vec<ActKey> = self.running.keys().collect();
        keys.sort_unstable_by_key(|&key| self[key].order());
        keys
    }

    #[inline]
    pub(crate) fn get(&self, key: ActKey) -> Option<&Running> {
        self.running.get(key)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, key: ActKey) -> Option<&mut Running> {
        self.running.get_mut(key)
    }

    pub(crate) fn grow(&mut self, roster: &Roster) {
        // Hardly anyone is in more than one act, and doubling would leave much unused.
        if self.running.capacity() == 0 {
            self.running.reserve(roster.members(KindId::CHARACTER).len());
        }
        self.begun.resize(roster.things().len(), 0);
    }

    /// Adds an act that holds nothing yet, with its performer's next roll.
    pub(crate) fn begin(&mut self, now: Tick, proposal: Proposal) -> ActKey {
        let Proposal { act, source, rank, chain } = proposal;
        let begun = &mut self.begun[act.performer().index()];
        *begun += 1;
        self.vacancies.fill();
        self.running.insert(Running {
            act,
            source,
            rank,
            chain,
            began: now,
            waiting_since: None,
            waited_for: Thing::NONE,
            queued_on: Thing::NONE,
            step: Step::Approaching,
            has_partners: false,
            is_mistaken: false,
            roll: *begun,
            length: 0,
            leaves: Leaves::new(),
        })
    }

    /// Takes out an act that is in progress.
    #[inline(always)]
    pub(crate) fn remove(&mut self, world: &World, key: ActKey) {
        self.running.remove(key);
        self.vacancies.note(world, key);
    }
}

impl Index<ActKey> for ActTable {
    type Output = Running;
    #[inline]
    fn index(&self, key: ActKey) -> &Running {
        &self.running[key]
    }
}

impl IndexMut<ActKey> for ActTable {
    #[inline]
    fn index_mut(&mut self, key: ActKey) -> &mut Running {
        &mut self.running[key]
    }
}
