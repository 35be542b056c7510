//! What an outside engine has taken on, in a save.

use crate::{
    Ability, Engine, Loader, Map, Saver,
    form::{AnyThing, Character},
};
use alloc::{boxed::Box, string::String, vec::Vec};

crate::saved! {
    struct SavedEngine for Engine {
        patience as Option<crate::Tick>,
        abilities as Map<Character, Vec<Ability>>,
        /// Who, what, and whether they see it and hear it.
        sensed: Vec<(String, String, [bool; 2])>,
        excuses as Vec<Box<str>>,
    }
    // `Engine::sense` fills both.
    rebuilt { sensed, sensed_by }
}

pub(super) fn save(engine: &Engine, saver: Saver) -> SavedEngine {
    let sensed = engine.sensed.iter();
    let sensed = sensed.map(|(&(who, what), &by)| (saver.thing(who), saver.thing(what), by));
    SavedEngine { sensed: sensed.collect(), ..saver.save::<Engine>(engine) }
}

pub(super) fn load(saved: &SavedEngine, loader: &mut Loader) -> Engine {
    let mut engine = loader.load::<Engine>(saved).unwrap_or_default();
    for (who, what, by) in &saved.sensed {
        if let Some((who, what)) = loader.load::<Character>(who).zip(loader.load::<AnyThing>(what))
        {
            engine.sense(who, what, by.map(Some));
        }
    }
    engine
}
