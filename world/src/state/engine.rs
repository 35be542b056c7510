//! What an outside engine has taken on, and what it has said that its characters perceive.

use crate::{Ability, Map, Thing, Tick, limits, limits::Limit};
use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet},
    string::String,
    vec::Vec,
};

/// What an outside engine can do in place of the built-in stage, and what it has reported.
#[derive(Clone, Debug, Default)]
pub struct Engine {
    /// How long a cue may overrun. None while no engine is listening.
    pub(crate) patience: Option<Tick>,
    /// Under [`Thing::NONE`], those of everyone who is not listed.
    pub(crate) abilities: Map<Thing, Vec<Ability>>,
    /// Who sees and hears what.
    pub(crate) sensed: BTreeMap<(Thing, Thing), [bool; 2]>,
    /// The pairs of `sensed`, the other way round.
    pub(crate) sensed_by: BTreeSet<(Thing, Thing)>,
    /// Why it said that cues failed: see [`Failure::Engine`](crate::Failure::Engine).
    pub(crate) excuses: Vec<Box<str>>,
}

impl Engine {
    /// Starts afresh with a new engine, or with none if there is no `patience`. Either way it can do nothing yet.
    pub fn connect(&mut self, patience: Option<Tick>) {
        *self = Self { patience, excuses: core::mem::take(&mut self.excuses), ..Self::default() };
    }

    /// Whether an engine is listening.
    #[inline]
    pub fn is_connected(&self) -> bool {
        self.patience.is_some()
    }

    /// How long a cue may overrun.
    pub fn patience(&self) -> Tick {
        self.patience.unwrap_or(0)
    }

    /// Sets what it can do for a character, or with none, for everyone who is not listed.
    pub fn enable(&mut self, who: Thing, abilities: Vec<Ability>) {
        self.abilities.insert(who, abilities);
    }

    /// Whether it does this for a character.
    #[inline]
    pub fn can(&self, who: Thing, ability: Ability) -> bool {
        self.is_connected() && self.lists(who, ability)
    }

    fn lists(&self, who: Thing, ability: Ability) -> bool {
        let own = self.abilities.get(&who).or_else(|| self.abilities.get(&Thing::NONE));
        own.is_some_and(|abilities| abilities.contains(&ability))
    }

    /// Sets whether `who` sees, and hears, `what`. What is not given stays as it was.
    pub fn sense(&mut self, who: Thing, what: Thing, by: [Option<bool>; 2]) {
        let before = self.sensed(who, what);
        let after = [0, 1].map(|sense| by[sense].unwrap_or(before[sense]));
        if after == [false; 2] {
            self.sensed.remove(&(who, what));
            self.sensed_by.remove(&(what, who));
        } else {
            self.sensed.insert((who, what), after);
            self.sensed_by.insert((what, who));
        }
    }

    /// Drops all that it has said of a thing.
    pub(crate) fn forget(&mut self, thing: Thing) {
        self.abilities.remove(&thing);
        let pairs = self
            .sensed_by(thing)
            .map(|what| (thing, what))
            .chain(self.sensers_of(thing).map(|who| (who, thing)));
        Vec::from_iter(pairs)
            .into_iter()
            .for_each(|(who, what)| self.sense(who, what, [Some(false); 2]));
    }

    /// Whether it has said that `who` sees, and hears, `what`.
    pub(crate) fn sensed(&self, who: Thing, what: Thing) -> [bool; 2] {
        self.sensed.get(&(who, what)).copied().unwrap_or_default()
    }

    /// All that it has said `who` sees or hears.
    pub fn sensed_by(&self, who: Thing) -> impl Iterator<Item = Thing> {
        self.sensed.range(pairs_of(who)).map(|((_, what), _)| *what)
    }

    /// All whom it has said see or hear `what`.
    pub fn sensers_of(&self, what: Thing) -> impl Iterator<Item = Thing> {
        self.sensed_by.range(pairs_of(what)).map(|(_, who)| *who)
    }

    /// The index of this reason for a cue's failure, and the limit that kept it from being kept whole, if one did.
    pub fn note_excuse(&mut self, why: &str) -> (u32, Option<Limit>) {
        let kept: String = why.trim().chars().take(limits::EXCUSE_LETTERS).collect();
        let cut = (kept != why.trim()).then_some(Limit::ExcuseLetters);
        let at = self.excuses.iter().position(|excuse| **excuse == *kept);
        let at = at.unwrap_or(self.excuses.len());
        if at == limits::EXCUSES {
            return (at as u32, Some(Limit::Excuses));
        } else if at == self.excuses.len() {
            self.excuses.push(kept.into());
        }
        (at as u32, cut)
    }

    /// The reason that it gave for a [`Failure::Engine`](crate::Failure::Engine).
    pub fn excuse(&self, index: u32) -> &str {
        self.excuses.get(index as usize).map_or("", |excuse| excuse)
    }
}

fn pairs_of(first: Thing) -> core::ops::RangeInclusive<(Thing, Thing)> {
    (first, Thing::NONE)..=(first, Thing(u32::MAX))
}
