//! What an outside engine has taken on, in a save.

use crate::{Ability, Engine, KindId, Loader, Saver, Tick, World};
use alloc::{boxed::Box, string::String, vec::Vec};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedEngine {
    patience: Option<Tick>,
    abilities: Vec<(String, Vec<String>)>,
    sensed: Vec<(String, String, [bool; 2])>,
    excuses: Vec<Box<str>>,
}

impl Saver<'_> {
    pub(crate) fn engine(self, engine: &Engine) -> SavedEngine {
        // `sensed_by` is `sensed` the other way round.
        let Engine { patience, abilities, sensed, sensed_by: _, excuses } = engine;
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
    pub(crate) fn load_engine(&mut self, world: &World, saved: &SavedEngine) -> Engine {
        let SavedEngine { patience, abilities, sensed, excuses } = saved;
        let mut engine = Engine {
            patience: *patience,
            excuses: excuses.clone(),
            abilities: Default::default(),
            sensed: Default::default(),
            sensed_by: Default::default(),
        };
        for (who, names) in abilities {
            if let Some(who) = self.thing(world, who, KindId::CHARACTER) {
                let known = names.iter().filter_map(|name| Ability::called(self.model, name));
                engine.enable(who, known.collect());
            }
        }
        for (who, what, by) in sensed {
            let who = self.thing(world, who, KindId::CHARACTER);
            if let Some((who, what)) = who.zip(self.thing(world, what, KindId::THING)) {
                engine.sense(who, what, by.map(Some));
            }
        }
        engine
    }
}
