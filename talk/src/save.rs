//! The narrator, in a save.

use crate::Narrator;
use alloc::vec::Vec;
use greenroom_world::{Act, Loader, Saver, Tick, saved};

saved! {
    /// A [`Narrator`] in a save.
    struct SavedNarrator for Narrator { chosen as u64, balked as Vec<(Act, Tick)> }
    // The matcher and the moves are caches, and the rest is of one tick.
    rebuilt { matcher, moves, is_resting, hushed, after }
}

impl Narrator {
    /// Its state, by name.
    pub fn save(&self, saver: Saver) -> SavedNarrator {
        let mut saved = saver.save::<Self>(self);
        saved.balked.retain(|(_, until)| *until > saver.now);
        saved
    }

    /// The narrator of a save. `next_tick` is the first tick that has not been played.
    pub fn load(loader: &mut Loader, saved: &SavedNarrator, next_tick: Tick) -> Self {
        Self { after: next_tick, ..loader.load::<Self>(saved).unwrap_or_default() }
    }
}
