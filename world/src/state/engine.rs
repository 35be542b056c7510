//! What an outside engine has taken on, and what it has said that its characters perceive.

use crate::{
    Failure, KindId, Loader, Map, Model, Saver, Thing, Tick, World, limits, limits::Limit,
};
use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet},
    string::String,
    vec::Vec,
};
use serde::{Deserialize, Serialize};

/// One thing that an engine can do in place of the built-in stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    Senses,
    Walk,
    Face,
    Animate,
    Say,
    /// An author's own cue, by its index in the model's cue names.
    Cue(u32),
}

impl Ability {
    const NAMED: [(&str, Self); 5] = [
        ("senses", Self::Senses),
        ("walk", Self::Walk),
        ("face", Self::Face),
        ("animate", Self::Animate),
        ("say", Self::Say),
    ];

    /// Whether the protocol has its own meaning for this name, so that no author's cue may have it.
    pub fn is_reserved(name: &str) -> bool {
        matches!(name, "attach" | "mood" | "offer")
            || Self::NAMED.iter().any(|(own, _)| *own == name)
    }

    /// None for a cue that this scenario never sends.
    pub fn called(model: &Model, name: &str) -> Option<Self> {
        let own = Self::NAMED.iter().find(|(own, _)| *own == name).map(|(_, ability)| *ability);
        own.or_else(|| {
            Some(Self::Cue(model.cue_names.iter().position(|cue| **cue == *name)? as u32))
        })
    }

    fn name(self, model: &Model) -> &str {
        match self {
            Self::Cue(name) => &model.cue_names[name as usize],
            own => Self::NAMED.iter().find(|(_, it)| *it == own).map_or("", |(name, _)| name),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Engine {
    /// How long a cue may overrun. None while no engine is listening.
    patience: Option<Tick>,
    /// Under [`Thing::NONE`], those of everyone who is not listed.
    abilities: Map<Thing, Vec<Ability>>,
    /// Who sees and hears what.
    sensed: BTreeMap<(Thing, Thing), [bool; 2]>,
    /// The same pairs, the other way round.
    sensed_by: BTreeSet<(Thing, Thing)>,
    /// Why it said that cues failed: see [`Failure::Engine`].
    excuses: Vec<Box<str>>,
}

impl Engine {
    /// A new engine is listening, or with none, no engine. Either way it can do nothing yet.
    pub fn connect(&mut self, patience: Option<Tick>) {
        *self = Self { patience, excuses: core::mem::take(&mut self.excuses), ..Self::default() };
    }

    #[inline]
    pub fn is_connected(&self) -> bool {
        self.patience.is_some()
    }

    pub fn patience(&self) -> Tick {
        self.patience.unwrap_or(0)
    }

    pub fn enable(&mut self, who: Thing, abilities: Vec<Ability>) {
        self.abilities.insert(who, abilities);
    }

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
        let before = self.sensed.get(&(who, what)).copied().unwrap_or_default();
        let after = [0, 1].map(|sense| by[sense].unwrap_or(before[sense]));
        if after == [false; 2] {
            self.sensed.remove(&(who, what));
            self.sensed_by.remove(&(what, who));
        } else {
            self.sensed.insert((who, what), after);
            self.sensed_by.insert((what, who));
        }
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

    /// The failure of a cue, for this reason, and the limit that kept the reason from being kept whole, if one did.
    pub fn failure(&mut self, why: &str) -> (Failure, Option<Limit>) {
        let kept: String = why.trim().chars().take(limits::EXCUSE_LETTERS).collect();
        let cut = (kept != why.trim()).then_some(Limit::ExcuseLetters);
        let at = self.excuses.iter().position(|excuse| **excuse == *kept);
        let at = at.unwrap_or(self.excuses.len());
        if at == limits::EXCUSES {
            return (Failure::Engine(at as u32), Some(Limit::Excuses));
        } else if at == self.excuses.len() {
            self.excuses.push(kept.into());
        }
        (Failure::Engine(at as u32), cut)
    }

    pub fn excuse(&self, index: u32) -> &str {
        self.excuses.get(index as usize).map_or("", |excuse| excuse)
    }
}

fn pairs_of(first: Thing) -> core::ops::RangeInclusive<(Thing, Thing)> {
    (first, Thing::NONE)..=(first, Thing(u32::MAX))
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedEngine {
    patience: Option<Tick>,
    abilities: Vec<(String, Vec<String>)>,
    sensed: Vec<(String, String, [bool; 2])>,
    excuses: Vec<Box<str>>,
}

impl Saver<'_> {
    pub(crate) fn engine(self) -> SavedEngine {
        let Engine { patience, abilities, sensed, excuses, .. } = &self.world.engine;
        let names = |list: &[Ability]| list.iter().map(|it| it.name(self.model).into()).collect();
        let mut abilities: Vec<_> =
            abilities.iter().map(|(&who, list)| (self.thing(who), names(list))).collect();
        abilities.sort_unstable();
        let sensed =
            sensed.iter().map(|(&(who, what), &by)| (self.thing(who), self.thing(what), by));
        SavedEngine {
            patience: *patience,
            abilities,
            sensed: sensed.collect(),
            excuses: excuses.clone(),
        }
    }
}

impl Loader<'_> {
    pub(crate) fn load_engine(&mut self, world: &mut World, saved: &SavedEngine) {
        world.engine = Engine {
            patience: saved.patience,
            excuses: saved.excuses.clone(),
            ..Engine::default()
        };
        for (who, names) in &saved.abilities {
            if let Some(who) = self.thing(world, who, KindId::CHARACTER) {
                let known = names.iter().filter_map(|name| Ability::called(self.model, name));
                world.engine.enable(who, known.collect());
            }
        }
        for (who, what, by) in &saved.sensed {
            let who = self.thing(world, who, KindId::CHARACTER);
            if let Some((who, what)) = who.zip(self.thing(world, what, KindId::THING)) {
                world.engine.sense(who, what, by.map(Some));
            }
        }
    }
}
