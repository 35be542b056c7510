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
